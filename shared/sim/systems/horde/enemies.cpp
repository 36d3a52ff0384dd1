#include "shared/sim/systems/horde/enemies.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/counts.hpp"
#include "shared/sim/state/perks.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/common/sparks.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/quick_time.hpp"
#include "shared/sim/systems/horde/statuses.hpp"
#include "shared/sim/systems/players/contributions.hpp"
#include "shared/sim/systems/players/pickups.hpp"

namespace throng {
namespace {

constexpr float most_damage = 1e8f;
constexpr float most_hp = 1e9f;
constexpr float fastest_enemy = 600;

/// Calls `visit(index, ability)`.
template <class Visit>
void for_each_ability(const Content& content, const Enemy& enemy, Visit visit) {
    for (const DefIndex ability : content.enemies[enemy.kind].abilities)
        visit(ability, content.abilities[ability]);
    if (enemy.elite == no_def) return;
    for (const DefIndex ability : content.elites[enemy.elite].abilities)
        visit(ability, content.abilities[ability]);
}

void drop_loot(World& world, Vec2 position, float worth, float luck) {
    RunState& run = world.run;
    run.gold_owed += world.demand.gold_per_kill * worth;
    // Later waves drop richer coins rather than a carpet of small ones.
    if (const int coin = static_cast<int>(run.gold_owed); coin > world.demand.wave / 6) {
        drop_pickup(world, PickupKind::Gold, coin, position);
        run.gold_owed -= static_cast<float>(coin);
    }
    if (world.combat_random.chance(world.rules.pickups.orb_chance * world.demand.rarity * (1 + luck)))
        drop_pickup(world, PickupKind::Health, rounded(world.rules.pickups.orb_heal), position);
}

void enter_phases(World& world, Row row) {
    Enemy& enemy = world.horde.at(row);
    const std::vector<BossPhase>& phases = world.content->enemies[enemy.kind].phases;
    for (; std::cmp_less_equal(enemy.phase, phases.size()); ++enemy.phase) {
        const BossPhase& next = phases[enemy.phase - 1];
        if (static_cast<float>(enemy.hp) >= next.below * static_cast<float>(enemy.max_hp)) return;
        enemy.speed *= next.speed / (enemy.phase > 1 ? phases[enemy.phase - 2].speed : 1);
        note_status_change(world, row);
        world.emit({.type = EventType::BossPhase,
                    .subject = enemy.kind,
                    .position = world.horde.crowd.position(row),
                    .value = enemy.phase + 1});
    }
}

/// An ability with the trigger `lethal` leaves it 1 HP, as often as its `uses`, or once.
bool cheats_death(World& world, Row row) {
    Enemy& enemy = world.horde.at(row);
    int lives = 0;
    for_each_ability(*world.content, enemy, [&](DefIndex index, const AbilityDef& ability) {
        if (ability.trigger != Trigger::Lethal || enemy.hp > 0) return;
        lives = std::min(lives + std::max(ability.uses, 1), 255);
        const Cast cast = cast_by(world, row, index);
        if (enemy.lives_lost >= lives || !passes_chance(world, cast.source)) return;
        ++enemy.lives_lost;
        enemy.hp = 1;
        world.casts.push_back(cast);
    });
    return enemy.hp > 0;
}

/// After it has lost HP.
bool survives(World& world, Row row) {
    Enemy& enemy = world.horde.at(row);
    if (enemy.hp <= 0 && !cheats_death(world, row)) return false;
    // Kept until the next steering has heard it.
    if (world.time - enemy.hurt_at > ticks_between_steerings) enemy.hurt_at = world.time;
    enter_phases(world, row);
    return true;
}

/// Returns the HP that it had to lose.
int take_hp(World& world, const Source& source, Row row, int damage, Victims victims) {
    Enemy& enemy = world.horde.at(row);
    const int taken = std::min(damage, enemy.hp);
    enemy.hp -= damage;
    enemy.last_hitter = source.owner;
    if (source.by_player()) {
        enemy.hitters |= 1U << source.owner;
        credit_damage(world, source, taken);
    }
    if (survives(world, row)) return taken;
    fire_attack_trigger(world, source, Trigger::Kill,
                        {world.horde.crowd.position(row), world.horde.crowd.handle_of(row), victims});
    // A poison that a reaction gave goes on as weak as that was, whatever struck last, so that every plague
    // ends.
    const bool is_second_hand = (enemy.status & Poisoned) && world.ability(enemy.poisoner).reaction != no_def;
    start_reactions(world, is_second_hand ? enemy.poisoner : source, row, bit_of(Reagent::Death));
    slay(world, row, source.owner);
    return taken;
}

} // namespace

std::optional<Row> spawn_enemy(World& world, DefIndex kind, Vec2 position, DefIndex elite) {
    Horde& horde = world.horde;
    // Only a benchmark, with no network to fit, can ask for more than the usual limit.
    if (horde.crowd.count() >= std::max(max_enemies, world.demand.most_alive)) return {};
    const Content& content = *world.content;
    const EnemyDef& def = content.enemies[kind];
    static const EliteDef ordinary;
    const EliteDef& affix = elite == no_def ? ordinary : content.elites[elite];
    const Demand& demand = world.demand;

    const float team_step = def.boss ? world.rules.team.boss_hp_step : demand.hp_per_teammate;
    const float team = 1 + team_step * static_cast<float>(std::max(0, team_size(world) - 1));
    Enemy enemy{.kind = kind, .elite = elite};
    enemy.hp = enemy.max_hp =
        std::max(1, rounded(std::min(def.hp.at(demand.wave) * affix.hp * demand.hp * team, most_hp)));
    enemy.speed =
        std::min(def.speed.at(demand.wave) * affix.speed * (def.chaff ? 1 : demand.speed), fastest_enemy);
    if (def.chaff) enemy.hp = enemy.max_hp = 1;
    if (demand.speed_spread > 0 && !def.chaff)
        enemy.speed *= 1 + world.spawn_random.between(-1, 1) * demand.speed_spread;
    const float radius = def.radius * (def.chaff ? demand.chaff_size() : affix.size);
    if (!def.flying && !world.arena.is_open(position, def.chaff ? 0 : player_body_radius))
        position = world.arena.confined(position, 2 * player_body_radius);

    const Handle handle = horde.crowd.add(
        {position, radius, enemy.speed, def.chaff ? 0 : std::max(def.standoff, radius), def.flying});
    horde.enemies.resize(horde.crowd.slots.size());
    horde.enemies[handle.slot] = enemy;
    for_each_ability(content, enemy, [&](DefIndex index, const AbilityDef& ability) {
        if (def.chaff || ability.trigger == Trigger::Expiry || ability.trigger == Trigger::Lethal) return;
        const float wait = ability.trigger == Trigger::Cooldown
                               ? ability.cooldown.at(1) * world.spawn_random.between(0.3f, 1)
                               : 0;
        horde.moves.push_back({handle, index, world.time + to_ticks(wait)});
    });
    if (def.boss) {
        horde.boss = handle;
        if (const Player* nearest = nearest_standing(world, position))
            horde.boss_heading = angle_of(nearest->position() - position);
        world.emit({.type = EventType::BossEntered, .subject = kind, .position = position});
    }
    return horde.crowd.row_of(handle);
}

Handle spawn_marcher(World& world, DefIndex kind, Vec2 place) {
    const std::optional<Row> row = spawn_enemy(world, kind, place);
    if (!row) return {};
    world.horde.at(*row).status |= InFormation;
    world.horde.crowd.grip[*row] = 0;
    return world.horde.crowd.handle_of(*row);
}

void summon_enemy(World& world, DefIndex kind, Vec2 position) {
    if (world.horde.crowd.threats() - world.horde.retinue.alive < world.demand.most_alive * 3 / 2 + 100)
        spawn_enemy(world, kind, position);
}

void slay(World& world, Row row, Seat killer) {
    for_each_ability(*world.content, world.horde.at(row), [&](DefIndex index, const AbilityDef& ability) {
        if (ability.trigger != Trigger::Expiry) return;
        if (const Cast cast = cast_by(world, row, index); passes_chance(world, cast.source))
            world.casts.push_back(cast);
    });
    pay_for_death(world, row, killer);
}

void crush(World& world, Row row, Seat killer) {
    const Vec2 position = world.horde.crowd.position(row);
    world.horde.crowd.remove(row);
    ++world.run.kills;
    if (killer < max_players) ++world.players[killer].tally.chaff;
    // Killing all that can come pays a set share, however much that is.
    const Demand& demand = world.demand;
    const ChaffRules& rules = world.rules.chaff;
    float& xp = world.director.chaff_xp;
    if (demand.chaff >= 1)
        xp += rules.xp_share * demand.enemies_per_second() * demand.xp_scale * rules.refill_seconds /
              demand.chaff;
    if (xp >= 1) world.mode->reward_kill(world, {}, position, std::exchange(xp, 0));
}

void pay_for_death(World& world, Row row, Seat killer) {
    if (world.horde.crowd.is_chaff(row)) return crush(world, row, killer);
    Enemy& enemy = world.horde.at(row);
    const EnemyDef& def = world.content->enemies[enemy.kind];
    const Vec2 position = world.horde.crowd.position(row);
    enemy.hp = std::min(enemy.hp, 0);
    enemy.last_hitter = killer;
    world.horde.crowd.remove(row);

    ++world.run.kills;
    Player* player = killer < max_players ? &world.players[killer] : nullptr;
    if (player) ++player->tally.kills;
    if (player && enemy.elite != no_def) ++player->tally.elites;
    if (def.boss)
        for (Player& member : world.players) ++member.tally.bosses;
    if (player && (enemy.status & Marked)) offer_quick_time(world, *player);
    if (def.boss) world.emit({.type = EventType::BossDefeated, .subject = enemy.kind, .position = position});
    const float worth = def.xp * (enemy.elite == no_def ? 1 : world.rules.combat.elite_reward);
    world.mode->reward_kill(world, enemy, position, worth * world.demand.xp_scale);
    drop_loot(world, position, def.boss ? worth : std::min(def.xp, 1.f),
              player ? player->stats[Stat::Luck] : 0);
}

void dismiss(World& world, Row row) {
    world.horde.at(row).hp = 0;
    world.horde.at(row).last_hitter = hostile_side;
    world.horde.crowd.remove(row);
}

void dismiss(World& world, Handle enemy) {
    if (world.horde.holds(enemy)) dismiss(world, world.horde.crowd.row_of(enemy));
}

void clear_field(World& world) {
    for (Row row = 0; row < world.horde.crowd.rows(); ++row)
        if (world.horde.crowd.alive(row)) dismiss(world, row);
    world.horde.formations.clear();
    world.horde.sparks.clear();
    world.shots.clear();
    world.zones.clear();
    world.casts.clear();
}

void wound(World& world, const Source& source, Row row, float damage, Victims victims) {
    assert(world.horde.crowd.alive(row));
    const Enemy& enemy = world.horde.at(row);
    if (enemy.exposure.until > world.time) damage *= 1 + enemy.exposure.strength;
    if (world.content->enemies[enemy.kind].weak_to & enemy.reagents())
        damage *= 1 + world.rules.reactions.weakness;
    damage *= 1 - enemy.ward.at(world.time);
    if (const Retinue& retinue = world.horde.retinue;
        retinue.alive > 0 && world.horde.crowd.handle_of(row) == retinue.leader)
        if (const RetinueDef& def = world.content->enemies[enemy.kind].retinue; def.count > 0)
            damage *= 1 - def.armour * static_cast<float>(retinue.alive) / static_cast<float>(def.count);
    const float edge = source.by_player() ? edge_against(world.players[source.owner], victims) : 1;
    const int taken =
        take_hp(world, source, row, std::max(1, rounded(std::min(damage * edge, most_damage))), victims);
    if (edge > 1) world.players[source.owner].damage_from_edges += static_cast<float>(taken) * (1 - 1 / edge);
}

void execute(World& world, const Source& source, Row row, Victims victims) {
    take_hp(world, source, row, world.horde.at(row).hp, victims);
}

void bleed(World& world, Row row, float share, Seat cause) {
    Enemy& enemy = world.horde.at(row);
    enemy.hp -= std::max(1, rounded(std::min(share, 1.f) * static_cast<float>(enemy.max_hp)));
    enemy.last_hitter = cause;
    if (!survives(world, row)) slay(world, row, cause);
}

Cast cast_by(World& world, Row row, DefIndex ability) {
    const Enemy& enemy = world.horde.at(row);
    const Vec2 position = world.horde.crowd.position(row);
    const Counter& counter = world.content->abilities[ability].counter;
    const float count = counter.most == 0 ? 0
                        : counter.what == Counted::MissingHealth
                            ? 100 * (1 - static_cast<float>(std::max(enemy.hp, 0)) /
                                             static_cast<float>(std::max(enemy.max_hp, 1)))
                        : counter.what == Counted::EnemiesNear ? enemies_near(world, position)
                                                               : 0;
    return {.source = {.ability = ability,
                       .root = ability,
                       .owner = hostile_side,
                       .steps = static_cast<std::uint8_t>(steps_for(counter, count))},
            .origin = position,
            .subject = world.horde.crowd.handle_of(row),
            .subject_kind = enemy.kind};
}

} // namespace throng
