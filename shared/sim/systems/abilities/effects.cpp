#include "shared/sim/systems/abilities/effects.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/damage.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/systems/abilities/targeting.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/sim/systems/players/vitals.hpp"

namespace throng {
namespace {

constexpr Tick tumble_ticks = 20;

void strengthen(Affliction& affliction, float strength, Tick now, Tick until) {
    affliction.strength = affliction.until > now ? std::max(affliction.strength, strength) : strength;
    affliction.until = std::max(affliction.until, until);
}

void afflict(World& world, const Source& source, Row row, Vec2 from) {
    const Effects& effects = world.ability(source).effects;
    const Stats& stats = stats_behind(world, source);
    Enemy& enemy = world.horde.at(row);
    const int level = source.level;
    const Tick now = world.time;
    const auto lasting = [&](float seconds) { return now + to_ticks(seconds * stats[Stat::Duration]); };
    bool changed = false;
    const auto has = [&](const Leveled& effect) {
        changed |= effect.at(level) > 0;
        return effect.at(level) > 0;
    };

    if (has(effects.knockback)) shove(world, row, from, effects.knockback.at(level) * stats[Stat::Knockback]);
    if (has(effects.pull)) shove(world, row, from, -effects.pull.at(level));
    if (has(effects.slow))
        strengthen(enemy.slow, effects.slow.at(level), now, lasting(effects.status_seconds));
    if (has(effects.mark))
        strengthen(enemy.exposure, effects.mark.at(level), now, lasting(effects.status_seconds));
    if (has(effects.burn)) {
        strengthen(enemy.burn, effects.burn.at(level) * stats[Stat::Damage], now,
                   lasting(effects.status_seconds));
        enemy.burner = source;
    }
    if (has(effects.poison)) {
        const float dose = effects.poison.at(level) * stats[Stat::Damage];
        const float present = enemy.poison.until > now ? enemy.poison.strength : 0;
        strengthen(enemy.poison, std::min(present + dose, dose * world.rules.combat.poison_doses), now,
                   lasting(effects.status_seconds));
        enemy.poisoner = source;
    }
    // Holding a boss would trivialise it, and holding a marcher would close its formation's gap.
    if (!world.content->enemies[enemy.kind].boss && !(enemy.status & InFormation)) {
        if (has(effects.freeze))
            enemy.frozen_until = std::max(enemy.frozen_until, lasting(effects.freeze.at(level)));
        if (has(effects.stun))
            enemy.stunned_until = std::max(enemy.stunned_until, lasting(effects.stun.at(level)));
    }
    if (changed) note_status_change(world, row);
}

void steal_life(World& world, Player& player) {
    if (player.stats[Stat::LifeSteal] <= 0 || world.time < player.life_steal_ready_at ||
        !world.combat_random.chance(player.stats[Stat::LifeSteal]))
        return;
    player.life_steal_ready_at = world.time + to_ticks(world.rules.combat.life_steal_seconds);
    heal(world, player, 1);
}

void strike(World& world, const Source& source, Row row, float damage, const Occasion& occasion) {
    Enemy& enemy = world.horde.at(row);
    const Stats& stats = stats_behind(world, source);
    const bool critical = source.by_player() && world.combat_random.chance(stats[Stat::CritChance]);
    if (critical) damage *= stats[Stat::CritDamage];
    enemy.status = critical ? enemy.status | LastHitCritical : enemy.status & ~LastHitCritical;
    const float armour = world.content->enemies[enemy.kind].armour +
                         (enemy.elite == no_def ? 0 : world.content->elites[enemy.elite].armour);

    fire_attack_trigger(world, source, Trigger::Hit, occasion);
    if (critical) fire_attack_trigger(world, source, Trigger::Crit, occasion);
    if (source.by_player()) steal_life(world, world.players[source.owner]);
    wound(world, source, row, after_armour(world.rules, damage, armour));
}

} // namespace

void shove(World& world, Row row, Vec2 from, float speed) {
    Crowd& crowd = world.horde.crowd;
    Enemy& enemy = world.horde.at(row);
    const float give = 1 - world.content->enemies[enemy.kind].steadiness;
    if (give <= 0 || (enemy.status & InFormation) || enemy.lunge_ends > world.time) return;
    const Vec2 away = crowd.position(row) - from;
    // A pull stops at its centre instead of flinging enemies through it.
    crowd.set_velocity(row, direction_of(away) * std::max(speed * give, -3 * length(away)));
    enemy.tumbling_until = world.time + tumble_ticks;
    world.memory.doubt_gait(crowd.slot_of[row]);
}

void hit_enemy(World& world, const Source& source, Row row, Vec2 from) {
    const AbilityDef& ability = world.ability(source);
    afflict(world, source, row, from);
    const Occasion occasion = occasion_at(world, row);
    if (ability.effects.cast != no_def && ability.delivery != Delivery::Summon)
        queue_follow_up(world, source, occasion);
    // Areas and props help the players they cover instead, and a direct effect helps once, hit or not.
    const bool helps_on_hit = ability.delivery != Delivery::Direct && ability.delivery != Delivery::Area &&
                              ability.delivery != Delivery::Prop;
    if (helps_on_hit && source.by_player()) help_player(world, source, world.players[source.owner]);
    if (const float damage = base_damage(world, source); damage > 0)
        strike(world, source, row, damage, occasion);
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
    const bool is_beam = world.ability(source).delivery == Delivery::Beam;
    const Vec2 from = is_beam ? shape.centre - shape.heading * (shape.length / 2) : shape.centre;
    for (const Row row : enemies_reached(world, source, shape.centre, shape.bounding_radius())) {
        if (!crowd.alive(row) || !shape.touches(crowd.position(row), crowd.radius[row])) continue;
        if (source.owner == hostile_side)
            heal_enemy(world, source, row);
        else
            hit_enemy(world, source, row, from);
    }
    if (!source.by_player()) return;
    if (base_damage(world, source) > 0) shoot_down_bullets(world, shape);
    for (Player& player : world.players)
        if (!is_beam && player.standing() && shape.touches(player.position(), player_body_radius))
            help_player(world, source, player);
}

void help_player(World& world, const Source& source, Player& player) {
    const Effects& effects = world.ability(source).effects;
    if (!player.standing()) return;
    if (const float amount = effects.heal.at(source.level) + effects.heal_share * player.stats[Stat::MaxHp];
        amount > 0)
        heal(world, player, amount);
    if (const float amount = effects.shield.at(source.level); amount > 0) add_shield(world, player, amount);
    if (effects.boosts) apply_boost(world, player, source.ability);
    if (effects.taunt > 0) player.taunting_until = world.time + to_ticks(effects.taunt);
    player.gold = std::min(player.gold + effects.gold, most_gold);
}

void heal_enemy(World& world, const Source& source, Row row) {
    const Effects& effects = world.ability(source).effects;
    Enemy& enemy = world.horde.at(row);
    // A healer in the pack must not undo a boss fight.
    const bool spared =
        world.content->enemies[enemy.kind].boss && world.ability(source).delivery != Delivery::Direct;
    if (!spared)
        enemy.hp =
            std::min(enemy.max_hp, enemy.hp + rounded(effects.heal.at(1) +
                                                      effects.heal_share * static_cast<float>(enemy.max_hp)));
}

std::span<const Row> enemies_reached(World& world, const Source& source, Vec2 centre, float radius) {
    if (!world.can_hit(source)) return {};
    const std::span<const Row> rows =
        world.memory.grid.touching(world.horde.crowd, centre, radius, world.memory.struck);
    world.memory.hit_budget[source.owner] -= static_cast<int>(rows.size());
    return rows;
}

} // namespace throng
