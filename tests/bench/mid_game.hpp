#pragma once

#include "shared/bot/bot_run.hpp"
#include "shared/progress/identity.hpp"
#include "shared/sim/state/world.hpp"

namespace throng {

/// Four-player runs of Waves, from waves 8 to 12.
std::vector<World> mid_game_worlds(int count);

/// For a server to resume. Returns their players, four for each.
std::vector<Identity> save_as_rooms(const std::vector<World>& worlds, const std::filesystem::path& data_dir);

/// Four maxed profiles on the last danger, before the first tick.
BotRun hardest_horde_run(std::uint64_t seed);

} // namespace throng
