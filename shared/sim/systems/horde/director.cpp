#include "shared/sim/systems/horde/director.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/horde/formations.hpp"
#include "shared/sim/systems/horde/statuses.hpp"
#include "shared/sim/systems/horde/tides.hpp"

namespace throng {
namespace {

constexpr float nearest_spawn = 110;
constexpr float farthest_spawn = 360;
constexpr float side_share = 0.7f;
constexpr float straggler_margin = 700;
constexpr int most_in_a_clump = 8;
constexpr float edge_margin = 30;
constexpr float marker_seconds = 1;
constexpr Tick ticks_between_tries = 20;
constexpr float course_seconds = 2.5f;

/// One that the danger level or a modifier adds, now and then; otherwise no_def.
DefIndex pick_added_kind(World& world) {
    const Content& content = *world.content;
    const auto pick_from = [&](const DifficultyDef& difficulty) {
        for (const DefIndex kind : difficulty.adds)
            if (const EnemyDef& enemy = content.enemies[kind];
                !enemy.boss && enemy.first_wave <= world.demand.wave &&
                world.spawn_random.chance(world.rules.director.added_enemy))
                return kind;
        return no_def;
    };
    DefIndex kind = pick_from(content.dangers[world.setup.danger]);
    for (std::size_t i = 0; kind == no_def && i < content.modifiers.size(); ++i)
        if (world.setup.modifiers >> i & 1) kind = pick_from(content.modifiers[i]);
    return kind;
}

DefIndex pick_kind(World& world) {
    const std::vector<EnemyDef>& kinds = world.content->enemies;
    const int wave = world.demand.wave;
    // A kind is common in the wave it enters, so that players learn it.
    const auto novelty = [&](const EnemyDef& kind) {
        return kind.boss || kind.first_wave > wave ? 0.f
               : kind.first_wave == wave           ? world.rules.director.new_enemy
                                                   : 1.f;
    };
    if (world.demand.raid != no_def && world.spawn_random.chance(world.rules.bastion.raid_share))
        return world.content->raids[world.demand.raid].enemy;
    if (const DefIndex added = pick_added_kind(world); added != no_def) return added;
    const std::vector<DefIndex>& roster = world.map().roster;
    if (!roster.empty())
        return roster[world.spawn_random.weighted(roster.size(),
                                                  [&](std::size_t i) { return novelty(kinds[roster[i]]); })];
    return static_cast<DefIndex>(world.spawn_random.weighted(
        kinds.size(), [&](std::size_t i) { return kinds[i].weight * novelty(kinds[i]); }));
}

std::optional<Row> spawn_one(World& world, Vec2 position) {
    Random& random = world.spawn_random;
    const DefIndex kind = pick_kind(world);
    const std::vector<EliteDef>& affixes = world.content->elites;
    const int affix = random.chance(world.demand.elite_share)
                          ? random.weighted(affixes.size(),
                                            [&](std::size_t i) {
                                                return affixes[i].first_wave <= world.demand.wave ? 1.f : 0.f;
                                            })
                          : -1;
    const std::optional<Row> row =
        spawn_enemy(world, kind, position, affix < 0 ? no_def : static_cast<DefIndex>(affix));
    const float marked = world.rules.quick_time.marked_chance + team_average(world, Stat::MarkedChance);
    if (row && world.time >= world.director.marks_rest_until && random.chance(marked * world.demand.rarity))
        world.horde.at(*row).status |= Marked;
    return row;
}

bool is_valid_spawn(const World& world, Vec2 point) {
    return inside(point, world.arena.half_size) && !in_any_view(world, point, nearest_spawn) &&
           world.arena.is_open(point, edge_margin);
}

int room_below(const World& world, float share) {
    int marching = world.horde.retinue.alive;
    for (const Formation& formation : world.horde.formations)
        marching += static_cast<int>(formation.members.size());
    return rounded(static_cast<float>(world.demand.most_alive) * share) -
           std::max(0, world.horde.crowd.threats() - marching);
}

/// Where everything is in view, a pack comes whole from one place on the edge, after a marker.
void mark_pack(World& world) {
    const std::optional<Vec2> place = spawn_point(world);
    if (!place) return;
    world.director.marked_packs.push_back(
        {*place, world.time + to_ticks(marker_seconds), rounded(world.demand.group_size)});
    world.emit({.type = EventType::PackComing, .position = *place});
}

void admit_packs(World& world) {
    std::vector<MarkedPack>& marked_packs = world.director.marked_packs;
    for (; !marked_packs.empty() && marked_packs.front().due <= world.time;
         marked_packs.erase(marked_packs.begin()))
        for (int left = std::min(marked_packs.front().enemies, room_below(world, 1)); left > 0; --left)
            spawn_one(world, marked_packs.front().position + world.spawn_random.in_disc(2 * edge_margin));
}

/// A point whose share of the way along the chosen side is `along`.
Vec2 beyond_side(Vec2 half_size, bool sideways, float sign, float beyond, float along) {
    return sideways ? Vec2(sign * (half_size.x + beyond), along * half_size.y)
                    : Vec2(along * half_size.x, sign * (half_size.y + beyond));
}

void send_group(World& world) {
    if (world.arena.is_one_screen()) return mark_pack(world);
    for (int left = std::min(rounded(world.demand.group_size),
                             room_below(world, world.rules.director.trickle_limit));
         left > 0; left -= most_in_a_clump) {
        const std::optional<Vec2> centre = spawn_point(world);
        if (!centre) continue;
        for (int i = 0; i < std::min(left, most_in_a_clump); ++i) {
            const Vec2 place = *centre + world.spawn_random.in_disc(90);
            spawn_one(world, is_valid_spawn(world, place) ? place : *centre);
        }
    }
}

void pour_surge(World& world, float enemies) {
    Director& director = world.director;
    for (director.surge_owed += enemies; director.surge_owed >= 1; --director.surge_owed) {
        const std::optional<Vec2> place =
            room_below(world, 1) > 0 ? spawn_point(world, director.surge_side) : std::nullopt;
        const std::optional<Row> row = place ? spawn_one(world, *place) : std::nullopt;
        // It runs until it is well in view.
        if (row && !world.arena.is_one_screen())
            start_lunge(world, *row,
                        {static_cast<float>(-director.surge_side) * world.rules.director.surge_speed, 0}, 0,
                        world.rules.director.surge_seconds);
    }
}

void mark_surge_side(World& world) {
    const Player* player = random_standing(world, world.spawn_random);
    const float side = world.spawn_random.sign();
    const bool has_room =
        !player || world.arena.is_one_screen() ||
        std::abs(player->position().x + side * (view_half_size.x + farthest_spawn)) < world.arena.half_size.x;
    world.director.surge_side = static_cast<int>(has_room ? side : -side);
}

void send_formations(World& world) {
    Director& director = world.director;
    const float team = 1 + world.rules.team.formation_step * static_cast<float>(team_size(world) - 1);
    director.formations_owed =
        std::min(1.f, director.formations_owed + world.rules.director.formations_per_second *
                                                     world.difficulty.formations * team * tick_seconds);
    // One that sets out late in a stage would never arrive.
    const bool too_late = world.run.phase_ends != 0 && world.run.phase_ends - world.time < to_ticks(9);
    if (director.formations_owed < 1 || too_late || world.time % ticks_between_tries != 0) return;
    const Player* target = random_standing(world, world.spawn_random);
    if (!target) return;
    const std::vector<FormationDef>& defs = world.content->formations;
    const int wave = world.demand.wave;
    const int def = world.spawn_random.weighted(defs.size(), [&](std::size_t i) {
        return defs[i].first_wave > wave    ? 0.f
               : defs[i].first_wave == wave ? world.rules.director.new_formation
                                            : 1.f;
    });
    if (def >= 0 && start_formation(world, static_cast<DefIndex>(def), target->position()))
        director.formations_owed = 0;
}

void place_hazards(World& world) {
    Random& random = world.spawn_random;
    for (const DefIndex def : world.map().hazards) {
        const HazardDef& hazard = world.content->hazards[def];
        const AbilityDef& ability = world.content->abilities[hazard.ability];
        const Tick period = std::max(1, to_ticks(ability.cooldown.at(1)));
        if (hazard.first_wave > world.demand.wave ||
            (world.time - world.run.phase_started) % period != period / 4)
            continue;
        for (const Player& player : world.players) {
            if (!player.standing()) continue;
            const Vec2 direction = random.direction();
            const Vec2 place = world.arena.confined(player.position() + direction * random.between(220, 520),
                                                    std::min(ability.size.at(1), 60.f));
            world.add_zone(place, random.direction() * ability.speed.at(1),
                           zone_of_area(world, hazard.ability, neutral_side));
        }
    }
}

/// Enemies left far behind come round again, so that running in a line does not empty the screen.
void recall_stragglers(World& world) {
    Crowd& crowd = world.horde.crowd;
    if (!is_steering_tick(world.tick)) return;
    for (Row left = (crowd.rows() / ticks_per_second + 1) * ticks_between_steerings;
         left > 0 && crowd.count() > 0; --left) {
        const std::uint32_t slot = world.director.straggler_cursor++ % crowd.slots.size();
        if (!crowd.slots.in_use(slot)) continue;
        const Row row = crowd.slots.rows[slot];
        if (in_any_view(world, crowd.position(row),
                        crowd.is_chaff(row) ? chaff_straggler_margin(world) : straggler_margin) ||
            (world.horde.enemies[slot].status & InFormation) || world.horde.enemies[slot].stays)
            continue;
        if (crowd.is_chaff(row)) {
            dismiss(world, row);
        } else if (const std::optional<Vec2> place = spawn_point(world)) {
            crowd.x[row] = place->x;
            crowd.y[row] = place->y;
        }
    }
}

void follow_courses(World& world) {
    for (const Player& player : world.players) {
        Vec2& course = world.director.courses[world.seat_of(player)];
        course += (direction_of(player.velocity, {}) - course) * (tick_seconds / course_seconds);
        // Decaying for ever, it would become a subnormal number, which is slow.
        if (within(course, {}, 1e-3f)) course = {};
    }
}

/// Curses and the bell. The larger horde pays no more in all, since they have their own rewards.
void swell_demand(World& world) {
    const float crowd =
        (1 + team_average(world, Stat::HordeSize)) * (world.run.bell_left > 0 ? world.rules.bell.crowd : 1);
    Demand& demand = world.demand;
    demand.speed *= 1 + team_average(world, Stat::HordeSpeed);
    if (crowd == 1) return;
    demand.group_size *= crowd;
    demand.most_alive = rounded(std::min<float>(static_cast<float>(demand.most_alive) * crowd, max_enemies));
    demand.chaff *= crowd;
    demand.xp_scale /= crowd;
    demand.gold_per_kill /= crowd;
}

} // namespace

std::optional<Vec2> spawn_point(World& world, int side) {
    Random& random = world.spawn_random;
    for (int attempt = 0; attempt < 12; ++attempt) {
        const Player* player = random_standing(world, random);
        if (!player) break;
        const bool sideways = side != 0 || random.chance(side_share);
        const float sign = side != 0 ? static_cast<float>(side) : random.sign();
        const float beyond = random.between(nearest_spawn + 1, farthest_spawn);
        const float along = random.between(-1, 1);
        if (world.arena.is_one_screen()) {
            const Vec2 place = beyond_side(world.arena.half_size, sideways, sign, edge_margin, along);
            if (world.arena.is_open(place, edge_margin)) return place;
            continue;
        }
        const Vec2 course = world.director.courses[world.seat_of(*player)];
        const bool is_ambush =
            side == 0 && random.chance(world.rules.director.ambush_share * length_squared(course));
        const Vec2 offset = is_ambush ? to_edge(course, view_half_size + beyond)
                                      : beyond_side(view_half_size, sideways, sign, beyond, along);
        if (is_valid_spawn(world, player->position() + offset)) return player->position() + offset;
    }
    return {};
}

std::optional<Row> spawn_off_screen(World& world, DefIndex kind) {
    const std::optional<Vec2> place = spawn_point(world);
    return place ? spawn_enemy(world, kind, *place) : std::nullopt;
}

void direct(World& world, int beat) {
    Director& director = world.director;
    swell_demand(world);
    follow_courses(world);
    const bool surging = is_surge_beat(beat);
    if (std::exchange(director.beat, beat) != beat) {
        // The side is marked a beat ahead, which is the players' warning.
        if (is_surge_beat(beat + 1) || (surging && director.surge_side == 0))
            mark_surge_side(world);
        else if (!surging)
            director.surge_side = 0;
    }

    const float groups = tick_seconds / world.demand.group_seconds / mean_rhythm;
    const auto rhythm = static_cast<float>(beat_rhythm(beat));
    director.groups_owed += groups * (surging ? world.rules.director.trickle_in_surge : rhythm);
    for (; director.groups_owed >= 1; --director.groups_owed) send_group(world);
    if (surging)
        pour_surge(world,
                   groups * (rhythm - world.rules.director.trickle_in_surge) * world.demand.group_size);

    const bool has_room_out_of_sight = !world.arena.is_one_screen();
    raise_tide(world);
    admit_packs(world);
    if (has_room_out_of_sight) send_formations(world);
    place_hazards(world);
    if (has_room_out_of_sight) recall_stragglers(world);
}

void rest_director(World& world) {
    // Two groups and a tide are owed at the next start, so that a stage never opens on an empty floor.
    world.director = {
        .groups_owed = 2, .formations_owed = world.director.formations_owed, .chaff_owed = max_enemies};
}

} // namespace throng
