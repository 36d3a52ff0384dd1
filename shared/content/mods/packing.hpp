#pragma once

#include "shared/content/mods/mod.hpp"

#include <optional>

// Content files as they are hashed, sent and cached.
namespace throng {

/// Each file's name and text, with a zero byte after each. With `from` and `count`, only those bytes of that.
std::string join_files(std::span<const ContentFile> files, std::size_t from = 0,
                       std::size_t count = std::string::npos);
std::size_t joined_size(std::span<const ContentFile> files);
ContentHash hash_files(std::span<const ContentFile> files);

/// Nothing unless they are files that have this hash.
std::optional<std::vector<ContentFile>> split_files(std::string_view joined, const ContentHash& hash);

enum class FileKind : std::uint8_t { Toml, Picture, Recording, Catalogue };
FileKind kind_of_file(std::string_view name);

std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

} // namespace throng
