#pragma once

#include "shared/sim/state/world.hpp"

// Every mode spawns through this. The mode says how much (`World::demand`) and which beat it is.
namespace throng {

/// One tick of the trickle, tides, surges, formations and hazards. The demand must have been set afresh.
void direct(World& world, int beat);

/// Ends any surge, between stages.
void rest_director(World& world);

/// Nothing when no spot was found that is inside the arena and outside every view.
/// An arena that is all in view uses its edge. `side` is -1 for the left, 1 for the right and 0 for any.
std::optional<Vec2> spawn_point(World& world, int side = 0);
std::optional<Row> spawn_off_screen(World& world, DefIndex kind);

} // namespace throng
