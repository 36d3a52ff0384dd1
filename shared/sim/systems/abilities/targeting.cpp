#include "shared/sim/systems/abilities/targeting.hpp"

#include "shared/sim/state/team.hpp"

namespace throng {
namespace {

constexpr int packs_sampled = 10;
constexpr float pack_radius = 100;
constexpr float chaff_in_a_pack = 0.03f;

/// Moves the first `count` candidates that are not chaff to the front, and returns how many those are.
std::size_t put_threats_first(World& world, std::size_t count) {
    const Crowd& crowd = world.horde.crowd;
    if (crowd.chaff == 0) return count;
    std::vector<Row>& rows = world.memory.candidates;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i)
        if (!crowd.is_chaff(rows[i])) rows[kept++] = rows[i];
    return kept;
}

template <class Score>
std::optional<Row> best_of(const Crowd& crowd, std::span<const Row> rows, const RecentHits& except,
                           Score score) {
    std::optional<Row> best;
    float best_score = 0;
    for (const Row row : rows) {
        if (!crowd.alive(row)) continue;
        if (const float value = score(row);
            (!best || value > best_score) && !except.contains(crowd.slot_of[row])) {
            best = row;
            best_score = value;
        }
    }
    return best;
}

std::optional<Row> pick_enemy(World& world, const AbilityDef& ability, Vec2 origin,
                              const RecentHits& except) {
    if (ability.target == Targeting::Nearest) return nearest_enemy(world, origin, ability.range, except);
    const Crowd& crowd = world.horde.crowd;
    const CrowdGrid& grid = world.memory.grid;
    std::span<const Row> rows = grid.touching(crowd, origin, ability.range, world.memory.candidates);
    if (rows.empty()) return {};
    if (const std::size_t threats = put_threats_first(world, rows.size()); threats > 0)
        rows = rows.first(threats);
    if (ability.target == Targeting::Toughest)
        return best_of(crowd, rows, except,
                       [&](Row row) { return static_cast<float>(world.horde.at(row).hp); });

    std::array<Row, packs_sampled> sample{};
    for (Row& row : sample) row = rows[world.combat_random.below(rows.size())];
    return best_of(crowd, sample, except, [&](Row row) {
        if (ability.target == Targeting::Random) return 0.f;
        // A boss is worth a pack, or area weapons would never touch it.
        const float weight = crowd.handle_of(row) == world.horde.boss ? 8 : 0;
        const std::size_t pack =
            grid.touching(crowd, crowd.position(row), pack_radius, world.memory.candidates).size();
        return weight + mix(static_cast<float>(put_threats_first(world, pack)), static_cast<float>(pack),
                            chaff_in_a_pack);
    });
}

Aim aim_at(const World& world, const Player& player) {
    return {.point = player.position(), .velocity = player.velocity, .player = world.seat_of(player)};
}

Aim aim_at(const Crowd& crowd, Row row) {
    return {crowd.position(row), crowd.velocity(row), row};
}

const Player& weakest_ally(const World& world, const Player& caster, float range) {
    const Player* weakest = &caster;
    for (const Player& player : world.players)
        if (player.standing() && within(player.position(), caster.position(), range) &&
            player.health_share() < weakest->health_share())
            weakest = &player;
    return *weakest;
}

Aim aim_here(const World& world, const Cast& cast) {
    const Crowd& crowd = world.horde.crowd;
    return world.horde.holds(cast.subject) ? aim_at(crowd, crowd.row_of(cast.subject)) : Aim{cast.origin};
}

std::optional<Aim> aim_as_enemy(World& world, const Cast& cast, const AbilityDef& ability) {
    if (const Horde& horde = world.horde; ability.target == Targeting::Ally && horde.holds(horde.boss)) {
        const Aim boss = aim_at(horde.crowd, horde.crowd.row_of(horde.boss));
        return within(boss.point, cast.origin, ability.range) ? std::optional(boss) : std::nullopt;
    }
    if (ability.target >= Targeting::Self) return aim_here(world, cast);
    const Player* victim = ability.target == Targeting::Random ? random_standing(world, world.combat_random)
                                                               : nearest_standing(world, cast.origin);
    if (!victim || !within(victim->position(), cast.origin, ability.range)) return {};
    return aim_at(world, *victim);
}

std::optional<Row> nearest_of(World& world, Vec2 point, float range, const RecentHits& except,
                              bool with_chaff) {
    const Crowd& crowd = world.horde.crowd;
    // Widening circles find a near enemy without looking at the thousands behind it.
    for (float reach = std::min(range, 40.f);; reach = std::min(range, reach * 2.5f)) {
        std::span<const Row> rows = world.memory.grid.touching(crowd, point, reach, world.memory.candidates);
        if (!with_chaff) rows = rows.first(put_threats_first(world, rows.size()));
        const auto found = best_of(crowd, rows, except, [&](Row row) {
            return crowd.radius[row] - distance(crowd.position(row), point);
        });
        if (found || reach >= range) return found;
    }
}

} // namespace

std::optional<Row> nearest_threat(World& world, Vec2 point, float range, const RecentHits& except) {
    return nearest_of(world, point, range, except, false);
}

std::optional<Row> nearest_enemy(World& world, Vec2 point, float range, const RecentHits& except) {
    const std::optional<Row> threat = nearest_threat(world, point, range, except);
    return threat || world.horde.crowd.chaff == 0 ? threat : nearest_of(world, point, range, except, true);
}

std::optional<Aim> take_aim(World& world, const Cast& cast, const RecentHits& except) {
    const AbilityDef& ability = world.ability(cast.source);
    if (!cast.source.by_player()) return aim_as_enemy(world, cast, ability);

    const Player& caster = world.players[cast.source.owner];
    switch (ability.target) {
    case Targeting::Here: return aim_here(world, cast);
    case Targeting::Self: return cast.is_carried ? Aim{cast.origin} : aim_at(world, caster);
    case Targeting::Ally: return aim_at(world, weakest_ally(world, caster, ability.range));
    case Targeting::Facing:
        return Aim{cast.origin + caster.motion.facing() * cast.source.value(ability.size)};
    case Targeting::Behind:
        return Aim{cast.origin - caster.motion.facing() * cast.source.value(ability.size)};
    default:
        if (const auto row = pick_enemy(world, ability, cast.origin, except))
            return aim_at(world.horde.crowd, *row);
        return {};
    }
}

} // namespace throng
