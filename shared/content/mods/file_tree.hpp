#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace throng {

inline constexpr std::size_t max_zip_bytes = 64 << 20;

/// The files of a folder or a zip, but for those that are hidden. Failures throw a UsageError.
struct FileTree {
    std::string name;                         ///< the folder's or the zip's own
    std::vector<std::filesystem::path> files; ///< from its top, in order
    /// It may stop reading past `max_bytes`, and then gives more than that many.
    std::function<std::string(const std::filesystem::path& file, std::size_t max_bytes)> read;
};

/// Links are followed.
FileTree open_tree(const std::filesystem::path& folder_or_zip);
FileTree open_zip(const std::string& name, std::string bytes);

bool has_extension(const std::filesystem::path& file, std::string_view extension);
/// Editors, archivers and file systems leave such names beside what people save.
bool is_hidden(const std::filesystem::path& name);

/// It changes when a file there is saved, added or removed, and once more a moment later.
std::uint64_t stamp_of(const std::filesystem::path& folder_or_zip);

} // namespace throng
