#include "client/connection/tick_clock.hpp"

#include <utility>

namespace throng {
namespace {

constexpr std::size_t reports_kept = 60;
constexpr std::size_t arrivals_kept = 15;
constexpr double safety_ticks = 1;
/// One long hitch should not add lag for seconds, so the worst report counts only this far past the usual.
constexpr double most_allowance_ticks = 5;
constexpr double easing_per_tick = 0.06;
constexpr double jump_ticks = 12;

void remember(std::deque<double>& samples, double sample, std::size_t most) {
    samples.push_back(sample);
    if (samples.size() > most) samples.pop_front();
}

double median_of_last(const std::deque<double>& samples, std::size_t count) {
    std::vector<double> sorted(samples.end() - static_cast<std::ptrdiff_t>(std::min(count, samples.size())),
                               samples.end());
    std::ranges::sort(sorted);
    return sorted[sorted.size() / 2];
}

void ease(double& value, double target, double elapsed_ticks) {
    const double most = easing_per_tick * elapsed_ticks;
    value = std::abs(target - value) > jump_ticks ? target : value + std::clamp(target - value, -most, most);
}

} // namespace

void TickClock::note_snapshot(Tick tick, const InputReport& report, double round_trip_ms, Seconds now) {
    const bool first = !started();
    remember(arrivals_, tick - now * ticks_per_second, arrivals_kept);
    // A tick back, so that tracks are read close to their own time on both sides.
    view_target_ = median_of_last(arrivals_, arrivals_kept) - 1;

    if (const Lead& lead = leads_[static_cast<std::uint32_t>(report.tightest) % leads_.size()];
        report.tightest > 0 && lead.tick == report.tightest)
        remember(needed_offsets_, lead.offset - report.spare_ticks, reports_kept);
    // A server that stalled has a new clock, and reports about the old one mislead.
    if (own_target_ < view_target_ ||
        own_target_ > view_target_ + round_trip_ms * ticks_per_second / 1000 + 4 * jump_ticks)
        needed_offsets_.clear();
    own_target_ = needed_offsets_.empty()
                      ? view_target_ + round_trip_ms * ticks_per_second / 1000 + 5
                      : std::min(std::ranges::max(needed_offsets_),
                                 median_of_last(needed_offsets_, arrivals_kept) + most_allowance_ticks) +
                            safety_ticks;
    if (!first) return;
    own_offset_ = own_target_;
    view_offset_ = view_target_;
}

void TickClock::advance(Seconds now) {
    const double elapsed =
        std::max(0.0, now * ticks_per_second - std::exchange(now_ticks_, now * ticks_per_second));
    ease(own_offset_, own_target_, elapsed);
    ease(view_offset_, view_target_, elapsed);
}

} // namespace throng
