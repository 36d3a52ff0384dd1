#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

#include "shared/platform/process.hpp"

#include <array>

namespace throng::client {

/// The shaders keep to what OpenGL 3.3 and WebGL 2 have in common.
inline constexpr const char* shader_version = in_browser ? "#version 300 es" : "#version 330 core";

/// Lets shaders size their points, as WebGL always does, and returns the widest that the driver draws.
inline float allow_wide_points() {
    std::array<GLfloat, 2> range{};
#ifdef __EMSCRIPTEN__
    glGetFloatv(GL_ALIASED_POINT_SIZE_RANGE, range.data());
#else
    glEnable(GL_PROGRAM_POINT_SIZE);
    glGetFloatv(GL_POINT_SIZE_RANGE, range.data());
#endif
    return range[1];
}

} // namespace throng::client
