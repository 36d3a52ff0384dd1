#include "shared/sim/systems/horde/ways.hpp"

#include "shared/base/prefetch.hpp"

namespace throng {
namespace {

constexpr Tick ticks_between_spreads = 16 * ticks_between_steerings;
/// Past the furthest that anything appears from a player.
constexpr float least_reach = 1700;
constexpr float covered_margin = 200;
constexpr std::size_t most_decoys = 4;

std::optional<Vec2> goal_of(const World& world, Seat seat) {
    if (world.descriptor->objective) return seat == 0 ? world.descriptor->objective : std::nullopt;
    return world.players[seat].standing() ? std::optional(world.players[seat].position()) : std::nullopt;
}

void move_goals(World& world) {
    FlowGoals& goals = world.horde.flow_goals;
    for (Seat seat = 0; seat < max_players; ++seat) {
        const std::optional<Vec2> goal = goal_of(world, seat);
        if (!goal)
            goals[seat] = 0;
        else if (goals[seat] == 0 || world.tick % ticks_between_spreads == 0)
            goals[seat] = 1 + world.arena.terrain->nearest_open_cell(*goal);
    }
}

/// The field follows from the goals alone, so a run that is loaded gets the same one.
void spread_field(World& world) {
    const Terrain& terrain = *world.arena.terrain;
    std::array<int, max_players> cells{};
    std::array<Vec2, max_players> places{};
    std::size_t count = 0;
    for (Seat seat = 0; seat < max_players; ++seat) {
        cells[seat] = world.horde.flow_goals[seat] - 1;
        if (cells[seat] >= 0) places[count++] = terrain.paths().centre_of(cells[seat]);
    }
    world.memory.flow.spread(terrain, cells, least_reach, std::span(places).first(count),
                             view_half_size + covered_margin);
    world.memory.flow_goals = world.horde.flow_goals;
}

void lead(World& world, float* way_x, float* way_y) {
    const Terrain& terrain = *world.arena.terrain;
    const Lattice paths = terrain.paths();
    const Crowd& crowd = world.horde.crowd;
    std::array<Vec2, max_players + 1> goals{};
    for (Seat seat = 0; seat < max_players; ++seat) goals[seat + 1] = goal_of(world, seat).value_or(Vec2{});
    std::vector<std::uint32_t>& cells = world.memory.path_cells;
    if (cells.size() < crowd.rows()) cells.resize(crowd.rows());
    for (Row row = 0, rows = crowd.rows(); row < rows; ++row) {
        const int cell = paths.cell_of(crowd.position(row));
        cells[row] = cell;
        prefetch(&world.memory.flow.at(cell));
    }
    for (Row row = 0, rows = crowd.rows(); row < rows; ++row) {
        const Vec2 position = crowd.position(row);
        const FlowField::Way* way = &world.memory.flow.at(static_cast<int>(cells[row]));
        if (way->goal == 0)
            if (const int cell = terrain.open_cell_by(position); cell >= 0) way = &world.memory.flow.at(cell);
        // By weights, since a branch here would be a toss-up.
        const auto is_led = static_cast<float>(int{way->goal != 0} & int{!crowd.flies(row)});
        const auto is_straight = static_cast<float>(way->is_straight);
        const Vec2 led = ((goals[way->goal] - position) * is_straight +
                          way->heading() * (way->steps * paths.pitch * (1 - is_straight))) *
                         is_led;
        way_x[row] = led.x;
        way_y[row] = led.y;
    }
}

/// Brings the flow field up to date, and returns what leads bodies along it. Empty with no obstacles.
CrowdGrid::Guide guide_for_horde(World& world) {
    if (world.arena.obstacles.empty()) return {};
    move_goals(world);
    if (world.horde.crowd.count() == 0) return {};
    if (world.memory.flow_goals != world.horde.flow_goals) spread_field(world);
    return [&world](float* way_x, float* way_y) { lead(world, way_x, way_y); };
}

} // namespace

void move_horde(World& world) {
    world.memory.grid.move(world.horde.crowd);
    if (!is_steering_tick(world.tick)) return;
    std::array<Lure, max_players + 1 + most_decoys> lures{};
    std::size_t count = 0;
    const std::optional<Vec2> objective = world.descriptor->objective;
    if (objective) lures[count++] = {objective->x, objective->y, 0};
    for (const Player& player : world.players)
        if (player.standing() && (!objective || player.taunting_until > world.time))
            lures[count++] = {player.position().x, player.position().y,
                              player.taunting_until > world.time ? world.rules.combat.taunt_radius : 0};
    for (const Player& player : world.players)
        if (player.present && player.has_lure)
            lures[count++] = {player.position().x, player.position().y, world.rules.revive.lure_radius};
    const Pool<Zone>& zones = world.zones;
    for (std::size_t row = 0; row < zones.rows() && count < lures.size(); ++row)
        if (const AbilityDef& ability = world.ability(zones.details[row].source);
            ability.delivery == Delivery::Summon && ability.effects.taunt > 0 && zones.alive(row) &&
            zones.details[row].source.by_player())
            lures[count++] = {zones.positions[row].x, zones.positions[row].y,
                              world.rules.combat.taunt_radius};
    world.memory.grid.steer(world.horde.crowd, std::span(lures).first(count), world.time,
                            guide_for_horde(world));
}

} // namespace throng
