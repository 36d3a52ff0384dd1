// Preloaded into a program, this sets the wall clock back ten years, and flips it by two hours at random.
// libfaketime will not do: it also moves Asio's monotonic timers, which setting the clock does not.

#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <ctime>
#include <random>

extern "C" int clock_gettime(clockid_t clock, timespec* now) noexcept {
    constexpr std::time_t hour = 3600, ten_years = hour * 24 * 3650;
    thread_local std::minstd_rand coin(1);
    const auto result = static_cast<int>(syscall(SYS_clock_gettime, clock, now));
    if (clock == CLOCK_REALTIME) now->tv_sec -= ten_years + (coin() % 2 == 0 ? hour : -hour);
    return result;
}

extern "C" int gettimeofday(timeval* now, void*) noexcept {
    timespec exact{};
    const int result = clock_gettime(CLOCK_REALTIME, &exact);
    *now = {exact.tv_sec, exact.tv_nsec / 1000};
    return result;
}
