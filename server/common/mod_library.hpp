#pragma once

#include "server/common/config.hpp"
#include "shared/content/content.hpp"
#include "shared/net/messages/content_sync.hpp"

namespace throng {

/// The mods that a server has, as they were when it read them.
struct ModLibrary {
    std::vector<Mod> mods;
    ModList offered;
    SharedContent usual;      ///< what a room starts with
    SharedContent challenges; ///< with those of every room that there could be, for counting careers
    std::vector<std::string> warnings;

    /// The ids of what a room plays when it asks for these: with the fixed ones, and what they all need.
    std::vector<std::string> complete(std::vector<std::string> ids) const;
};

/// Throws a UsageError unless the usual mods load together, and each optional one with the fixed ones.
std::shared_ptr<const ModLibrary> load_library(const ServerConfig& config);

} // namespace throng
