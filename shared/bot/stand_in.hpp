#pragma once

#include "shared/bot/autopilot.hpp"
#include "shared/sim/state/world.hpp"

namespace throng {

/// The autopilot seated straight at a world, with no network: it holds a dropped player's seat and plays
/// simulated runs. It is shown only that seat's view.
class StandIn {
public:
    explicit StandIn(std::uint64_t seed = 1, const Habits& habits = {}) : autopilot_(seed, habits) {}

    /// Adds the seat's part of the next step's input.
    void play(const World& world, Seat seat, TickInput& input);

private:
    Autopilot autopilot_;
    Scene scene_;
    Controls controls_;
};

} // namespace throng
