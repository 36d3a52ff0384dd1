#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Calls `visit(index, patch, def)`.
template <class Visit>
void for_each_gate(const World& world, Visit visit) {
    std::size_t index = 0;
    for (const Obstacle& patch : world.arena.patches)
        if (const TerrainDef& def = world.content->terrain[patch.terrain]; def.gate && index < most_gates)
            visit(index++, patch, def);
}

inline float seconds_since_fall(const World& world, const Gate& gate) {
    return gate.fell_at == 0 ? 1e9f : world.seconds_since(gate.fell_at);
}

/// A bit for each gate, in the order of the arena's patches.
struct GateStates {
    std::uint32_t shut = 0;
    std::uint32_t resting = 0;
};

GateStates gate_states(const World& world);

} // namespace throng
