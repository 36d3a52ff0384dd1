#include "tests/bench/benchmarks.hpp"
#include "tests/support/bad_links.hpp"

#include <fmt/core.h>

namespace throng {

Report bench_links(int enemies, Seconds seconds) {
    Report rows = Report::array();
    for (const BadLink& link : bad_links) {
        fmt::print(stderr, "Playing over the link '{}'\n", link.name);
        const BadLinkFigures figures = play_over(link, enemies, seconds);
        rows.push_back({{"name", link.name},
                        {"net_sim", link.net_sim},
                        {"join_s", figures.join_seconds},
                        {"live_share", figures.live_share},
                        {"longest_gap_s", figures.longest_gap},
                        {"reconnects", figures.reconnects},
                        {"snapshots_per_s", figures.snapshots_per_second},
                        {"wire_bytes_per_s", figures.bytes_per_second},
                        {"teammate_snapshots_per_s", figures.slowest_teammate_snapshots_per_second},
                        {"teammate_silence_s", figures.longest_teammate_silence}});
    }
    return {{"enemies", enemies}, {"links", rows}};
}

} // namespace throng
