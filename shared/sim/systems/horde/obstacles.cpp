#include "shared/sim/systems/horde/obstacles.hpp"

#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/horde/enemies.hpp"

namespace throng {
namespace {

/// Enemies begin to turn this far from an edge, so that a crowd parts instead of piling up.
constexpr float turning_margin = 26;
constexpr float fastest_exit_from_obstacle = 700;
constexpr float watched_margin = 520;
/// At each steering. It is twice the lure's grip, and so wins against that.
constexpr float turning_grip = 0.63f;

void turn_aside(World& world, const Obstacle& obstacle, Row row) {
    Crowd& crowd = world.horde.crowd;
    const Vec2 position = crowd.position(row);
    const Vec2 offset = obstacle.offset_of(position);
    const float gap = length(offset) - obstacle.radius - crowd.radius[row];
    if (gap > turning_margin) return;
    if (crowd.grip[row] == 0 && (world.horde.at(row).status & InFormation)) {
        // It leaves a gap in the obstacle's lee, so that no obstacle can bar the way out of a formation.
        if (gap < 0) dismiss(world, row);
        return;
    }

    const Vec2 outward = direction_of(offset);
    Vec2 velocity = crowd.velocity(row);
    const Player* goal = is_steering_tick(world.tick) ? nearest_standing(world, position) : nullptr;
    if (goal && crowd.grip[row] > 0 && dot(goal->position() - position, outward) < -gap - crowd.radius[row]) {
        const Vec2 along = obstacle.way_round(position, goal->position());
        velocity += along * (std::max(0.f, 1.5f * crowd.speed[row] - dot(velocity, along)) * turning_grip);
    }
    const float least_outward = std::min(-gap / tick_seconds / 2, fastest_exit_from_obstacle);
    crowd.set_velocity(row, velocity + outward * std::max(0.f, least_outward - dot(velocity, outward)));
}

} // namespace

void keep_out_of(World& world, const Obstacle& obstacle) {
    const Crowd& crowd = world.horde.crowd;
    const float reach = length(obstacle.arm) + obstacle.radius + turning_margin;
    for (const Row row : world.memory.grid.touching(crowd, obstacle.centre, reach, world.memory.struck))
        if (crowd.alive(row) && !crowd.flies(row)) turn_aside(world, obstacle, row);
}

void flow_around_obstacles(World& world) {
    for (const Obstacle& obstacle : world.arena.obstacles) {
        const Vec2 watched = view_half_size + watched_margin + obstacle.extent();
        if (std::ranges::any_of(world.players, [&](const Player& player) {
                return player.present && inside(obstacle.centre - player.position(), watched);
            }))
            keep_out_of(world, obstacle);
    }
}

} // namespace throng
