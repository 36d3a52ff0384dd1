#include "shared/base/gzip.hpp"
#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/keyframe.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/machine.hpp"
#include "tests/bench/mid_game.hpp"
#include "tests/bench/real_server.hpp"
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
    World peak; ///< as the horde first comes within a twentieth of its largest
    World end;
    std::vector<double> tick_ms;
    std::vector<double> crowded_tick_ms; ///< of the ticks with nine tenths of that horde alive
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
    std::vector<int> enemies;
    while (world.run.phase == Phase::Combat) {
        const TickInput& input = run.next_input();
        finale.tick_ms.push_back(milliseconds_for([&] { step(world, input); }));
        enemies.push_back(world.horde.crowd.count());
        if (world.tick % ticks_per_second == 0 && 19 * enemies.back() > 20 * finale.peak.horde.crowd.count())
            finale.peak = world;
    }
    for (std::size_t tick = 0; tick < enemies.size(); ++tick)
        if (10 * enemies[tick] >= 9 * finale.peak.horde.crowd.count())
            finale.crowded_tick_ms.push_back(finale.tick_ms[tick]);
    finale.end = world;
    return finale;
}

/// Real clients take the run over where the last minutes begin, and play it out.
void add_traffic(Report& report, const World& start, const LinkConditions& link) {
    Rig rig;
    rig.start_run(max_players,
                  {.setup = RunSetup{.mode = Mode::Horde, .seed = start.setup.seed}, .link = link});
    rig.world() = start;
    // They take hits but cannot die, so that the whole finale is measured.
    for (Player& player : rig.world().players) player.god = true;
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

/// A real server on one core plays on from the peak, with four light clients who cannot die.
void add_server_load(Report& report, World peak) {
    for (Player& player : peak.players) player.god = true;
    const Scratch data;
    const std::vector<Identity> players = save_as_rooms({peak}, data.path());
    const auto [server_core, client_core] = two_cores();
    pin_to(server_core);
    PinnedServer server(data.path(), 1);
    pin_to(client_core);
    std::deque<LightClient> clients = bring_back(players, server.port);
    play_for(clients, 1);
    const auto snapshots_before = clients.front().snapshots();
    const Interval busy(server, [&] { play_for(clients, window_seconds); });
    report["server_cpu_share"] = busy.gain("cpu_seconds_total") / busy.seconds;
    report["server_late_ticks"] = busy.gain("late_ticks_total") + busy.gain("skipped_ticks_total");
    report["snapshots_per_s"] =
        static_cast<double>(clients.front().snapshots() - snapshots_before) / busy.seconds;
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
        add_server_load(report, finale.peak);
        return report;
    }
    throw std::runtime_error(fmt::format("None of {} seeds was won.", seeds_tried));
}

} // namespace throng
