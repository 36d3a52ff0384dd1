#pragma once

#include "shared/content/enemies.hpp"
#include "shared/sim/state/world.hpp"

// A world's bodies as anyone may see them.
namespace throng {

inline std::int32_t angle_byte(float radians) {
    return rounded(radians * (256 / tau)) & 255;
}

/// Counts a slot's occupants, and stays the same once the last has gone.
inline std::int32_t generation_of(std::uint32_t stored) {
    return static_cast<std::int32_t>((stored + 1) / 2 % 256);
}

inline bool read_stored(const World& world, const Crowd& crowd, std::uint32_t slot, EnemyBody& body) {
    if (!crowd.slots.in_use(slot)) return false;
    const Enemy& enemy = world.horde.enemies[slot];
    body.traits = {.generation = generation_of(crowd.slots.generations[slot]),
                   .kind = enemy.kind,
                   .elite = enemy.elite == no_def ? 0 : enemy.elite + 1,
                   .status = enemy.status & ~LastHitCritical};
    const Row row = crowd.slots.rows[slot];
    body.position = crowd.position(row);
    body.velocity = crowd.velocity(row);
    body.traits.radius = rounded(crowd.radius[row]);
    if (enemy.status & WindingUp) {
        body.traits.lunge_angle = angle_byte(angle_of(enemy.lunge_velocity));
        body.traits.lunge_length =
            rounded(length(enemy.lunge_velocity) * static_cast<float>(enemy.lunge_ends - enemy.lunge_starts) *
                    tick_seconds);
        body.traits.lunge_starts = enemy.lunge_starts;
    }
    return true;
}

inline ShotTraits traits_of(const Shot& shot) {
    return {.ability = shot.source.ability, .owner = shot.source.owner, .radius = rounded(shot.size)};
}

inline ZoneTraits traits_of(const Zone& zone) {
    return {.ability = zone.source.ability,
            .owner = zone.source.owner,
            .size = rounded(zone.size),
            .length = rounded(zone.length),
            .angle = angle_byte(zone.angle),
            .anchor = zone.anchor,
            .starts = zone.starts,
            .ends = zone.renewed ? 0 : zone.ends,
            .guise = zone.guise};
}

inline PickupTraits traits_of(const Pickup& pickup) {
    return {.kind = static_cast<std::int32_t>(pickup.kind), .value = pickup.value};
}

template <class Detail, class Traits>
bool read_stored(const World& /*world*/, const Pool<Detail>& pool, std::uint32_t slot, Body<Traits>& body) {
    if (!pool.slots.in_use(slot)) return false;
    const std::uint32_t row = pool.slots.rows[slot];
    body.traits = traits_of(pool.details[row]);
    body.traits.generation = generation_of(pool.slots.generations[slot]);
    body.position = pool.positions[row];
    body.velocity = pool.velocities[row];
    return true;
}

/// Both kinds of store have `slots` and `slot_of`.
template <class Traits>
const auto& store_of(const World& world) {
    return std::get<index_of(Traits::layer)>(
        std::tie(world.horde.crowd, world.shots, world.zones, world.pickups, world.fixtures));
}

inline std::size_t slot_count(const World& world, Layer layer) {
    return visit_layer(layer, [&]<class Traits>(Traits) { return store_of<Traits>(world).slots.size(); });
}

/// The body in a slot, with an attached zone's position as it is stored. False when the slot is empty.
template <class Traits>
bool read_body(const World& world, std::uint32_t slot, Body<Traits>& body) {
    return read_stored(world, store_of<Traits>(world), slot, body);
}

/// Bosses, and the fixtures that the team has found.
template <class Traits>
bool is_seen_from_anywhere(const Content& content, const Traits& traits) {
    if constexpr (Traits::layer == Layer::Enemies) return content.enemies[traits.kind].boss;
    if constexpr (Traits::layer == Layer::Fixtures) return (traits.status & Found) != 0;
    return false;
}

} // namespace throng
