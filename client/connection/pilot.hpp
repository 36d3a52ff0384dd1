#pragma once

#include "client/connection/session.hpp"
#include "shared/bot/autopilot.hpp"

namespace throng {

/// Lets the autopilot play a session: it readies up, moves, picks and shops.
class Pilot {
public:
    explicit Pilot(std::uint64_t seed = 1) : autopilot_(seed) {}

    /// Call before each `Session::update`, and pass it the result.
    Controls drive(Session& session, Seconds now) { return drive(session, session.seat(), session, now); }
    /// For any of the session's seats. It looks through `eyes`.
    Controls drive(Session& session, Seat own, SceneSource& eyes, Seconds now);

    /// It readies up only once this many seats are taken, so that a party starts together.
    int wait_for_players = 1;
    std::optional<DefIndex> character; ///< unset or locked keeps the seat's

private:
    Autopilot autopilot_;
    Controls controls_;
    Scene borrowed_; ///< a copy of another seat's
    Seconds next_thought_ = 0;
    Seconds next_choice_ = 0;
};

} // namespace throng
