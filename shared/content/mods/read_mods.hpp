#pragma once

#include "shared/content/mods/file_tree.hpp"
#include "shared/content/mods/mod.hpp"

#include <span>

// These throw a UsageError.
namespace throng {

/// A mod for each folder in it that has a manifest, and for each zip that lies loose in it. Any other TOML
/// files are one more, which comes first.
std::vector<Mod> read_mods(const FileTree& tree);

/// It has catalogues, and nothing that could change a run.
bool only_translates(const Mod& mod);

/// Of each folder or zip in turn, after those in `mods`. No two may have the same id.
std::vector<Mod> read_mods(std::span<const std::filesystem::path> places, std::vector<Mod> mods = {});

/// The TOML of a folder that is to be played in place of the built-in content.
std::vector<ContentFile> read_whole_content(const std::filesystem::path& folder);

/// The named ones in the order of `all`, but each after those that it needs, which are added.
std::vector<const Mod*> in_loading_order(std::span<const Mod> all, std::span<const std::string> ids);

/// A zip of what those are made of, with any notes and licences beside it.
std::string pack_mods(const FileTree& tree);

/// Those that come with the game, by their paths from a folder of mods.
std::map<std::string, std::string> example_mods();

} // namespace throng
