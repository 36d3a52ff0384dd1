#include "shared/base/clock.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <fmt/chrono.h>

namespace throng {

namespace {

std::atomic<Seconds> time_left_out = 0;

} // namespace

void leave_out_time(Seconds slept) {
    time_left_out = time_left_out + slept;
}

Seconds steady_now() {
    return std::chrono::duration<Seconds>(std::chrono::steady_clock::now().time_since_epoch()).count() -
           time_left_out;
}

std::int64_t unix_now() {
    return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

std::string utc_text(std::int64_t unix_seconds) {
    constexpr std::int64_t latest = 32'000'000'000; // Windows has no calendar for much later
    return fmt::format("{:%Y-%m-%d %H:%M} UTC",
                       fmt::gmtime(std::clamp<std::int64_t>(unix_seconds, 0, latest)));
}

} // namespace throng
