#include "shared/platform/process.hpp"
#include <csignal>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace throng {

std::vector<int> stop_signals() {
    return {SIGINT, SIGTERM};
}

std::vector<int> drain_signals() {
    return {SIGUSR1};
}

void ignore_broken_pipes() {
    std::signal(SIGPIPE, SIG_IGN);
}

void lower_thread_priority() {
    constexpr int niceness = 7;
    // Linux keeps a priority for each thread.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
}

std::int64_t resident_bytes() {
    std::int64_t size = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * sysconf(_SC_PAGESIZE);
}

} // namespace throng
