#pragma once

#include "shared/base/clock.hpp"
#include "shared/net/snapshot/datagram.hpp"

#include <deque>

namespace throng {

/// A client's two readings of the server's clock, in ticks. The player's own is ahead, just far enough that
/// inputs arrive in time. The horde's is behind, at the snapshots that have arrived.
class TickClock {
public:
    bool started() const { return !arrivals_.empty(); }

    void note_snapshot(Tick tick, const InputReport& report, double round_trip_ms, Seconds now);

    /// Remembers how far ahead the clock was when this tick's input was made.
    void note_input(Tick tick) { leads_[tick % leads_.size()] = {tick, own_offset_}; }

    /// Eases both readings toward where they should be.
    void advance(Seconds now);

    double own_tick() const { return now_ticks_ + own_offset_; }
    double view_tick() const {
        return std::max(now_ticks_ + view_offset_, own_tick() - max_view_delay_ticks);
    }

private:
    struct Lead {
        Tick tick = 0;
        double offset = 0;
    };

    double now_ticks_ = 0;
    double own_offset_ = 0;
    double view_offset_ = 0;
    double own_target_ = 0;
    double view_target_ = 0;
    std::array<Lead, 256> leads_{};
    std::deque<double> needed_offsets_; ///< what would have got each reported input there just in time
    std::deque<double> arrivals_;
};

} // namespace throng
