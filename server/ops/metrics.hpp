#pragma once

#include "server/core/server.hpp"
#include "server/ops/event_loop.hpp"

namespace throng {

/// How long the server's ticks take, each for all rooms together. Idle ones are left out.
struct TickTimes {
    Histogram durations{{0.0005, 0.001, 0.002, 0.003, 0.004, 0.005, 0.006, 0.008, 0.01, 0.012, 0.014, 0.0167,
                         0.02, 0.025, 0.05, 0.1, 0.5}};
    std::uint64_t late = 0;
    std::uint64_t skipped = 0;

    void note(const TickTiming& tick);
};

std::string write_metrics(Server& server, const TickTimes& ticks, std::uint64_t failed_rcon_logins,
                          bool has_reload_failed);

} // namespace throng
