#pragma once

#include "shared/base/errors.hpp"
#include "shared/content/content.hpp"

#include <filesystem>

namespace throng {

inline constexpr int content_format = 1;
// These count the built-in content. Pictures and recordings count as base64.
inline constexpr std::size_t max_content_bytes = 16 << 20;
inline constexpr std::size_t max_toml_bytes = 4 << 20;
inline constexpr std::size_t max_content_files = 2048;
inline constexpr std::size_t max_file_name_characters = 200;
/// Those, as a sentence.
std::string content_limits();

/// Every problem found, each as "file:line: sentence". `what()` has them one to a line.
struct ContentError : UsageError {
    explicit ContentError(std::vector<std::string> found);
    std::vector<std::string> problems;
};

/// Those of a ContentError, or the one sentence of any other.
std::vector<std::string> problems_of(const UsageError& error);

/// Validates the files and builds the tables. Keys of a later file override those of the same id.
SharedContent load_content(std::vector<ContentFile> files);
std::vector<std::shared_ptr<const Catalogue>> catalogues_in(std::span<const ContentFile> files);

SharedContent built_in_content();

/// So that a benchmark can play an earlier release's scenes. Call it before any thread starts.
void replace_built_in_content(const std::filesystem::path& folder);

/// Whether it is what this version or an earlier one came with, and no mod on top.
bool is_built_in(const Content& content);

/// The built-in content with these on top, and whichever others of `all` they need.
SharedContent load_mods(std::span<const Mod> all, std::span<const std::string> ids);
std::vector<std::string> ids_of(std::span<const Mod> mods);

/// The same with every mod in these folders and zips.
SharedContent load_modded_content(std::span<const std::filesystem::path> places);
inline SharedContent load_modded_content(const std::filesystem::path& place) {
    return load_modded_content(std::span(&place, 1));
}

} // namespace throng
