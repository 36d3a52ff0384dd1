#pragma once

#include "shared/base/clock.hpp"

#include <array>
#include <string_view>

namespace throng {

struct BadLink {
    std::string_view name;
    std::string_view net_sim;
    Seconds stall_seconds = 0; ///< the client stops reading for this long, once
};

inline constexpr std::array<BadLink, 10> bad_links{{
    {"clean", "rtt=20"},
    {"home", "rtt=150,jitter=20,loss=5,dup=1"},
    {"mobile", "rtt=400,jitter=60,loss=12,dup=5"},
    {"worst", "rtt=1000,jitter=100,loss=25,dup=25"},
    {"128 kbit/s", "rtt=80,kbit=128"},
    {"small MTU", "rtt=80,mtu=1280"},
    {"new port", "rtt=80,rebind=20"},
    {"worst, new port", "rtt=1000,jitter=100,loss=25,dup=25,rebind=40"},
    {"stalls 3 s", "rtt=80", 3},
    {"stalls 20 s", "rtt=80", 20},
}};

struct BadLinkFigures {
    Seconds join_seconds = 0;
    double live_share = 0;   ///< of the time it was running: playing, with a snapshot in the last second
    Seconds longest_gap = 0; ///< in which it was not
    int reconnects = 0;
    double snapshots_per_second = 0;
    double bytes_per_second = 0;
    double slowest_teammate_snapshots_per_second = 0;
    Seconds longest_teammate_silence = 0;
};

/// One of four real clients plays the sandbox over the link, and the others over clean ones. Throws if it
/// does not get in, or gives up.
BadLinkFigures play_over(const BadLink& link, int enemies, Seconds seconds);

} // namespace throng
