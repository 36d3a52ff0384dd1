#include "shared/sim/systems/abilities/effects.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/counts.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/systems/abilities/targeting.hpp"
#include "shared/sim/systems/common/sparks.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/horde/obstacles.hpp"
#include "shared/sim/systems/horde/statuses.hpp"
#include "shared/sim/systems/horde/tides.hpp"
#include "shared/sim/systems/players/contributions.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/sim/systems/players/vitals.hpp"

namespace throng {
namespace {

constexpr Tick tumble_ticks = 20;
/// Any faster, and a body would leave the screen before its tumble ended.
constexpr float fastest_throw = 1500;

void steal_life(World& world, const Source& source) {
    Player& player = world.players[source.owner];
    if (player.stats[Stat::LifeSteal] <= 0 || world.time < player.life_steal_ready_at ||
        !world.combat_random.chance(player.stats[Stat::LifeSteal]))
        return;
    player.life_steal_ready_at = world.time + to_ticks(world.rules.combat.life_steal_seconds);
    credit_stat(world, player, Stat::LifeSteal, &Contribution::health, heal(world, player, 1, &source));
}

/// The share of a player's hit that it ignores.
float guard_against(const World& world, const Source& source, Row row) {
    const Crowd& crowd = world.horde.crowd;
    const float guard = world.content->enemies[world.horde.at(row).kind].guard;
    if (guard == 0 || !source.by_player()) return 0;
    return dot(crowd.velocity(row), world.players[source.owner].position() - crowd.position(row)) >= 0 ? guard
                                                                                                       : 0;
}

/// A reaction is no hit: with thousands of bodies a second, it would use up every proc.
void strike(World& world, const Source& source, Row row, float damage, const Occasion& occasion) {
    Enemy& enemy = world.horde.at(row);
    const Stats& stats = stats_behind(world, source);
    const bool is_hit = source.by_player() && world.ability(source).reaction == no_def;
    const bool critical =
        is_hit && world.combat_random.chance(stats[Stat::CritChance] +
                                             (enemy.status & Shocked ? world.rules.reactions.shock_crit : 0));
    if (critical) damage *= stats[Stat::CritDamage];
    enemy.status = critical ? enemy.status | LastHitCritical : enemy.status & ~LastHitCritical;
    const float armour = world.content->enemies[enemy.kind].armour +
                         (enemy.elite == no_def ? 0 : world.content->elites[enemy.elite].armour);
    if (is_hit) {
        damage *= 1 - guard_against(world, source, row);
        fire_attack_trigger(world, source, Trigger::Hit, occasion);
        if (critical) fire_attack_trigger(world, source, Trigger::Crit, occasion);
        steal_life(world, source);
    }
    wound(world, source, row, after_armour(world.rules, damage, armour), occasion.victims);
}

void convert(World& world, const Source& source, Row row) {
    Player& player = world.players[source.owner];
    const Enemy& enemy = world.horde.at(row);
    if (enemy.elite != no_def || enemy.stays || (enemy.status & InFormation) ||
        world.horde.crowd.is_chaff(row) || player.counts.summons >= rounded(world.rules.combat.most_converts))
        return;
    Source summon = source;
    summon.ability = world.ability(source).effects.converts;
    if (!passes_chance(world, summon)) return;
    ++player.counts.summons;
    ++player.tally.converts;
    world.casts.push_back({.source = with_steps(world, summon),
                           .origin = world.horde.crowd.position(row),
                           .subject_kind = enemy.kind,
                           .is_convert = true});
    pay_for_death(world, row, source.owner);
}

/// Neither works on a boss.
void finish_off(World& world, const Source& source, Row row, Victims victims) {
    const Effects& effects = world.ability(source).effects;
    const Enemy& enemy = world.horde.at(row);
    if (world.content->enemies[enemy.kind].boss) return;
    if (static_cast<float>(enemy.hp) <= source.value(effects.execute) * static_cast<float>(enemy.max_hp))
        execute(world, source, row, victims);
    else if (effects.converts != no_def)
        convert(world, source, row);
}

void hasten(Player& player, Tick ticks) {
    player.motion.dash_cooldown = std::max(0, player.motion.dash_cooldown - ticks);
    for (Armed& armed : player.armed)
        if (armed.source.weapon != no_def) armed.ready_at = std::max(0, armed.ready_at - ticks);
}

} // namespace

Reagents afflict(World& world, const Source& source, const Effects& effects, Row row) {
    Enemy& enemy = world.horde.at(row);
    const EnemyDef& def = world.content->enemies[enemy.kind];
    const Tick now = world.time;
    const auto lasting = [&](float seconds) {
        return now + to_ticks(seconds * stats_behind(world, source)[Stat::Duration]);
    };
    const auto hold_until = [&](Tick& until, const Leveled& seconds) {
        until = std::max(until, lasting(source.value(seconds)));
    };
    const auto damage_of = [&](const Leveled& listed) {
        return status_damage(world, source, effects, source.value(listed));
    };
    Reagents given = 0;
    bool changed = false;
    const auto has = [&](const Leveled& effect) {
        changed |= source.value(effect) > 0;
        return source.value(effect) > 0;
    };
    const auto gives = [&](const Leveled& effect, Reagent status) {
        if ((def.immune & bit_of(status)) || !has(effect)) return false;
        given |= bit_of(status);
        enemy.afflicters[index_of(status)] = source.owner;
        return true;
    };

    if (gives(effects.slow, Reagent::Chill))
        enemy.slow.strengthen(source.value(effects.slow), now, lasting(effects.status_seconds));
    if (has(effects.mark))
        enemy.exposure.strengthen(source.value(effects.mark), now, lasting(effects.status_seconds));
    if (gives(effects.shock, Reagent::Shock)) hold_until(enemy.shocked_until, effects.shock);
    if (gives(effects.oil, Reagent::Oil)) hold_until(enemy.oiled_until, effects.oil);
    if (gives(effects.burn, Reagent::Burn)) {
        enemy.burn.strengthen(damage_of(effects.burn), now, lasting(effects.status_seconds));
        enemy.burner = source;
    }
    if (gives(effects.poison, Reagent::Poison)) {
        const float dose = damage_of(effects.poison);
        const float present = enemy.poison.at(now);
        enemy.poison.strengthen(std::min(present + dose, dose * world.rules.combat.poison_doses), now,
                                lasting(effects.status_seconds));
        enemy.poisoner = source;
    }
    // Holding a boss would trivialise it, and holding a marcher would close its formation's gap.
    if (!def.boss && !(enemy.status & InFormation)) {
        if (gives(effects.freeze, Reagent::Chill)) hold_until(enemy.frozen_until, effects.freeze);
        if (has(effects.stun)) hold_until(enemy.stunned_until, effects.stun);
    }
    if (changed) note_status_change(world, row);
    return given | (effects.heavy ? bit_of(Reagent::HeavyHit) : 0);
}

Reagents push(World& world, const Source& source, Row row, Vec2 from) {
    const AbilityDef& ability = world.ability(source);
    const float knockback = source.value(ability.effects.knockback),
                pull = source.value(ability.effects.pull);
    if (knockback <= 0 && pull <= 0) return 0;
    if (Crowd& crowd = world.horde.crowd; crowd.is_chaff(row)) {
        crowd.set_velocity(row, direction_of(crowd.position(row) - from) *
                                    std::min(knockback - pull, fastest_throw));
        keep_off_obstacles(world, row, false);
        return 0;
    }
    const float strength = ability.reaction == no_def ? 1 : source.power;
    const Reagents given =
        shove(world, row, from,
              pull > 0 ? -pull : knockback * strength * stats_behind(world, source)[Stat::Knockback]);
    note_status_change(world, row);
    return given;
}

Reagents shove(World& world, Row row, Vec2 from, float speed) {
    Crowd& crowd = world.horde.crowd;
    Enemy& enemy = world.horde.at(row);
    const float give = 1 - world.content->enemies[enemy.kind].steadiness;
    if (give <= 0 || (enemy.status & InFormation) || enemy.lunge_ends > world.time) return 0;
    const Vec2 away = crowd.position(row) - from;
    speed *= give * (enemy.status & Oiled ? world.rules.reactions.oil_knockback : 1);
    // A pull stops at its centre instead of flinging enemies through it.
    crowd.set_velocity(row, direction_of(away) * std::clamp(speed, -3 * length(away), fastest_throw));
    keep_off_obstacles(world, row, false);
    enemy.tumbling_until = world.time + tumble_ticks;
    world.memory.doubt_gait(crowd.slot_of[row]);
    return speed >= world.rules.reactions.strong_knockback ? bit_of(Reagent::Knockback) : 0;
}

void hit_enemy(World& world, const Source& source, Row row, Vec2 from) {
    const AbilityDef& ability = world.ability(source);
    const bool is_chaff = world.horde.crowd.is_chaff(row);
    if (is_chaff && !ability.harms()) return static_cast<void>(push(world, source, row, from));
    if (is_chaff && !claim_chaff(world, row, source.owner)) return;
    // Only one in so many counts as a hit, for triggers and all else.
    if (is_chaff && (!source.by_player() || ability.reaction != no_def ||
                     !world.combat_random.chance(world.rules.chaff.proc_share)))
        return crush(world, row, source.owner);
    if (guard_against(world, source, row) >= 1 || (world.horde.at(row).status & Turned)) return;
    Reagents fresh = afflict(world, source, ability.effects, row);
    if (source.rider != no_def)
        fresh |= afflict(world, source, world.content->abilities[source.rider].effects, row);
    fresh |= push(world, source, row, from);
    start_reactions(world, source, row, fresh);

    const Occasion occasion = occasion_at(world, row, source.owner);
    if (ability.delivery != Delivery::Summon) queue_follow_up(world, source, occasion);
    if (ability.helps_on_hit() && source.by_player()) help_player(world, source, world.players[source.owner]);
    if (const float damage = base_damage(world, source); damage > 0)
        strike(world, source, row, damage, occasion);
    if (source.by_player() &&
        (ability.effects.converts != no_def || source.value(ability.effects.execute) > 0) &&
        world.horde.crowd.alive(row))
        finish_off(world, source, row, occasion.victims);
    if (is_chaff && world.horde.crowd.alive(row)) crush(world, row, source.owner);
}

Vec2 leap_to_enemy(World& world, const Source& source, Row row, Vec2 from, RecentHits& hits) {
    const Vec2 to = world.horde.crowd.position(row);
    world.emit({.type = EventType::Link,
                .seat = source.owner,
                .subject = source.ability,
                .position = from,
                .angle = angle_of(to - from),
                .length = distance(to, from)});
    hits.add(world.horde.crowd.slot_of[row]);
    hit_enemy(world, source, row, from);
    return to;
}

void chain_from(World& world, const Source& source, Vec2 position, int hops, RecentHits hits) {
    for (; hops > 0; --hops) {
        const std::optional<Row> next = nearest_enemy(world, position, world.rules.combat.chain_reach, hits);
        if (!next) return;
        position = leap_to_enemy(world, source, *next, position, hits);
    }
}

void shoot_down_bullets(World& world, const HitArea& shape) {
    if (world.memory.hostile_shots.empty()) return;
    const float reach = shape.bounding_radius();
    for (const std::uint32_t row : world.memory.hostile_shots) {
        const Vec2 position = world.shots.positions[row];
        const float size = world.shots.details[row].size;
        if (within(position, shape.centre, reach + size) && shape.touches(position, size))
            world.shots.remove(row);
    }
}

void sweep(World& world, const Source& source, const HitArea& shape) {
    const Crowd& crowd = world.horde.crowd;
    const Delivery delivery = world.ability(source).delivery;
    const bool is_line = delivery == Delivery::Beam || delivery == Delivery::Tether;
    const Vec2 from = is_line ? shape.centre - shape.heading * (shape.length / 2) : shape.centre;
    for (const Row row : enemies_reached(world, source, shape.centre, shape.bounding_radius())) {
        if (crowd.alive(row) && shape.touches(crowd.position(row), crowd.radius[row]))
            hit_enemy(world, source, row, from);
    }
    if (!source.by_player()) return;
    if (base_damage(world, source) > 0) shoot_down_bullets(world, shape);
    if (is_line) return;
    for (Player& player : world.players) {
        if (!player.present || !shape.touches(player.body(), player_body_radius)) continue;
        if (player.down && world.ability(source).effects.revives)
            rescue(world, world.players[source.owner], player);
        help_player(world, source, player);
    }
}

void help_player(World& world, const Source& source, Player& player) {
    const AbilityDef& ability = world.ability(source);
    const Effects& effects = ability.effects;
    if (!player.standing()) return;
    float health = 0;
    if (const float amount = source.value(effects.heal) + effects.heal_share * player.stats[Stat::MaxHp];
        amount > 0)
        health += heal(world, player, amount, &source);
    if (const float amount = source.value(effects.shield); amount > 0)
        health += add_shield(world, player, amount);
    if (effects.boosts) apply_boost(world, player, source.ability);
    if (effects.taunt > 0 && ability.delivery != Delivery::Summon)
        player.taunting_until = world.time + to_ticks(effects.taunt);
    if (effects.stacks != 0) change_stacks(world, player, ability.stack, effects.stacks, &source);
    if (effects.hasten > 0) hasten(player, to_ticks(effects.hasten));
    player.gold = std::min(player.gold + effects.gold, most_gold);
    if (health > 0 || effects.gold > 0) credit_help(world, source, player, health, effects.gold);
}

std::span<const Row> enemies_reached(World& world, const Source& source, Vec2 centre, float radius) {
    if (!world.can_hit(source)) return {};
    const std::span<const Row> rows =
        world.memory.grid.touching(world.horde.crowd, centre, radius, world.memory.struck);
    // Chaff cost far less to hit.
    const auto chaff = std::ranges::count_if(rows, [&](Row row) { return world.horde.crowd.is_chaff(row); });
    world.memory.hit_budget[source.owner] -= static_cast<int>(std::ssize(rows) - chaff + chaff / 4);
    return rows;
}

void crush_chaff(World& world, Vec2 centre, float radius, Seat killer) {
    const Crowd& crowd = world.horde.crowd;
    if (crowd.chaff == 0) return;
    for (const Row row : world.memory.grid.touching(crowd, centre, radius, world.memory.struck))
        if (crowd.is_chaff(row) && crowd.alive(row) && claim_chaff(world, row, killer))
            crush(world, row, killer);
}

} // namespace throng
