#pragma once

#include "tests/support/process.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <fstream>

namespace throng {

/// The first and the last that this process may use.
inline std::pair<int, int> two_cores() {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core)
        if (CPU_ISSET(core, &allowed)) cores.push_back(core);
    return {cores.front(), cores.back()};
}

/// Children inherit it.
inline void pin_to(int core) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    sched_setaffinity(0, sizeof only, &only);
}

inline double peak_resident_bytes(const Process& process) {
    std::ifstream status(fmt::format("/proc/{}/status", process.id()));
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return 1024 * kilobytes;
}

} // namespace throng
