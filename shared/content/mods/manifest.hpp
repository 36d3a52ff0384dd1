#pragma once

#include "shared/content/mods/mod.hpp"
#include "shared/content/reader.hpp"

namespace throng {

inline constexpr std::string_view manifest_file = "mod.toml";
/// In `needs`, it stands for the game.
inline constexpr std::string_view game_id = "throng";

/// Reads the `[mod]` table. One that was made up for a folder without any has no version.
Manifest read_manifest(TableReader& reader, bool is_made_up = false);

/// Empty if the mod's needs are met by the game and by those that are loaded before it.
std::string unmet_need(const Manifest& mod, std::span<const Manifest> earlier);

} // namespace throng
