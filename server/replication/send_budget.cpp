#include "server/replication/send_budget.hpp"

#include "shared/net/snapshot/datagram.hpp"

namespace throng {
namespace {

constexpr float snapshot_seconds = ticks_per_snapshot * tick_seconds;
constexpr float least_bytes_per_second = 5000;
/// Up to a usual crowd, no ten seconds take more than 450 kB. The limit is gone with a vast one.
constexpr float usual_crowd = 12000, vast_crowd = 36000, usual_bytes_per_second = 41000,
                most_allowance = 35000;
constexpr float growth_per_snapshot = 1.02f;
constexpr float backoff = 0.7f;
/// Lets a burst, such as a blast that hits hundreds, go out at once.
constexpr float snapshots_saved_up = 3;
constexpr float queueing_ticks = 8;
/// Wireless links lose this much with no congestion at all, and sending less would not help.
constexpr float congested_loss = 0.35f;
/// Lets the baseline follow a route that has really become longer.
constexpr float baseline_creep_ticks = 0.01f;

} // namespace

void SendBudget::refill(Tick now, int enemies_alive) {
    const bool silent = last_answer_ != 0 && static_cast<float>(now - last_answer_) > 30;
    const bool congested = is_overdue(round_trip_) || loss_ > congested_loss || silent;
    if (!congested) {
        bytes_per_second_ = std::min(bytes_per_second_ * growth_per_snapshot, most_bytes_per_second);
    } else if (now >= next_backoff_) {
        bytes_per_second_ =
            std::max(std::min(bytes_per_second_, recent_bytes_per_second_) * backoff, least_bytes_per_second);
        next_backoff_ = now + std::max(12, rounded(round_trip_));
    }
    shortest_round_trip_ += baseline_creep_ticks;
    recent_bytes_per_second_ *= 1 - snapshot_seconds;
    const float limit = mix(
        usual_bytes_per_second, most_bytes_per_second,
        std::clamp((static_cast<float>(enemies_alive) - usual_crowd) / (vast_crowd - usual_crowd), 0.f, 1.f));
    allowance_ = std::clamp(allowance_ + limit * snapshot_seconds, 0.f, most_allowance);
    const float share = bytes_per_second_ * snapshot_seconds;
    available_ = std::clamp(available_ + share, -share, snapshots_saved_up * share);
}

void SendBudget::spend(std::size_t wire_bytes) {
    allowance_ -= static_cast<float>(wire_bytes);
    available_ -= static_cast<float>(wire_bytes);
    recent_bytes_per_second_ += static_cast<float>(wire_bytes);
}

bool SendBudget::is_tight() const {
    return allowance_ < 0.85f * most_allowance;
}

bool SendBudget::is_overdue(float waited_ticks) const {
    return waited_ticks > shortest_round_trip_ + queueing_ticks;
}

void SendBudget::note_round_trip(Tick ticks, Tick now) {
    round_trip_ = mix(round_trip_, static_cast<float>(ticks), last_answer_ == 0 ? 1 : 0.2f);
    shortest_round_trip_ = std::min(shortest_round_trip_, round_trip_);
    last_answer_ = now;
}

void SendBudget::note_fate(bool lost) {
    loss_ = mix(loss_, lost ? 1 : 0, 0.03f);
}

} // namespace throng
