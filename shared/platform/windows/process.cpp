#include "shared/platform/process.hpp"

#include "shared/platform/windows/system.hpp"

#include <psapi.h>

namespace throng {

void survive_surroundings() {
    // Here such a write only fails anyway.
}

void run_detached(const std::function<void()>& work) {
    work();
}

void lower_thread_priority() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

std::size_t allow_open_files(std::size_t wanted) {
    return wanted;
}

std::int64_t resident_bytes() {
    PROCESS_MEMORY_COUNTERS memory{};
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    return static_cast<std::int64_t>(memory.WorkingSetSize);
}

// Here std::clock is the time since the start.
double processor_seconds() {
    const auto seconds_of = [](const FILETIME& time) {
        constexpr double units_per_second = 1e7;
        return static_cast<double>(std::uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime) /
               units_per_second;
    };
    FILETIME started{}, ended{}, kernel{}, user{};
    GetProcessTimes(GetCurrentProcess(), &started, &ended, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

} // namespace throng
