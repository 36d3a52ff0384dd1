#include "shared/sim/state/gates.hpp"

namespace throng {

GateStates gate_states(const World& world) {
    GateStates states;
    if (world.horde.gates.empty()) return states;
    for_each_gate(world, [&](std::size_t index, const Obstacle&, const TerrainDef& def) {
        const float since =
            index < world.horde.gates.size() ? seconds_since_fall(world, world.horde.gates[index]) : 1e9f;
        if (since < def.seconds + def.rest_seconds)
            (since < def.seconds ? states.shut : states.resting) |= 1U << index;
    });
    return states;
}

} // namespace throng
