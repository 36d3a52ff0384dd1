#include "shared/sim/systems/abilities/summons.hpp"

#include "shared/sim/state/counts.hpp"
#include "shared/sim/state/damage.hpp"
#include "shared/sim/systems/abilities/casting.hpp"
#include "shared/sim/systems/abilities/targeting.hpp"

namespace throng {
namespace {

constexpr float grab_radius = 70;
constexpr float heel_distance = 70;

/// Sends what is in its reach to the player, and returns the place of the nearest that is not.
std::optional<Vec2> fetch(World& world, const Player& owner, Vec2 position, float range) {
    std::optional<Vec2> nearest;
    for (std::size_t row = 0; row < world.pickups.rows(); ++row) {
        Pickup& pickup = world.pickups.details[row];
        const Vec2 place = world.pickups.positions[row];
        if (!world.pickups.alive(row) || pickup.drawn_to < max_players ||
            !within(place, owner.position(), range) ||
            (pickup.kind == PickupKind::Health && owner.at_full_health()))
            continue;
        if (within(place, position, grab_radius))
            pickup.drawn_to = world.seat_of(owner);
        else if (!nearest || length_squared(place - position) < length_squared(*nearest - position))
            nearest = place;
    }
    return nearest;
}

bool can_be_carried(const AbilityDef& ability) {
    return ability.trigger == Trigger::Cooldown && !ability.aura && ability.delivery != Delivery::Direct &&
           ability.delivery != Delivery::Orbital && ability.delivery != Delivery::Summon &&
           ability.delivery != Delivery::Tether;
}

} // namespace

void steer_summon(World& world, const Zone& zone, Vec2 position, Vec2& velocity) {
    const AbilityDef& ability = world.ability(zone.source);
    const Player& owner = world.players[zone.source.owner];
    const std::optional<Vec2> loot =
        ability.collects > 0 ? fetch(world, owner, position, ability.collects) : std::nullopt;
    const float speed = zone.source.value(ability.speed), range = world.rules.combat.hunt_range;
    if (speed == 0) return;
    const bool hunts =
        !loot && base_damage(world, zone.source) > 0 && within(position, owner.position(), range);
    const std::optional<Row> prey = hunts ? nearest_enemy(world, position, range) : std::nullopt;
    const Vec2 goal = loot ? *loot : prey ? world.horde.crowd.position(*prey) : owner.position();
    const Vec2 way = goal - position + world.combat_random.in_disc(12);
    velocity = !loot && !prey && length(way) < heel_distance ? Vec2{} : direction_of(way) * speed;
}

void fire_carried_weapon(World& world, Zone& zone, Vec2 position) {
    if (world.time < zone.next_pulse || world.run.phase != Phase::Combat) return;
    zone.next_pulse = world.time + ticks_per_second;
    for (const Armed& armed : world.players[zone.source.owner].armed) {
        if (armed.source.weapon == no_def || !can_be_carried(world.ability(armed.source))) continue;
        Source source = with_steps(world, armed.source);
        source.power *= zone.source.power * world.ability(zone.source).carries;
        // The credit is the summon's.
        source.root = zone.source.root;
        zone.next_pulse = world.time + std::max(1, to_ticks(cooldown_seconds(world, source)));
        return world.casts.push_back({.source = source, .origin = position, .is_carried = true});
    }
}

} // namespace throng
