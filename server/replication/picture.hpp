#pragma once

#include "server/replication/comparison.hpp"
#include "shared/net/snapshot/datagram.hpp"
#include "shared/sim/state/world.hpp"

namespace throng {

/// An enemy as it was at the last snapshot, by slot. Hits show as what it has lost since.
struct PastHealth {
    std::uint32_t generation = 0;
    std::int32_t hp = 0;
    bool is_boss = false;
};

/// The world at a snapshot, read once and laid out by slot for every client's replicator to scan.
struct Picture {
    struct Hit {
        std::uint32_t slot;
        std::int32_t occupant;
        Wound wound;
        bool is_notable; ///< on a boss or an elite
    };

    const World* world = nullptr; ///< must not step while the picture is in use
    std::shared_ptr<const Records> records;
    std::array<std::vector<BodyBlock>, count_of<Layer>> layers;
    std::vector<Hit> hits; ///< in order of slot

    /// Also brings `health` up to date.
    void capture(const World& source, std::vector<PastHealth>& health);
};

} // namespace throng
