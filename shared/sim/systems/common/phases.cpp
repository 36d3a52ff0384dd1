#include "shared/sim/systems/common/phases.hpp"

namespace throng {

void enter_phase(World& world, Phase phase, float seconds) {
    world.run.phase = phase;
    world.run.phase_started = world.time;
    world.run.phase_ends = seconds > 0 ? world.time + to_ticks(seconds) : 0;
    world.run.can_call_early = false;
    for (Player& player : world.players) player.votes.ready = player.votes.call_early = false;
}

void end_run(World& world, Outcome outcome) {
    world.run.outcome = world.run.won ? Outcome::Victory : outcome;
    enter_phase(world, Phase::Over);
}

} // namespace throng
