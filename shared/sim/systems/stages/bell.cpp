#include "shared/sim/systems/stages/bell.hpp"

#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/players/hands.hpp"

namespace throng {

void ring_bell(World& world, const Player& ringer) {
    if (!can_ring_bell(world)) return;
    world.run.bell_left = to_ticks(world.rules.bell.seconds);
    world.emit({.type = EventType::BellRung, .seat = world.seat_of(ringer), .position = ringer.position()});
}

void tend_bell(World& world) {
    RunState& run = world.run;
    if (run.phase != Phase::Combat) return;
    run.bell_rest = std::max(0, run.bell_rest - 1);
    if (run.bell_left <= 0) return;
    const bool is_broken = has_anyone_fallen(world);
    if (--run.bell_left > 0 && !is_broken) return;
    run.bell_left = 0;
    run.bell_rest = to_ticks(world.rules.bell.rest_seconds);
    world.emit({.type = is_broken ? EventType::BellBroken : EventType::BellOutlasted});
    for (Player& player : world.players) {
        if (!player.present || is_broken) continue;
        ++player.tally.bells;
        queue_draft(world, player, Draft::Bell);
    }
}

} // namespace throng
