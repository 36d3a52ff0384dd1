#include "shared/platform/process.hpp"
#include <algorithm>
#include <csignal>
#include <ctime>
#include <fcntl.h>
#include <fstream>
#include <sys/resource.h>
#include <sys/select.h>
#include <unistd.h>

namespace throng {

void survive_surroundings() {
    for (const int signal : {SIGPIPE, SIGHUP, SIGTTOU, SIGXFSZ, SIGUSR2}) std::signal(signal, SIG_IGN);
}

void run_detached(const std::function<void()>& work) {
    if (fork() != 0) return;
    setsid();
    // Whoever reads this program's output would otherwise wait for the child as well.
    const int nothing = open("/dev/null", O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
    for (int file = STDERR_FILENO + 1; file < FD_SETSIZE; ++file) close(file); // closefrom needs glibc 2.34
    work();
    _exit(0);
}

void lower_thread_priority() {
    constexpr int niceness = 7;
    // Linux keeps a priority for each thread.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
}

std::size_t allow_open_files(std::size_t wanted) {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::clamp<rlim_t>(wanted, limit.rlim_cur, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
    return std::min<rlim_t>(wanted, limit.rlim_cur);
}

std::int64_t resident_bytes() {
    std::int64_t size = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * sysconf(_SC_PAGESIZE);
}

double processor_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

} // namespace throng
