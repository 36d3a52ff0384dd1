#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

#include "shared/platform/process.hpp"

namespace throng::client {

/// The shaders keep to what OpenGL 3.3 and WebGL 2 have in common.
inline constexpr const char* shader_version = in_browser ? "#version 300 es" : "#version 330 core";

} // namespace throng::client
