#include "shared/sim/systems/players/counting.hpp"

#include "shared/sim/state/counts.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/players/equipment.hpp"

namespace throng {
namespace {

constexpr Tick ticks_between_counts = 6;
/// A step aside does not undo standing still, nor a short stop a run.
constexpr Tick stillness_lost_per_tick = 4;
constexpr float distance_lost_per_tick = 40;
constexpr Tick longest_count = 3600 * ticks_per_second;
constexpr float longest_run = 1e6f;

void note_movement(Counts& counts, Vec2 velocity) {
    const float moved = length(velocity) * tick_seconds;
    counts.ticks_still =
        std::clamp(counts.ticks_still + (moved > 0 ? -stillness_lost_per_tick : 1), 0, 10 * ticks_per_second);
    counts.distance = moved > 0 ? std::min(counts.distance + moved, longest_run)
                                : std::max(0.f, counts.distance * 0.9f - distance_lost_per_tick);
    counts.distance_unheard += moved;
}

void count_surroundings(World& world, Player& player) {
    const Seat seat = world.seat_of(player);
    player.counts.enemies_near = rounded(enemies_near(world, player.position()));
    player.counts.summons = 0;
    for (std::size_t row = 0; row < world.zones.rows(); ++row)
        if (const Source& source = world.zones.details[row].source;
            source.owner == seat && world.zones.alive(row))
            player.counts.summons += world.ability(source).delivery == Delivery::Summon ? 1 : 0;
}

void decay_stacks(const World& world, Player& player) {
    for (Stack& stack : player.stacks) {
        const Tick period = to_ticks(world.content->stacks[stack.def].decay_seconds);
        if (world.run.phase != Phase::Combat) stack.decays_at = world.time + period;
        for (; period > 0 && stack.count > 0 && stack.decays_at <= world.time; stack.decays_at += period)
            --stack.count;
    }
}

} // namespace

void keep_counts(World& world) {
    const bool steps_are_heard = std::ranges::any_of(world.players, [](const Player& player) {
        return player.present && (player.ally_triggers >> index_of(Trigger::Distance) & 1);
    });
    for (Player& player : world.players) {
        if (!player.standing()) continue;
        const bool is_counted = player.counts_matter || steps_are_heard;
        Counts& counts = player.counts;
        if (world.run.phase == Phase::Combat) {
            counts.ticks_unhurt = std::min(counts.ticks_unhurt + 1, longest_count);
            if (is_counted) note_movement(counts, player.velocity);
        }
        if (!is_counted || world.time % ticks_between_counts != 0) continue;
        if (const int pixels = rounded(std::exchange(counts.distance_unheard, 0)); pixels > 0)
            fire_trigger(world, player, Trigger::Distance, {.position = player.position(), .count = pixels});
        count_surroundings(world, player);
        decay_stacks(world, player);
        update_stats(world, player);
    }
}

} // namespace throng
