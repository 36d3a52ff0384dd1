#pragma once

#include "shared/net/snapshot/datagram.hpp"
#include "shared/sim/state/world.hpp"

namespace throng {

/// Slots are compared four at a time. As a condition, a lane of `IntLanes` is 0 or -1.
inline constexpr std::uint32_t slots_per_block = 4;
using FloatLanes = float __attribute__((vector_size(4 * slots_per_block)));
using IntLanes = std::int32_t __attribute__((vector_size(4 * slots_per_block)));

/// The world at a snapshot, read once and laid out by slot for every client's replicator to scan.
struct Picture {
    struct Block {
        FloatLanes x, y; ///< as tracked
        FloatLanes vx, vy;
        FloatLanes extent; ///< how far beyond its position it can be seen
        IntLanes digest;   ///< of the traits
        IntLanes occupant; ///< 1 + the generation; 0 for an empty slot
        IntLanes always_seen;
        IntLanes harmless;
    };

    const World* world = nullptr; ///< must not step while the picture is in use
    Records records;
    std::array<std::vector<Block>, count_of<Layer>> layers;

    void capture(const World& source);
};

} // namespace throng
