#include "shared/sim/systems/abilities/casting.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/counts.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/abilities/effects.hpp"
#include "shared/sim/systems/abilities/enemy_effects.hpp"
#include "shared/sim/systems/abilities/shots.hpp"
#include "shared/sim/systems/abilities/targeting.hpp"
#include "shared/sim/systems/abilities/zones.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/horde/formations.hpp"
#include "shared/sim/systems/horde/statuses.hpp"
#include "shared/sim/systems/players/hindrances.hpp"

namespace throng {
namespace {

constexpr Tick retry_ticks = 6;
/// Keeps weapons of equal cooldown from firing in lockstep.
constexpr float cooldown_jitter = 0.05f;
constexpr Tick ticks_between_repeats = 7;
constexpr int most_telegraphs_on_screen = 3;
constexpr std::size_t most_casts_per_tick = 4096;

/// A cast with its target chosen and the caster's stats applied.
struct Aimed {
    const Cast& cast;
    const AbilityDef& ability;
    const Stats& stats;
    Aim aim;
    float angle = 0;
    int amount = 1;

    float value(const Leveled& leveled) const { return cast.source.value(leveled); }
    float scaled(const Leveled& leveled) const { return value(leveled) * stats[Stat::Area]; }

    /// Stats that multiply attacks apply to a weapon's own casts, not to what those set off.
    int count(const Leveled& leveled, Stat stat) const {
        return static_cast<int>(value(leveled) + (cast.source.depth == 0 ? stats[stat] : 0));
    }

    float fanned(int index) const {
        return angle + (static_cast<float>(index) - static_cast<float>(amount - 1) / 2) * ability.spread;
    }
    float round_the_circle(int index) const {
        return tau * static_cast<float>(index) / static_cast<float>(amount);
    }
};

Zone zone_for(const World& world, const Aimed& aimed) {
    const Tick starts = world.time + to_ticks(aimed.ability.delay);
    return {.source = aimed.cast.source,
            .size = aimed.scaled(aimed.ability.size),
            .length = aimed.scaled(aimed.ability.length),
            .angle = aimed.angle,
            .starts = starts,
            .ends = starts + to_ticks(aimed.value(aimed.ability.duration) * aimed.stats[Stat::Duration]),
            .next_pulse = starts,
            .caster = aimed.cast.source.by_player() ? Handle{} : aimed.cast.subject};
}

/// The first goes on the target, and the rest around it.
Vec2 scattered(World& world, Vec2 point, int index, float distance) {
    return index == 0 ? point : point + world.combat_random.direction() * distance;
}

/// It hinders the player that it is aimed at, and helps the boss if it is aimed at that, or else its caster.
void cast_direct_as_enemy(World& world, const Aimed& aimed, Row caster) {
    const Source& source = aimed.cast.source;
    const Effects& effects = aimed.ability.effects;
    const Row helped = aimed.aim.enemy.value_or(caster);
    sway_enemy(world, source, helped, aimed.cast.origin, true);
    if (helped != caster)
        world.emit({.type = EventType::Link,
                    .seat = source.owner,
                    .subject = source.ability,
                    .position = aimed.cast.origin,
                    .angle = aimed.angle,
                    .length = distance(aimed.aim.point, aimed.cast.origin)});
    if (effects.lunge > 0)
        start_lunge(world, caster, unit_at(aimed.angle + (effects.snatch > 0 ? pi : 0)) * effects.lunge,
                    aimed.ability.delay, aimed.value(aimed.ability.duration));
    if (aimed.aim.player >= max_players) return;
    Player& victim = world.players[aimed.aim.player];
    if (aimed.ability.hinders()) hinder(world, victim, source, aimed.cast.origin);
    if (effects.snatch > 0) snatch(world, victim, aimed.cast.subject, effects.snatch);
}

void cast_direct(World& world, const Aimed& aimed) {
    const Source& source = aimed.cast.source;
    if (source.by_player()) {
        help_player(world, source,
                    world.players[aimed.aim.player < max_players ? aimed.aim.player : source.owner]);
        if (aimed.aim.enemy)
            return hit_enemy(world, source, *aimed.aim.enemy, world.players[source.owner].position());
    } else if (world.horde.holds(aimed.cast.subject)) {
        cast_direct_as_enemy(world, aimed, world.horde.crowd.row_of(aimed.cast.subject));
    }
    queue_follow_up(world, source, {aimed.aim.point});
}

void cast_projectiles(World& world, const Aimed& aimed) {
    const AbilityDef& ability = aimed.ability;
    const float speed = aimed.value(ability.speed) * aimed.stats[Stat::ShotSpeed];
    const float seconds = ability.duration.any() ? aimed.value(ability.duration)
                                                 : 1.25f * ability.range / std::max(speed, 50.f);
    const Tick life = std::max(2, to_ticks(seconds));
    Shot shot{.source = aimed.cast.source,
              .size = aimed.scaled(ability.size),
              .homing = ability.homing + aimed.stats[Stat::Homing],
              .ends = world.time + (ability.returns ? 2 * life : life),
              .turns_back = ability.returns ? world.time + life / 2 : 0,
              .pierce = aimed.count(ability.pierce, Stat::Pierce),
              .bounce = aimed.count(ability.bounce, Stat::Bounce),
              .split = aimed.count(ability.split, Stat::Split),
              .chain = aimed.count(ability.chain, Stat::Chain)};
    if (aimed.cast.subject.slot != Handle::none) shot.hits.add(aimed.cast.subject.slot);
    // An even fan is turned by half a step, so that one shot still flies true.
    const float turn = aimed.amount % 2 == 0 && aimed.cast.source.by_player()
                           ? world.combat_random.sign() * ability.spread / 2
                           : 0;
    for (int i = 0; i < aimed.amount; ++i)
        add_shot(world, aimed.cast.origin, unit_at(aimed.fanned(i) + turn) * speed, shot);
}

/// Makes a zone with no duration last until the next cast. True if the last cast's are still there, and will
/// do.
bool keep_up(World& world, const Aimed& aimed, Zone& zone) {
    zone.renewed = aimed.ability.is_kept_up();
    if (!zone.renewed) return false;
    zone.ends = world.time + to_ticks(1.1f * cooldown_seconds(world, zone.source) + 0.3f);
    return renew_zones(world, zone, aimed.amount);
}

void cast_tethers(World& world, const Aimed& aimed) {
    Zone zone = zone_for(world, aimed);
    if (keep_up(world, aimed, zone)) return;
    for (int i = 0; i < aimed.amount; ++i)
        world.add_zone(scattered(world, aimed.cast.origin, i, zone.length / 2), {}, zone);
}

void cast_attached(World& world, const Aimed& aimed, ZoneAnchor anchor) {
    Zone zone = zone_for(world, aimed);
    zone.anchor = anchor;
    if (keep_up(world, aimed, zone)) return;
    for (int i = 0; i < aimed.amount; ++i)
        if (anchor == FollowsOwner)
            world.add_zone({}, {}, zone);
        else
            world.add_zone({aimed.round_the_circle(i) * orbit_units_per_radian, zone.length},
                           {aimed.value(aimed.ability.speed) * orbit_units_per_radian, 0}, zone);
}

void cast_shapes(World& world, const Aimed& aimed) {
    const AbilityDef& ability = aimed.ability;
    const bool from_caster = ability.delivery == Delivery::Beam || ability.shape == AreaShape::Arc;
    for (int i = 0; i < aimed.amount; ++i) {
        Zone zone = zone_for(world, aimed);
        if (from_caster) zone.angle = aimed.fanned(i);
        const Vec2 position =
            from_caster ? aimed.cast.origin : scattered(world, aimed.aim.point, i, 1.6f * zone.size);
        if (zone.ends == world.time &&
            (zone.source.by_player() ||
             (base_damage(world, zone.source) == 0 && !ability.hinders() && ability.delay == 0)))
            go_off(world, zone, position);
        else
            world.add_zone(position, unit_at(zone.angle) * aimed.value(ability.speed), zone);
    }
}

void cast_strikes(World& world, const Aimed& aimed) {
    const Source& source = aimed.cast.source;
    RecentHits hits;
    std::optional<Aim> aim = aimed.aim;
    for (int left = aimed.amount; aim; aim = --left > 0 ? take_aim(world, aimed.cast, hits) : std::nullopt) {
        world.emit({.type = EventType::Strike,
                    .seat = source.owner,
                    .subject = source.ability,
                    .position = aim->point});
        if (aim->enemy) {
            hits.add(world.horde.crowd.slot_of[*aim->enemy]);
            hit_enemy(world, source, *aim->enemy, aimed.cast.origin);
        }
        chain_from(world, source, aim->point, aimed.count(aimed.ability.chain, Stat::Chain), hits);
    }
}

void cast_flickers(World& world, const Aimed& aimed) {
    Zone zone = zone_for(world, aimed);
    zone.hops = 1 + aimed.count(aimed.ability.bounce, Stat::Bounce);
    zone.ends = zone.starts + (zone.hops + 1) * to_ticks(aimed.ability.interval);
    for (int i = 0; i < aimed.amount; ++i) world.add_zone(aimed.cast.origin, {}, zone);
}

void cast_props(World& world, const Aimed& aimed) {
    Zone zone = zone_for(world, aimed);
    if (!aimed.ability.placed) {
        zone.starts = world.time;
        zone.ends = world.time + std::max(1, to_ticks(aimed.value(aimed.ability.duration)));
    }
    for (int i = 0; i < aimed.amount; ++i) {
        const Vec2 landing = scattered(world, aimed.aim.point, i, 2 * zone.size);
        if (aimed.ability.placed)
            world.add_zone(landing, {}, zone);
        else
            world.add_zone(aimed.cast.origin,
                           (landing - aimed.cast.origin) /
                               (static_cast<float>(zone.ends - zone.starts) * tick_seconds),
                           zone);
    }
}

void cast_summons(World& world, const Aimed& aimed) {
    Zone zone = zone_for(world, aimed);
    float distance = 30;
    if (!zone.source.by_player()) {
        zone.summons = aimed.ability.summons != no_def ? aimed.ability.summons : aimed.cast.subject_kind;
        zone.size = world.content->enemies[zone.summons].radius;
        zone.ends = zone.starts;
        distance = std::max(world.content->enemies[aimed.cast.subject_kind].radius + zone.size,
                            std::exchange(zone.length, 0));
    } else {
        zone.source.power *= 1 + aimed.stats[Stat::SummonDamage];
        zone.guise = aimed.cast.is_convert ? 1 + aimed.cast.subject_kind : 0;
        if (keep_up(world, aimed, zone)) return;
    }
    const Vec2 centre = zone.source.by_player() ? aimed.aim.point : aimed.cast.origin;
    for (int i = 0; i < aimed.amount; ++i)
        world.add_zone(centre + unit_at(aimed.angle + aimed.round_the_circle(i)) * distance, {}, zone);
}

void deliver(World& world, const Aimed& aimed) {
    // Enemies have no owner to circle or follow and no enemy to hop between, so theirs cover ground instead.
    const bool by_player = aimed.cast.source.by_player();
    switch (aimed.ability.delivery) {
    case Delivery::Direct: return cast_direct(world, aimed);
    case Delivery::Projectile: return cast_projectiles(world, aimed);
    case Delivery::Prop: return cast_props(world, aimed);
    case Delivery::Summon: return cast_summons(world, aimed);
    case Delivery::Orbital:
        if (by_player) return cast_attached(world, aimed, OrbitsOwner);
        break;
    case Delivery::Strike:
        if (by_player) return cast_strikes(world, aimed);
        break;
    case Delivery::Tether:
        if (by_player) return cast_tethers(world, aimed);
        break;
    case Delivery::Flicker:
        if (by_player) return cast_flickers(world, aimed);
        break;
    default:
        if (by_player && aimed.ability.aura) return cast_attached(world, aimed, FollowsOwner);
    }
    cast_shapes(world, aimed);
}

/// Warnings are only readable while they are few. A boss keeps room for its own.
bool claim_telegraph(World& world, const Aimed& aimed) {
    const AbilityDef& ability = aimed.ability;
    const float seconds = ability.is_lobbed() ? aimed.value(ability.duration) : ability.delay;
    if (aimed.cast.source.owner != hostile_side || seconds == 0 || ability.delivery == Delivery::Summon)
        return true;

    std::vector<Telegraph>& telegraphs = world.horde.telegraphs;
    std::erase_if(telegraphs, [&](const Telegraph& telegraph) { return telegraph.until <= world.time; });
    const auto nearby = std::ranges::count_if(telegraphs, [&](const Telegraph& telegraph) {
        return inside(telegraph.position - aimed.aim.point, view_half_size * 2.f);
    });
    const bool yields = world.horde.holds(world.horde.boss) && aimed.cast.subject != world.horde.boss;
    if (nearby >= (yields ? 1 : most_telegraphs_on_screen)) return false;
    // A wind-up lasts until the next steering.
    telegraphs.push_back({aimed.aim.point, world.time + to_ticks(seconds) + ticks_between_steerings});
    return true;
}

float flight_seconds(const Aimed& aimed) {
    const AbilityDef& ability = aimed.ability;
    if (ability.delivery == Delivery::Projectile)
        return distance(aimed.aim.point, aimed.cast.origin) /
               std::max(50.f, aimed.value(ability.speed) * aimed.stats[Stat::ShotSpeed]);
    return ability.delivery == Delivery::Prop || ability.effects.lunge > 0 ? aimed.value(ability.duration)
                                                                           : ability.delay;
}

/// The first of a player's weapon's abilities that gives a status, with a teammate's before one's own.
DefIndex status_to_copy(const World& world, const Source& source) {
    const Player& caster = world.players[source.owner];
    for (const Player* model : {nearest_ally(world, caster, view_half_size.x), &caster})
        for (const Armed& armed : model ? std::span(model->armed) : std::span<const Armed>())
            if (armed.source.weapon != no_def && armed.source.root != source.root &&
                (world.ability(armed.source).reagents(1, 0, 1) & all_statuses))
                return armed.source.ability;
    return no_def;
}

void queue_repeats(World& world, const Aimed& aimed) {
    Cast repeat = aimed.cast;
    repeat.is_repeat = true;
    for (int i = 1; i <= static_cast<int>(aimed.value(aimed.ability.repeat)); ++i) {
        repeat.due = world.time + i * ticks_between_repeats;
        world.casts.push_back(repeat);
    }
}

} // namespace

float cooldown_seconds(const World& world, const Source& source) {
    // Attack speed is for weapons: on a timed shield or boost it would be defence.
    const float speed = source.weapon != no_def ? stats_behind(world, source)[Stat::AttackSpeed] : 1;
    return source.value(world.ability(source).cooldown) / speed;
}

bool perform(World& world, Cast cast) {
    const Source& source = cast.source;
    if (cast.from_owner) {
        if (!world.players[source.owner].standing()) return false;
        cast.origin = world.players[source.owner].position();
    } else if (cast.is_repeat && !source.by_player() && world.horde.holds(cast.subject)) {
        cast.origin = world.horde.crowd.position(world.horde.crowd.row_of(cast.subject));
    }
    if (world.ability(source).copies && source.by_player()) cast.source.rider = status_to_copy(world, source);
    RecentHits except;
    if (cast.subject.slot != Handle::none) except.add(cast.subject.slot);
    const std::optional<Aim> aim = take_aim(world, cast, except);
    if (!aim) return false;

    Aimed aimed{cast, world.ability(source), stats_behind(world, source), *aim};
    const Delivery delivery = aimed.ability.delivery;
    if (aimed.ability.lead) aimed.aim.point += limited(aim->velocity * flight_seconds(aimed), 300);
    const Vec2 toward = aimed.aim.point - cast.origin;
    aimed.angle = toward != Vec2{} ? angle_of(toward) : world.combat_random.between(-pi, pi);
    const bool multiplies = delivery == Delivery::Projectile || delivery == Delivery::Orbital;
    aimed.amount = multiplies ? aimed.count(aimed.ability.amount, Stat::Amount)
                              : static_cast<int>(aimed.value(aimed.ability.amount));
    const Effects& effects = aimed.ability.effects;
    const bool by_enemy = source.owner == hostile_side;
    if (!claim_telegraph(world, aimed) || (by_enemy && effects.formation != no_def &&
                                           !start_formation(world, effects.formation, aimed.aim.point)))
        return false;

    if (delivery == Delivery::Projectile || delivery == Delivery::Prop)
        world.emit({.type = EventType::Fired,
                    .seat = source.owner,
                    .subject = source.ability,
                    .position = cast.origin,
                    .angle = aimed.angle});
    deliver(world, aimed);
    if (by_enemy && effects.vanishes) dismiss(world, cast.subject);
    if (!cast.is_repeat) queue_repeats(world, aimed);
    return true;
}

void perform_due_casts(World& world) {
    std::size_t waiting = 0;
    for (std::size_t i = 0; i < world.casts.size() && i < most_casts_per_tick; ++i)
        if (world.casts[i].due > world.time)
            world.casts[waiting++] = world.casts[i];
        else
            perform(world, world.casts[i]);
    world.casts.resize(waiting);
}

void fire_cooldowns(World& world) {
    if (world.run.phase != Phase::Combat) return;
    for (Player& player : world.players) {
        if (!player.standing()) continue;
        for (Armed& armed : player.armed) {
            const AbilityDef& ability = world.ability(armed.source);
            if (world.time < armed.ready_at || ability.trigger != Trigger::Cooldown ||
                !is_ready(world, player, armed, {}))
                continue;
            const Source source = with_steps(world, armed.source);
            if (passes_chance(world, source)) {
                if (!perform(world, {.source = source, .origin = player.position(), .from_owner = true})) {
                    armed.ready_at = world.time + retry_ticks;
                    continue;
                }
                count_cast(world, player, armed);
            }
            const float jitter = world.combat_random.between(1 - cooldown_jitter, 1 + cooldown_jitter);
            armed.ready_at = world.time + std::max(1, to_ticks(cooldown_seconds(world, source) * jitter));
        }
    }
}

} // namespace throng
