#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// The counter's steps for this player now.
int steps_of(const World& world, const Player& player, const Counter& counter);
/// With the steps that its ability's counter has now.
Source with_steps(const World& world, Source source);

/// Chaff count at a fraction.
float enemies_near(World& world, Vec2 point);

} // namespace throng
