#include "client/connection/pilot.hpp"
#include "client/effects/presentation.hpp"
#include "server/core/server.hpp"
#include "shared/base/log.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/report/report.hpp"
#include "tests/support/pinned_run.hpp"

// Built both natively and for a page, so that the two can be compared. `hash` prints the pinned run's hash,
// `speed DATA_DIR` times the sandbox, and `finale` the end of a solo Horde run.
namespace throng {
namespace {

constexpr int enemies = 10000;
constexpr int settling_ticks = 600, measured_ticks = 600;

double median_ms(std::vector<Seconds> times) {
    std::ranges::sort(times);
    return times[times.size() / 2] * 1000;
}

template <class Work>
Seconds time_for(Work work) {
    const Seconds started = steady_now();
    work();
    return steady_now() - started;
}

/// Four piloted players and their server, on a clock that waits for them.
Report time_sandbox(const std::filesystem::path& data_dir) {
    Seconds now = 1000;
    set_transport_clock(now, true);
    const auto network = std::make_shared<MemoryNetwork>();
    Server server({.data_dir = data_dir,
                   .cheats = true,
                   .memory = network,
                   .listens = false,
                   .threading = Threading::Polled});
    std::list<std::pair<Session, Pilot>> players;
    const SessionOptions options{.setup =
                                     RunSetup{.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = enemies},
                                 .own_server = network};
    for (Seat seat = 0; seat < max_players; ++seat)
        players
            .emplace_back(std::piecewise_construct, std::forward_as_tuple(options, Identity::generate(), now),
                          std::tuple(seat + 1))
            .second.wait_for_players = max_players;

    const client::Looks looks;
    const client::Settings settings;
    Session& shown = players.front().first;
    client::Presentation presentation(looks, settings, shown.content());
    std::vector<Seconds> steps, frames;
    Seconds serving = 0;
    for (int tick = -settling_ticks; tick < measured_ticks; ++tick) {
        set_transport_clock(now += tick_seconds, true);
        const Seconds served = time_for([&] { server.tick(now); });
        server.wait_for_store();
        for (auto& [session, pilot] : players) session.update(now, pilot.drive(session, now));
        if (shown.state() != SessionState::Playing) continue;
        const std::vector<Event> events = shown.take_events();
        const Seconds built =
            time_for([&] { present(presentation, shown.scene(), events, tick_seconds, {1280, 720}); });
        presentation.cues.clear();
        if (tick < 0) continue;
        serving += served;
        steps.push_back(shown.stats().server_tick_ms / 1000);
        frames.push_back(built);
    }
    if (frames.size() != measured_ticks)
        throw std::runtime_error("The run did not start. " + shown.failure().english());
    const World& world = server.rooms().front().room().run()->world();
    return {
        {"checkpoint_ms", time_for([&] { pack_world(*copy_world(world)); }) * 1000},
        {"enemies", shown.scene().run.enemies},
        {"enemies_drawn", presentation.frame.bodies.silhouettes() + presentation.frame.tide.silhouettes()},
        {"tick_ms", median_ms(steps)},
        {"tick_with_snapshots_ms", serving * 1000 / measured_ticks},
        {"build_ms", median_ms(frames)}};
}

/// The first seed that a maxed profile plays to the boss. The last beat before it has the largest horde.
Report time_finale() {
    constexpr int last_minute = 20;
    constexpr Tick last_beat = 15 * ticks_per_second;
    const SharedContent content = built_in_content();
    for (std::uint64_t seed = 1;; ++seed) {
        std::vector<Join> team = team_for_seed(*content, 1, seed);
        team[0].entitlements = maxed_entitlements(*content);
        BotRun run(content, {.mode = Mode::Horde, .seed = seed}, team);
        World& world = run.world;
        while (world.run.phase != Phase::Over &&
               (world.run.stage < last_minute || world.run.phase_ends - world.time > last_beat))
            run.advance();
        // By threes, since the crowd steers in only one of those.
        std::vector<Seconds> ticks(last_beat / 3);
        for (Seconds& mean : ticks)
            for (int i = 0; i < 3; ++i) {
                const TickInput& input = run.next_input();
                mean += time_for([&] { step(world, input); }) / 3;
            }
        if (world.run.phase == Phase::Combat)
            return {{"enemies", world.run.peak_enemies}, {"tick_ms", median_ms(ticks)}};
    }
}

} // namespace
} // namespace throng

int main(int argc, char** argv) {
    using namespace throng;
    return run_reporting_errors([&] {
        silence_log();
        const std::vector<std::string> words(argv + 1, argv + argc);
        if (words.size() == 2 && words[0] == "speed")
            print_report(time_sandbox(words[1]), true);
        else if (words.size() == 1 && words[0] == "finale")
            print_report(time_finale(), true);
        else if (words.size() == 1 && words[0] == "hash")
            print_report({{"hash", fmt::format("{:016x}", pinned_run_hash(best_kernels()))}}, true);
        else
            throw UsageError("It takes hash, finale, or speed and a data directory.");
        return 0;
    });
}
