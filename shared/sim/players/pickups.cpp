#include "shared/sim/players/pickups.hpp"

#include "shared/sim/abilities/triggers.hpp"
#include "shared/sim/players/team.hpp"
#include "shared/sim/players/vitals.hpp"

namespace throng {
namespace {

constexpr std::size_t most_pickups = 2000;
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

void collect(World& world, Player& player, const Pickup& pickup) {
    if (pickup.kind == PickupKind::Gold)
        pay_team(world, static_cast<float>(pickup.value));
    else
        heal(world, player, static_cast<float>(pickup.value));
    world.emit({.type = EventType::Collected,
                .seat = world.seat_of(player),
                .subject = static_cast<DefIndex>(pickup.kind),
                .position = player.position(),
                .value = pickup.value});
    fire_own_trigger(world, player, Trigger::Pickup);
}

} // namespace

void drop_pickup(World& world, PickupKind kind, int value, Vec2 position) {
    if (world.pickups.slots.in_use() < most_pickups)
        world.pickups.add(clamped(position, world.arena.half_size), {}, {kind, value});
    else if (kind == PickupKind::Gold)
        pay_team(world, static_cast<float>(value));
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
        pickup.speed = std::clamp(pickup.speed + pull_per_tick, first_pull_speed, world.rules.pickup_speed);
        pickups.velocities[row] = limited((attractor->position() - position) / tick_seconds, pickup.speed);
    }
}

void call_in_gold(World& world) {
    for (std::size_t row = 0; row < world.pickups.rows(); ++row)
        if (Pickup& pickup = world.pickups.details[row]; pickup.kind == PickupKind::Gold)
            if (const Player* nearest = nearest_standing(world, world.pickups.positions[row]))
                pickup.drawn_to = world.seat_of(*nearest);
}

void settle_pickups(World& world) {
    for (std::size_t row = 0; row < world.pickups.rows(); ++row)
        if (const Pickup& pickup = world.pickups.details[row];
            world.pickups.alive(row) && pickup.kind == PickupKind::Gold)
            pay_team(world, static_cast<float>(pickup.value));
    world.pickups.clear();
}

void pay_team(World& world, float gold) {
    world.run.gold_paid = std::min(world.run.gold_paid + gold, most_gold);
    for (Player& player : world.players) {
        if (!player.present) continue;
        const float before = player.gold;
        player.gold = std::min(before + gold * player.stats[Stat::GoldGain], most_gold);
        player.tally.gold_earned += static_cast<int>(player.gold) - static_cast<int>(before);
    }
}

} // namespace throng
