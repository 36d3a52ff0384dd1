#pragma once

#include "shared/net/snapshot/datagram.hpp"
#include "shared/sim/world.hpp"

namespace throng {

/// The world at a snapshot, read once and laid out by slot for every client's replicator to scan.
struct Picture {
    struct Slot {
        Vec2 position{}; ///< as tracked
        Vec2 velocity{};
        Traits traits;
        float extent = 0; ///< how far beyond its position it can be seen
        bool alive = false;
        bool always_seen = false;
    };

    Tick tick = 0;
    Tick time = 0;
    Vec2 sight{}; ///< the least that a player sees
    Records records;
    std::array<std::vector<Slot>, count_of<Layer>> layers;

    void capture(const World& world);
};

} // namespace throng
