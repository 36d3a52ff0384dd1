#include "shared/sim/systems/abilities/zones.hpp"

#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/abilities/effects.hpp"
#include "shared/sim/systems/abilities/enemy_effects.hpp"
#include "shared/sim/systems/abilities/summons.hpp"
#include "shared/sim/systems/abilities/targeting.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/players/contact.hpp"

namespace throng {
namespace {

constexpr Tick ticks_between_hunts = 12;
/// A hostile blast stays this long, so that it is on every screen for at least one snapshot.
constexpr Tick hostile_blast_ticks = 7;

HitArea shape_at(const World& world, const Zone& zone, Vec2 position) {
    return hit_area_of(world.ability(zone.source), position, zone.angle, zone.size, zone.length);
}

void show_going_off(World& world, const Zone& zone, Vec2 position) {
    const bool is_beam = world.ability(zone.source).delivery == Delivery::Beam;
    world.emit({.type = is_beam ? EventType::Beam : EventType::Burst,
                .seat = zone.source.owner,
                .subject = zone.source.ability,
                .position = position,
                .angle = zone.angle,
                .size = zone.size,
                .length = zone.length});
}

void endanger_players(World& world, const Zone& zone, Vec2 position) {
    const AbilityDef& ability = world.ability(zone.source);
    if (ability.affects == Affected::Horde) return;
    const float share = zone.source.owner == neutral_side ? world.rules.harm.hazard_share : 1;
    current_threats(world).ground.push_back(
        {shape_at(world, zone, position), base_damage(world, zone.source) * share,
         zone.source.owner == hostile_side && ability.hinders() ? zone.source.ability : no_def});
}

void cover(World& world, const Zone& zone, Vec2 position) {
    if (zone.source.owner == hostile_side)
        sway_horde(world, zone.source, shape_at(world, zone, position), zone.caster);
    else
        sweep(world, zone.source, shape_at(world, zone, position));
}

/// Past the budget of hits, a pulse waits for a later tick.
bool pulse_is_due(const World& world, Zone& zone, float speed = 1) {
    if (world.time < zone.next_pulse || !world.can_hit(zone.source)) return false;
    zone.next_pulse = world.time + std::max(1, to_ticks(world.ability(zone.source).interval / speed));
    return true;
}

/// Hits whatever it touches, each enemy at most once an interval.
void graze(World& world, const Zone& zone, Vec2 position, Vec2 from) {
    const Crowd& crowd = world.horde.crowd;
    const std::uint32_t attack = (zone.source.ability + 1U) << 8 | zone.source.owner;
    const Tick interval = to_ticks(world.ability(zone.source).interval);
    for (const Row row : enemies_reached(world, zone.source, position, zone.size))
        if (crowd.alive(row) && ((crowd.is_chaff(row) && world.ability(zone.source).harms()) ||
                                 world.horde.at(row).admits(attack, world.time, interval)))
            hit_enemy(world, zone.source, row, from);
    shoot_down_bullets(world, {.centre = position, .size = zone.size});
}

void update_flicker(World& world, Zone& zone, Vec2& position) {
    if (!pulse_is_due(world, zone)) return;
    const std::optional<Row> next =
        zone.hops-- > 0 ? nearest_enemy(world, position, world.ability(zone.source).range, zone.hits)
                        : std::nullopt;
    if (next)
        position = leap_to_enemy(world, zone.source, *next, position, zone.hits);
    else
        zone.ends = world.time;
}

void update_summon(World& world, Zone& zone, Vec2 position, Vec2& velocity) {
    const AbilityDef& ability = world.ability(zone.source);
    if (ability.carries > 0)
        fire_carried_weapon(world, zone, position);
    else if (ability.effects.cast != no_def &&
             pulse_is_due(world, zone, stats_behind(world, zone.source)[Stat::AttackSpeed]))
        queue_follow_up(world, zone.source, {position}, false);
    if (base_damage(world, zone.source) > 0) graze(world, zone, position, position);
    const Tick age = world.time - zone.starts;
    if (ability.trail != no_def && age % to_ticks(ability.interval) == 0)
        queue_follow_up(world, zone.source, ability.trail, {position});
    if (age % ticks_between_hunts == 0) steer_summon(world, zone, position, velocity);
}

/// With no teammate in reach it is tied to a stake, which is planted anew when its player leaves that behind.
void update_tether(World& world, Zone& zone, Vec2& stake) {
    const Player& owner = world.players[zone.source.owner];
    if (!within(stake, owner.position(), zone.length)) stake = owner.position();
    if (!pulse_is_due(world, zone)) return;
    const Player* ally = nearest_ally(world, owner, zone.length);
    zone.guise = ally ? 1 + world.seat_of(*ally) : 0;
    const Vec2 span = (ally ? ally->position() : stake) - owner.position();
    sweep(world, zone.source,
          {AreaShape::Rectangle, owner.position() + span / 2.f, direction_of(span), zone.size, length(span)});
}

/// True when it has gone off.
bool update_friendly(World& world, std::size_t row, Vec2 position) {
    Zone& zone = world.zones.details[row];
    const AbilityDef& ability = world.ability(zone.source);
    switch (ability.delivery) {
    case Delivery::Orbital: graze(world, zone, position, world.players[zone.source.owner].position()); break;
    case Delivery::Tether: update_tether(world, zone, world.zones.positions[row]); break;
    case Delivery::Flicker: update_flicker(world, zone, world.zones.positions[row]); break;
    case Delivery::Summon: update_summon(world, zone, position, world.zones.velocities[row]); break;
    case Delivery::Prop:
        if (world.time >= zone.ends ||
            (ability.placed && nearest_threat(world, position, world.rules.combat.mine_radius))) {
            go_off(world, zone, position);
            return true;
        }
        break;
    default:
        if (zone.starts == zone.ends) {
            go_off(world, zone, position);
            return true;
        }
        if (pulse_is_due(world, zone)) cover(world, zone, position);
    }
    return false;
}

/// True when it is over.
bool update_harmful(World& world, std::size_t row, Vec2 position) {
    Zone& zone = world.zones.details[row];
    const AbilityDef& ability = world.ability(zone.source);
    if (zone.summons != no_def) {
        summon_enemy(world, zone.summons, position);
        return true;
    }
    const bool blasts = zone.starts == zone.ends || ability.is_lobbed();
    if (blasts && world.time < zone.ends) return false;
    if (blasts && !std::exchange(zone.gone_off, true)) {
        world.zones.velocities[row] = {};
        show_going_off(world, zone, position);
    }
    endanger_players(world, zone, position);
    if (pulse_is_due(world, zone)) cover(world, zone, position);
    if (world.time < zone.ends + (blasts ? hostile_blast_ticks : 0)) return false;
    if (zone.source.owner == hostile_side) queue_follow_up(world, zone.source, {position});
    return true;
}

} // namespace

bool renew_zones(World& world, const Zone& zone, int count) {
    Pool<Zone>& zones = world.zones;
    const auto is_kin = [&](std::size_t row) {
        const Source& source = zones.details[row].source;
        return zones.alive(row) && source.owner == zone.source.owner && source.ability == zone.source.ability;
    };
    for (std::size_t row = 0; row < zones.rows(); ++row) count -= is_kin(row) ? 1 : 0;
    for (std::size_t row = 0; row < zones.rows(); ++row) {
        if (!is_kin(row)) continue;
        if (count != 0) zones.remove(row);
        Zone& kept = zones.details[row];
        kept.source = zone.source;
        kept.size = zone.size;
        kept.length = zone.length;
        kept.ends = zone.ends;
        if (kept.anchor == OrbitsOwner) zones.positions[row].y = zone.length;
    }
    return count == 0;
}

void go_off(World& world, const Zone& zone, Vec2 position) {
    show_going_off(world, zone, position);
    cover(world, zone, position);
    // A summon's attack ends when the summon does.
    if (world.content->abilities[zone.source.root].delivery != Delivery::Summon)
        fire_attack_trigger(world, zone.source, Trigger::Expiry, {position});
}

void update_zones(World& world) {
    Pool<Zone>& zones = world.zones;
    for (std::size_t row = 0; row < zones.rows(); ++row) {
        if (!zones.alive(row)) continue;
        const Zone& zone = zones.details[row];
        const Player* owner = zone.source.by_player() ? &world.players[zone.source.owner] : nullptr;
        zones.positions[row] += zones.velocities[row] * tick_seconds;
        const Vec2 position =
            anchored_position(zone.anchor, zones.positions[row], owner ? owner->position() : Vec2{});
        if (world.time < zone.starts) continue;

        if (!owner) {
            if (update_harmful(world, row, position)) zones.remove(row);
        } else if ((zone.anchor && !owner->standing()) || update_friendly(world, row, position)) {
            zones.remove(row);
        } else if (world.time >= zone.ends) {
            fire_attack_trigger(world, zone.source, Trigger::Expiry, {position});
            zones.remove(row);
        }
    }
}

} // namespace throng
