#pragma once

#include "shared/sim/state/world.hpp"

// How the horde finds its way through terrain.
namespace throng {

/// Moves the crowd, and on a steering tick turns it toward whatever lures it.
void move_horde(World& world);

} // namespace throng
