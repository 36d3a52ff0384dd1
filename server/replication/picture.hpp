#pragma once

#include "shared/net/snapshot/datagram.hpp"
#include "shared/sim/state/world.hpp"

namespace throng {

/// Slots are compared four at a time. As a condition, a lane of `IntLanes` is 0 or -1.
inline constexpr std::uint32_t slots_per_block = 4;
using FloatLanes = float __attribute__((vector_size(4 * slots_per_block)));
using IntLanes = std::int32_t __attribute__((vector_size(4 * slots_per_block)));

/// A body's marks are an enemy's status, and above that its occupant: a number that is 0 for an empty slot
/// and differs from one body in the slot to the next.
inline constexpr int occupant_shift = 16;
inline constexpr std::int32_t status_marks = (1 << occupant_shift) - 1;

/// An enemy as it was at the last snapshot, by slot. Hits show as what it has lost since.
struct PastHealth {
    std::uint32_t generation = 0;
    std::int32_t hp = 0;
};

/// The world at a snapshot, read once and laid out by slot for every client's replicator to scan.
struct Picture {
    static constexpr std::int32_t harmless = 1, tumbling = 2; ///< qualities

    static constexpr float seen_from_anywhere = 1e9f; ///< as an extent

    /// Of an empty slot, only the marks count.
    struct Block {
        FloatLanes x, y; ///< as tracked
        FloatLanes vx, vy;
        FloatLanes extent; ///< how far beyond its position it can be seen
        IntLanes digest;   ///< of the traits that are not among the marks
        IntLanes marks;
        IntLanes qualities;
    };

    struct Hit {
        std::uint32_t slot;
        std::int32_t occupant;
        Wound wound;
        bool is_notable; ///< on a boss or an elite
    };

    const World* world = nullptr; ///< must not step while the picture is in use
    Records records;
    std::array<std::vector<Block>, count_of<Layer>> layers;
    std::vector<Hit> hits; ///< in order of slot

    /// Also brings `health` up to date.
    void capture(const World& source, std::vector<PastHealth>& health);
};

} // namespace throng
