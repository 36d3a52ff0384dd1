#pragma once

#include "shared/sim/state/world.hpp"

// What a map's floors and gates do to the horde.
namespace throng {

/// Carries and hits the enemies that walk on them.
void work_floors(World& world);

/// A gate falls once a player has passed through, holds the horde for a while, and then has to rest.
void work_gates(World& world);

} // namespace throng
