#pragma once

#include <span>
#include <string_view>

namespace throng {

/// A file compiled into the program by `throng_embed` in CMake.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

} // namespace throng
