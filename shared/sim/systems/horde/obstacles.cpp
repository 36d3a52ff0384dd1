#include "shared/sim/systems/horde/obstacles.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/systems/horde/enemies.hpp"

namespace throng {
namespace {

constexpr float fastest_exit_from_obstacle = 700;
/// Larger bodies overhang a wall, or they would not fit through a door.
constexpr float widest_walker = 24;
constexpr float watched_margin = 26;

/// Takes out of a velocity as much as would carry a body over a gap within `seconds`.
Vec2 held_back(Vec2 velocity, Vec2 outward, float gap, float seconds) {
    const float least_outward = std::min(-gap / seconds, fastest_exit_from_obstacle);
    return velocity + outward * std::max(0.f, least_outward - dot(velocity, outward));
}

bool is_deep(const World& world, const Obstacle& obstacle) {
    return obstacle.terrain != no_def && world.content->terrain[obstacle.terrain].deep;
}

bool is_over_the_edge(const World& world, Vec2 position) {
    bool is_over = false;
    world.arena.terrain->for_obstacles_near(position, [&](const Obstacle& obstacle) {
        is_over |= is_deep(world, obstacle) && obstacle.gap_to(position) < 0;
    });
    return is_over;
}

void meet_obstacles(World& world, Row row, Terrain::Spot spot) {
    const Crowd& crowd = world.horde.crowd;
    const Terrain& terrain = *world.arena.terrain;
    const Vec2 position = crowd.position(row);
    if (crowd.grip[row] == 0 && (world.horde.at(row).status & InFormation)) {
        // It leaves a gap in the obstacle's lee, so that no obstacle can bar the way out of a formation.
        if (terrain.clearance_at(position + crowd.velocity(row) * steering_seconds) < crowd.radius[row])
            dismiss(world, row);
        return;
    }
    const bool is_chaff = crowd.is_chaff(row);
    const bool is_boss =
        crowd.radius[row] > widest_walker && world.content->enemies[world.horde.at(row).kind].boss;
    if (spot.clearance == 0 && !is_boss && is_over_the_edge(world, position))
        return pay_for_death(world, row, is_chaff ? neutral_side : world.horde.at(row).last_hitter);
    const bool is_thrown = crowd.grip[row] > 0 && crowd.grip[row] < steering_grip;
    keep_off_obstacles(world, row,
                       is_boss || !(is_chaff || is_thrown || terrain.floor_of(spot).footing.drift != Vec2{}));
}

} // namespace

void keep_out_of(World& world, const Obstacle& obstacle) {
    Crowd& crowd = world.horde.crowd;
    const float reach = length(obstacle.arm) + obstacle.radius + watched_margin;
    for (const Row row : world.memory.grid.touching(crowd, obstacle.centre, reach, world.memory.struck)) {
        const float gap = obstacle.gap_to(crowd.position(row)) - crowd.radius[row];
        if (gap > watched_margin || !crowd.alive(row) || crowd.flies(row)) continue;
        if (crowd.grip[row] > 0 || !(world.horde.at(row).status & InFormation))
            crowd.set_velocity(row, held_back(crowd.velocity(row),
                                              direction_of(obstacle.offset_of(crowd.position(row))), gap,
                                              2 * tick_seconds));
        else if (gap < 0)
            dismiss(world, row);
    }
}

void keep_off_obstacles(World& world, Row row, bool is_sure_footed) {
    Crowd& crowd = world.horde.crowd;
    if (!world.arena.terrain || crowd.flies(row)) return;
    const Vec2 position = crowd.position(row);
    const float radius = std::min(crowd.radius[row], widest_walker);
    Vec2 velocity = crowd.velocity(row);
    const float reach = radius + (std::abs(velocity.x) + std::abs(velocity.y)) * steering_seconds;
    if (world.arena.terrain->spot_at(position).clearance > reach) return;
    // Sliding along one obstacle may lead into the next, and in a sharp corner into both again.
    constexpr int rounds = 3;
    int met = 2;
    for (int round = 0; round < rounds && met > 0; ++round) {
        const Vec2 before = velocity;
        int near = 0;
        world.arena.terrain->for_obstacles_near(position, [&](const Obstacle& obstacle) {
            if (!inside(position - obstacle.centre, obstacle.extent() + reach) ||
                (!is_sure_footed && is_deep(world, obstacle)))
                return;
            const Vec2 offset = obstacle.offset_of(position);
            velocity = held_back(velocity, direction_of(offset), length(offset) - obstacle.radius - radius,
                                 steering_seconds);
            ++near;
        });
        met = near > 1 && !within(velocity, before, 10) ? near : 0;
    }
    crowd.set_velocity(row, met > 0 ? limited(velocity, crowd.radius[row] / steering_seconds / 2) : velocity);
}

void keep_horde_off_obstacles(World& world) {
    if (world.arena.obstacles.empty() || !is_steering_tick(world.tick)) return;
    const Crowd& crowd = world.horde.crowd;
    const Terrain& terrain = *world.arena.terrain;
    const auto is_near = [&](Row row, Terrain::Spot spot) {
        const float stride = (std::abs(crowd.vx[row]) + std::abs(crowd.vy[row])) * steering_seconds;
        return spot.clearance <= crowd.radius[row] + stride;
    };
    for (const Row row : rows_by_spot(world, is_near))
        if (crowd.alive(row) && !crowd.flies(row))
            meet_obstacles(world, row, terrain.spot_at(crowd.position(row)));
}

} // namespace throng
