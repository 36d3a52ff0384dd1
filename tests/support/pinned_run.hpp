#pragma once

#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/saves/keyframe.hpp"
#include "tests/support/builds.hpp"

namespace throng {

/// Four bots, two of them with maxed builds, late in a run.
inline std::uint64_t late_run_hash(const CrowdKernels& kernels, Mode mode, int stages_skipped, Tick ticks) {
    const SharedContent content = built_in_content();
    BotRun run(content, {.mode = mode, .seed = 42}, team_for_seed(*content, max_players, 42));
    run.world.memory.grid.kernels = &kernels;
    run.advance();
    for (Player& player : run.world.players) {
        player.god = true;
        if (run.world.seat_of(player) % 2 == 0) give_maxed_build(run.world, player);
    }
    run.world.mode->jump_stages(run.world, stages_skipped);
    run.play_until(ticks);
    return state_hash(run.world);
}

/// Wave 19, its shop and the last boss fight touch every kind of ability. The other modes add obstacles,
/// attractors, buildings and the train.
inline std::uint64_t pinned_run_hash(const CrowdKernels& kernels) {
    return late_run_hash(kernels, Mode::Waves, 18, 3000) ^ late_run_hash(kernels, Mode::Horde, 8, 900) ^
           late_run_hash(kernels, Mode::Bastion, 7, 700);
}

} // namespace throng
