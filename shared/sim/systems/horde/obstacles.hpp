#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Bends the next step of every walking enemy that would enter the obstacle, so that the horde flows round.
void keep_out_of(World& world, const Obstacle& obstacle);

/// The same for the arena's obstacles. Those that no player is near are left out, since nobody can tell.
void flow_around_obstacles(World& world);

} // namespace throng
