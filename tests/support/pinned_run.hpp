#pragma once

#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/archive.hpp"
#include "shared/sim/modes/mode.hpp"
#include "tests/support/builds.hpp"

namespace throng {

/// Four bots, two of them with maxed builds, through wave 19, its shop and into the last boss fight: a run
/// that touches every kind of enemy and ability.
inline std::uint64_t pinned_run_hash(const CrowdKernels& kernels) {
    const SharedContent content = built_in_content();
    BotRun run(content, {.seed = 42}, team_for_seed(*content, max_players, 42));
    run.world.memory.grid.kernels = &kernels;
    run.advance();
    for (Player& player : run.world.players) {
        player.god = true;
        if (run.world.seat_of(player) % 2 == 0) give_maxed_build(run.world, player);
    }
    mode_of(run.world).jump_stages(run.world, 18);
    run.play_until(3000);
    return state_hash(run.world);
}

} // namespace throng
