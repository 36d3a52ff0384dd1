#pragma once

#include "shared/content/content.hpp"
#include <filesystem>

namespace throng {

/// Every .toml file under the folder, in order of name. Links are followed, and whatever is hidden is left
/// out. Throws a UsageError.
std::vector<ContentFile> read_mod_folder(const std::filesystem::path& folder);

} // namespace throng
