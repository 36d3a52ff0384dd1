#pragma once

#include "tests/support/rig.hpp"

#include <deque>

namespace throng {

struct InputFigures {
    double sent_bytes_per_second = 0;     ///< on the wire, by the client that sends most
    double sent_datagrams_per_second = 0; ///< the mean for a client, of those that arrive
    double delay_ms = 0;                  ///< the mean time from making a frame until its tick is played
    double clamped_view_rate = 0;         ///< the share of frames whose view delay was at its limit
};

/// Watches what the clients of a rig's run send, from now on. They must all stay.
class InputMeter {
public:
    explicit InputMeter(Rig& rig);

    /// Call after each frame of the rig.
    void note_frame();
    InputFigures figures() const;

private:
    struct Sender {
        Session* session;
        std::uint64_t bytes_at_start;
        Tick newest;
        std::deque<std::pair<Tick, Seconds>> unplayed; ///< with when each was made
    };

    Rig* rig_;
    Seconds started_;
    std::uint64_t datagrams_at_start_;
    std::vector<Sender> senders_;
    Seconds delays_ = 0;
    int made_ = 0, clamped_ = 0, played_ = 0;
};

} // namespace throng
