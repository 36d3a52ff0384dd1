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

/// The number after a word in one of a process's files.
inline double figure_of(const Process& process, std::string_view file, std::string_view label) {
    std::ifstream words(fmt::format("/proc/{}/{}", process.id(), file));
    for (std::string word; words >> word && word != label;) {
    }
    double figure = 0;
    if (!(words >> figure)) throw std::runtime_error(fmt::format("/proc does not give {}", label));
    return figure;
}

inline double peak_resident_bytes(const Process& process) {
    return 1024 * figure_of(process, "status", "VmHWM:");
}

} // namespace throng
