#pragma once

#include <filesystem>
#include <functional>

namespace throng {

/// Gives something that appends to the file from a thread of its own, until the last copy of it is gone. Past
/// 10 MiB the file becomes NAME.1.EXT, and five such are kept. Throws a sentence if it cannot be opened.
std::function<void(std::string_view line)> open_log_file(const std::filesystem::path& file);

} // namespace throng
