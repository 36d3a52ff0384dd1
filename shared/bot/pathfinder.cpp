#include "shared/bot/pathfinder.hpp"

namespace throng {
namespace {

/// A goal that moves keeps its field until it has gone this far.
constexpr float stale_distance = 160;
/// The field covers this much round the walker, so that a dodge does not leave it.
constexpr float covered_round = 300;

} // namespace

Vec2 Pathfinder::toward(const Arena& arena, Vec2 from, Vec2 goal) {
    const Vec2 straight = direction_of(goal - from);
    if (arena.is_clear_between(from, goal, player_hurt_radius)) return straight;
    const int cell = arena.terrain->nearest_open_cell(from);
    if (terrain_ != arena.terrain || !within(goal, goal_, stale_distance) || field_.at(cell).goal == 0) {
        if (terrain_ != arena.terrain) field_ = {};
        terrain_ = arena.terrain;
        goal_ = goal;
        field_.spread(*terrain_, std::array{terrain_->nearest_open_cell(goal)}, 0, std::array{from},
                      Vec2(covered_round));
    }
    return direction_of(field_.at(cell).heading(), straight);
}

} // namespace throng
