#pragma once

#include "shared/base/embedded.hpp"

#include <stdexcept>
#include <string>

namespace throng {

std::span<const EmbeddedFile> font_files();
std::span<const EmbeddedFile> large_font_files(); ///< not in a page
std::span<const EmbeddedFile> shader_files();

namespace client {

inline std::string_view file_named(std::span<const EmbeddedFile> files, std::string_view name) {
    for (const EmbeddedFile& file : files)
        if (file.name == name) return file.bytes;
    throw std::logic_error("The asset " + std::string(name) + " was not compiled in.");
}

inline std::string_view font_bytes() {
    return file_named(font_files(), "Play-Bold.ttf");
}

} // namespace client
} // namespace throng
