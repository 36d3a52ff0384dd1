#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace throng {

/// Where profiles, settings and databases live unless --data-dir says otherwise.
std::filesystem::path default_data_directory();

/// Throws, naming the path and the cause, if the file is unreadable or larger than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Makes the folder if need be. Throws, naming this process's user, unless files can be written in it.
void require_writable_folder(const std::filesystem::path& folder, std::string_view noun,
                             std::string_view flag);

/// Throws, naming the path and the cause.
void append_to_file(const std::filesystem::path& path, std::string_view bytes);

enum class FileAccess { Shared, OwnerOnly };

/// Writes beside the file and renames, so a crash or a power cut leaves the old contents or the new.
/// Creates the folder.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes,
                           FileAccess access = FileAccess::Shared);

} // namespace throng
