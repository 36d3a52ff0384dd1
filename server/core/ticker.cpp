#include "server/core/ticker.hpp"

#include "server/core/server.hpp"
#include "shared/base/log.hpp"

namespace throng {

namespace {

constexpr Seconds tick_interval = 1.0 / ticks_per_second;
constexpr Seconds idle_interval = 0.1;
/// After a longer stall the lost ticks are given up, instead of being played in one rush.
constexpr Seconds longest_catch_up = 0.2;

} // namespace

TickTiming Ticker::tick(Seconds now) {
    const Seconds started = steady_now();
    server_->tick(now);
    const Seconds took = steady_now() - started, ended = now + took;
    const Seconds on_time = due_ + tick_interval, next = std::max(on_time, ended - longest_catch_up);
    due_ = server_->is_idle() ? ended + idle_interval : next;
    const int skipped = static_cast<int>((next - on_time) / tick_interval);
    if (skipped > 0 && !server_->is_idle() && reports_.allows(now))
        log_warning(
            "The server has fallen behind the clock, and skips ticks. Its last took {:.0f} ms for {} rooms.",
            took * 1000, server_->rooms().size());
    return {took, ended > on_time, skipped, server_->is_idle()};
}

} // namespace throng
