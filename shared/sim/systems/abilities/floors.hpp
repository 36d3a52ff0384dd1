#pragma once

#include "shared/sim/state/world.hpp"

// What a map's floors and gates do to the horde.
namespace throng {

/// Carries and hits the enemies that walk on them.
void work_floors(World& world);

/// A gate falls once a player has passed through, holds the horde for a while, and then has to rest.
void work_gates(World& world);

/// A bit for each gate, in the order of the arena's patches.
struct GateStates {
    std::uint32_t shut = 0;
    std::uint32_t resting = 0;
};
GateStates gate_states(const World& world);

} // namespace throng
