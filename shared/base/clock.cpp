#include "shared/base/clock.hpp"

#include <atomic>
#include <chrono>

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

} // namespace throng
