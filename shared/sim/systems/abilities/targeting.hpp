#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

struct Aim {
    Vec2 point{};
    Vec2 velocity{}; ///< of what it aims at, for leading
    std::optional<Row> enemy;
    Seat player = max_players;
};

/// Never chaff.
std::optional<Row> nearest_threat(World& world, Vec2 point, float range, const RecentHits& except = {});
/// Chaff only when nothing else is in range.
std::optional<Row> nearest_enemy(World& world, Vec2 point, float range, const RecentHits& except = {});

/// Nothing when the ability needs a target and none is in range. It passes over the enemies in `except`.
std::optional<Aim> take_aim(World& world, const Cast& cast, const RecentHits& except = {});

} // namespace throng
