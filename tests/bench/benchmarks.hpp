#pragma once

#include "shared/base/clock.hpp"
#include "shared/report/report.hpp"

#include "shared/sim/state/input.hpp"
#include <algorithm>
#include <filesystem>
#include <vector>

namespace throng {

/// How long a sandbox is played before it is measured.
inline constexpr double settling_seconds = 10;

struct World;

struct CrowdOptions {
    int enemies = 10000;
    bool no_baseline = false;
    bool portable = false;
    bool maxed = false;
};

struct NetOptions {
    int enemies = 10000;
    std::string net_sim = "rtt=150";
    double seconds = 30;
    bool maxed = false;
};

struct RoomsOptions {
    int rooms = 100;
    double seconds = 30;
};

struct SavesOptions {
    int enemies = 10000;
    int rooms = 0; ///< in mid-game, in place of one with the enemies
    double seconds = 300;
    int kills = 1;
    bool records = false;
};

struct HubBenchOptions {
    int players = 1000;
    int hosts = 10000;
    double seconds = 20;
};

struct ReplayOptions {
    RunSetup setup{.seed = 1};
    bool maxed = false;
    bool trembles = false;
};

Report bench_replay(const ReplayOptions& options);
Report bench_spectators(const RoomsOptions& options);
Report bench_hub(const HubBenchOptions& options);
Report bench_rooms(const RoomsOptions& options);
Report bench_saves(const SavesOptions& options);
Report bench_crowd(const CrowdOptions& options);
/// `start` may name a gzipped keyframe to play on from.
struct MomentOptions {
    RunSetup setup{.seed = 1};
    int players = 1;
    bool maxed = false;
    int stage = 1;
    bool boss = false;
    float seconds = 0;
    std::filesystem::path data_dir;
};
/// Has bots play an ordinary run up to a moment, and saves it for `throng --continue`.
Report save_moment(const MomentOptions& options);

Report bench_finale(std::uint64_t first_seed, const std::filesystem::path& start);

/// A step of the same bodies, from the same places, toward the same players, as solid circles.
double box2d_ms(const World& world);

Report bench_net(const NetOptions& options);
Report bench_reactions(const NetOptions& options);
Report bench_links(int enemies, Seconds seconds);
Report bench_soak(double minutes, std::uint64_t seed);
Report bench_join(int receipts, bool listed);
Report bench_render(int enemies);

/// `share` is 0.5 for the median.
template <class Number>
double percentile(std::vector<Number> samples, double share) {
    if (samples.empty()) return 0;
    const auto place =
        samples.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(samples.size() - 1));
    std::ranges::nth_element(samples, place);
    return *place;
}

/// The median over runs of three ticks, since the crowd steers in only one of those.
inline double typical_tick_ms(const std::vector<double>& ticks) {
    std::vector<double> means;
    for (std::size_t i = 2; i < ticks.size(); i += 3)
        means.push_back((ticks[i - 2] + ticks[i - 1] + ticks[i]) / 3);
    return percentile(means, 0.5);
}

template <class Work>
double milliseconds_for(Work work) {
    const Seconds started = steady_now();
    work();
    return (steady_now() - started) * 1000;
}

} // namespace throng
