#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace throng {

/// Where profiles, settings and databases live unless --data-dir says otherwise.
std::filesystem::path default_data_directory();

/// Throws, naming the path and the cause, if the file is unreadable or larger than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

enum class FileAccess { Shared, OwnerOnly };

/// Writes beside the file and renames, so a crash or a power cut leaves the old contents or the new.
/// Creates the folder.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes,
                           FileAccess access = FileAccess::Shared);

} // namespace throng
