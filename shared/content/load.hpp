#pragma once

#include "shared/base/errors.hpp"
#include "shared/content/content.hpp"

#include <filesystem>

namespace throng {

inline constexpr int content_format = 1;
/// With the built-in content, which leaves a mod more than 1 MiB.
inline constexpr std::size_t max_content_bytes = 1280 << 10;
inline constexpr std::size_t max_content_files = 256;

/// Every problem found, each as "file:line: sentence". `what()` has them one to a line.
struct ContentError : UsageError {
    explicit ContentError(std::vector<std::string> found);
    std::vector<std::string> problems;
};

/// Validates the files and builds the tables. Keys of a later file override those of the same id.
SharedContent load_content(std::vector<ContentFile> files);

SharedContent built_in_content();

/// So that a benchmark can play an earlier release's scenes. Call it before any thread starts.
void replace_built_in_content(const std::filesystem::path& folder);

/// Whether it is what this version or an earlier one came with, and no mod on top.
bool is_built_in(const Content& content);

/// The built-in content with every .toml file under the folder on top. An empty path adds nothing.
SharedContent load_modded_content(const std::filesystem::path& folder);

} // namespace throng
