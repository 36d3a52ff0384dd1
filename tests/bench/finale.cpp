#include "shared/base/gzip.hpp"
#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/keyframe.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/mid_game.hpp"
#include "tests/support/link_meter.hpp"

#include <fmt/core.h>

namespace throng {
namespace {

constexpr int first_measured_minute = 19;
constexpr int seeds_tried = 40;
constexpr Seconds takeover_seconds = 3;
constexpr Seconds window_seconds = 10;

/// The last two minutes and the boss of one run.
struct Finale {
    World start;
    World peak;
    World end;
    std::vector<double> tick_ms;
    std::vector<double> crowded_tick_ms; ///< of the ticks with nine tenths of the horde's limit alive
};

World read_start(const SharedContent& content, const std::filesystem::path& file) {
    constexpr std::size_t most_bytes = 64 << 20;
    const std::string packed = read_file(file, most_bytes);
    std::string_view rest = packed;
    const std::optional<std::string> keyframe = take_gzip_member(rest, most_bytes);
    if (!keyframe) throw UsageError(fmt::format("{} is not a gzip file.", file.string()));
    return load_world(content, *keyframe);
}

Finale play_offline(BotRun run) {
    World& world = run.world;
    while (world.run.stage < first_measured_minute && world.run.phase != Phase::Over) run.advance();

    Finale finale{world, world};
    while (world.run.phase == Phase::Combat) {
        const TickInput& input = run.next_input();
        finale.tick_ms.push_back(milliseconds_for([&] { step(world, input); }));
        const int enemies = world.horde.crowd.count();
        if (static_cast<float>(enemies) >= 0.9f * world.rules.horde.most_alive)
            finale.crowded_tick_ms.push_back(finale.tick_ms.back());
        if (world.tick % ticks_per_second == 0 && enemies > finale.peak.horde.crowd.count())
            finale.peak = world;
    }
    finale.end = world;
    return finale;
}

/// Real clients take the run over where the last minutes begin, and play it out.
void add_traffic(Report& report, const World& start, const LinkConditions& link) {
    Rig rig;
    rig.start_run(max_players,
                  {.setup = RunSetup{.mode = Mode::Horde, .seed = start.setup.seed}, .link = link});
    rig.world() = start;
    for (RigClient& client : rig.clients) client.piloted = true;
    rig.run_for(takeover_seconds);

    std::vector<double> rates, view_errors;
    double near_error = 0;
    while (rig.world().run.phase_ends != 0) {
        const LinkFigures figures = measure_links(rig, link, window_seconds);
        fmt::print(stderr, "{} enemies: {:.0f} B/s, {:.1f} px in view\n", rig.world().horde.crowd.count(),
                   figures.wire_bytes_per_second, figures.view_error_p99_px);
        rates.push_back(figures.wire_bytes_per_second);
        near_error = std::max(near_error, figures.near_error_p99_px);
        view_errors.push_back(figures.view_error_p99_px);
    }
    report["online_peak_enemies"] = rig.world().run.peak_enemies;
    report["wire_bytes_per_s"] = percentile(rates, 0.5);
    report["busiest_wire_bytes_per_s"] = std::ranges::max(rates);
    report["worst_near_error_p99_px"] = near_error;
    report["view_error_p99_px"] = percentile(view_errors, 0.5);
    report["worst_view_error_p99_px"] = std::ranges::max(view_errors);
}

} // namespace

Report bench_finale(std::uint64_t first_seed, const std::filesystem::path& start) {
    const SharedContent content = built_in_content();
    for (std::uint64_t seed = first_seed; seed < first_seed + seeds_tried; ++seed) {
        BotRun run = hardest_horde_run(seed);
        if (!start.empty()) run.world = read_start(content, start);
        fmt::print(stderr, "Playing seed {}\n", run.world.setup.seed);
        const Finale finale = play_offline(std::move(run));
        if (!finale.end.run.won && start.empty()) continue;

        const double baseline = box2d_ms(finale.peak);
        const double crowded =
            typical_tick_ms(finale.crowded_tick_ms.empty() ? finale.tick_ms : finale.crowded_tick_ms);
        Report report{{"seed", finale.start.setup.seed},
                      {"peak_enemies", finale.end.run.peak_enemies},
                      {"crowded_seconds", finale.crowded_tick_ms.size() / ticks_per_second},
                      {"full_tick_ms", typical_tick_ms(finale.tick_ms)},
                      {"full_tick_p99_ms", percentile(finale.tick_ms, 0.99)},
                      {"crowded_tick_ms", crowded},
                      {"box2d_ms", baseline},
                      {"full_tick_speedup", baseline / crowded}};
        add_traffic(report, finale.start, {.rtt_ms = 150});
        return report;
    }
    throw std::runtime_error(fmt::format("None of {} seeds was won.", seeds_tried));
}

} // namespace throng
