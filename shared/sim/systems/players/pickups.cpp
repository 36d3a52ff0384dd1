#include "shared/sim/systems/players/pickups.hpp"

#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/players/contributions.hpp"
#include "shared/sim/systems/players/leveling.hpp"
#include "shared/sim/systems/players/vitals.hpp"

namespace throng {
namespace {

constexpr std::size_t most_pickups = 2000;
/// With this many pickups about, a new gem joins the nearest one however far that is.
constexpr std::size_t crowded_pickups = 400;
constexpr float gem_merge_radius = 44;
constexpr int richest_gem = 1 << 23;
constexpr float collect_radius = 12;
constexpr float first_pull_speed = 320;
constexpr float pull_per_tick = 30;

const Player* attractor_of(const World& world, const Pickup& pickup, Vec2 position) {
    if (pickup.drawn_to < max_players && world.players[pickup.drawn_to].standing())
        return &world.players[pickup.drawn_to];
    for (const Player& player : world.players)
        if (player.standing() && within(player.position(), position, player.stats[Stat::PickupRange]) &&
            (pickup.kind != PickupKind::Health || !player.at_full_health()))
            return &player;
    return nullptr;
}

void pay_out(World& world, const Pickup& pickup) {
    if (pickup.kind == PickupKind::Gold) pay_team(world, static_cast<float>(pickup.value));
    if (pickup.kind == PickupKind::Gem) earn_xp(world, static_cast<float>(pickup.value));
}

void collect(World& world, Player& player, const Pickup& pickup) {
    pay_out(world, pickup);
    if (pickup.kind == PickupKind::Health) heal(world, player, static_cast<float>(pickup.value));
    world.emit({.type = EventType::Collected,
                .seat = world.seat_of(player),
                .subject = static_cast<DefIndex>(pickup.kind),
                .position = player.position(),
                .value = pickup.value});
    fire_own_trigger(world, player, Trigger::Pickup);
}

/// False when no gem lies near enough.
bool merge_gem(Pool<Pickup>& pickups, int value, Vec2 position) {
    Pickup* nearest = nullptr;
    float least = pickups.slots.in_use() < crowded_pickups ? gem_merge_radius * gem_merge_radius : 1e18f;
    for (std::size_t row = 0; row < pickups.rows(); ++row) {
        Pickup& other = pickups.details[row];
        const float squared = length_squared(pickups.positions[row] - position);
        if (squared >= least || other.kind != PickupKind::Gem || !pickups.alive(row) ||
            other.value > richest_gem - value)
            continue;
        nearest = &other;
        least = squared;
    }
    if (nearest) nearest->value += value;
    return nearest != nullptr;
}

} // namespace

void drop_pickup(World& world, PickupKind kind, int value, Vec2 position) {
    if (kind == PickupKind::Gem && merge_gem(world.pickups, value, position)) return;
    if (world.pickups.slots.in_use() < most_pickups && value <= richest_gem)
        world.pickups.add(world.arena.confined(position, 0), {}, {kind, value});
    else
        pay_out(world, {kind, value});
}

void update_pickups(World& world) {
    Pool<Pickup>& pickups = world.pickups;
    for (std::size_t row = 0; row < pickups.rows(); ++row) {
        if (!pickups.alive(row)) continue;
        Pickup& pickup = pickups.details[row];
        const Vec2 position = pickups.positions[row] += pickups.velocities[row] * tick_seconds;
        pickups.velocities[row] = {};
        const Player* attractor = attractor_of(world, pickup, position);
        if (!attractor) continue;
        pickup.drawn_to = world.seat_of(*attractor);
        if (within(position, attractor->position(), collect_radius)) {
            collect(world, world.players[pickup.drawn_to], pickup);
            pickups.remove(row);
            continue;
        }
        pickup.speed = std::clamp(pickup.speed + pull_per_tick, first_pull_speed, world.rules.pickups.speed);
        pickups.velocities[row] = limited((attractor->position() - position) / tick_seconds, pickup.speed);
    }
}

void call_in(World& world, PickupKind kind) {
    for (std::size_t row = 0; row < world.pickups.rows(); ++row)
        if (Pickup& pickup = world.pickups.details[row]; pickup.kind == kind)
            if (const Player* nearest = nearest_standing(world, world.pickups.positions[row]))
                pickup.drawn_to = world.seat_of(*nearest);
}

void settle_pickups(World& world) {
    for (std::size_t row = 0; row < world.pickups.rows(); ++row)
        if (world.pickups.alive(row)) pay_out(world, world.pickups.details[row]);
    world.pickups.clear();
}

void pay_for_seconds(World& world, float seconds) {
    const float enemies = world.demand.enemies_per_second() * seconds;
    earn_xp(world, enemies * world.demand.xp_scale);
    pay_team(world, enemies * world.demand.gold_per_kill);
}

void pay_team(World& world, float gold) {
    world.run.gold_paid = std::min(world.run.gold_paid + gold, most_gold);
    for (Player& player : world.players) {
        if (!player.present) continue;
        const float before = player.gold;
        player.gold = std::min(before + gold * player.stats[Stat::GoldGain], most_gold);
        credit_stat(world, player, Stat::GoldGain, &Contribution::gold, player.gold - before - gold);
        player.tally.gold_earned += static_cast<int>(player.gold) - static_cast<int>(before);
    }
}

} // namespace throng
