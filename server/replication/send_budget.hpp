#pragma once

#include "shared/sim/state/units.hpp"

#include <algorithm>
#include <cstddef>

namespace throng {

/// How many bytes one client may be sent. It backs off when the link's queue grows or it loses much, and
/// creeps up again while it does not.
class SendBudget {
public:
    static constexpr float most_bytes_per_second = 88000;

    /// Call once a snapshot.
    void refill(Tick now, int enemies_alive);
    float available() const { return std::min(available_, allowance_); }
    /// The allowance has begun to run down, and what is left should be kept for what matters.
    bool is_tight() const;
    void spend(std::size_t wire_bytes);

    /// Whether an answer that has not come after this long is held up in a queue.
    bool is_overdue(float waited_ticks) const;
    void note_round_trip(Tick ticks, Tick now);
    void note_fate(bool lost);

private:
    float bytes_per_second_ = most_bytes_per_second;
    float available_ = most_bytes_per_second; ///< a newcomer starts with all that can be saved up
    float allowance_ = 1e9f;                  ///< under the limit for the long run
    float recent_bytes_per_second_ = most_bytes_per_second;
    float loss_ = 0;
    float round_trip_ = 0;
    float shortest_round_trip_ = 1e9f;
    Tick last_answer_ = 0;
    Tick next_backoff_ = 0;
};

} // namespace throng
