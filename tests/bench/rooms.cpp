#include "server/store/checkpoints.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/step/step.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/machine.hpp"
#include "tests/bench/mid_game.hpp"
#include "tests/bench/real_server.hpp"

#include <fmt/core.h>

#include <thread>

// A real throng-server on one core resumes saved runs, and their players come back from another core.
namespace throng {
namespace {

constexpr Seconds warm_up_seconds = 3;

/// One tick of all the worlds with no network, no replication and no saving.
double simulation_ms(std::vector<World> worlds) {
    std::vector<double> samples(120);
    for (double& sample : samples)
        sample = milliseconds_for([&] {
            for (World& world : worlds) step(world, {});
        });
    return typical_tick_ms(samples);
}

} // namespace

Report bench_rooms(const RoomsOptions& options) {
    const std::vector<World> worlds = mid_game_worlds(options.rooms);
    const Scratch data, no_data;
    const std::vector<Identity> players = save_as_rooms(worlds, data.path());
    const double baseline_ms = simulation_ms(worlds);
    const auto [server_core, client_core] = two_cores();

    fmt::print(stderr, "Measuring an idle server\n");
    pin_to(server_core);
    std::optional<PinnedServer> server(std::in_place, no_data.path(), options.rooms);
    const Interval idle(
        *server, [&] { std::this_thread::sleep_for(std::chrono::duration<Seconds>(options.seconds / 6)); });
    const double idle_bytes = peak_resident_bytes(server->process);
    server.emplace(data.path(), options.rooms);
    pin_to(client_core);

    fmt::print(stderr, "Measuring {} players for {:g} s\n", players.size(), options.seconds);
    std::deque<LightClient> clients = bring_back(players, server->port);
    play_for(clients, std::min(warm_up_seconds, options.seconds));
    const auto snapshots = [&] {
        double sum = 0;
        for (const LightClient& client : clients) sum += static_cast<double>(client.snapshots());
        return sum;
    };
    const double snapshots_before = snapshots();
    const Interval busy(*server, [&] { play_for(clients, options.seconds); });

    const double peak_bytes = peak_resident_bytes(server->process);
    const double shutdown_ms = milliseconds_for([&] {
        if (server->process.stop() != 0) throw std::runtime_error("The server did not stop cleanly.");
    });

    double enemies = 0;
    for (const World& world : worlds) enemies += world.horde.crowd.count();
    double enemies_at_end = 0;
    Database database = open_database(data.path() / server_database_file);
    for (const Checkpoint& saved : read_checkpoints(database, built_in_content(), worlds.size()).runs)
        enemies_at_end += saved.world->horde.crowd.count();
    const double skipped = busy.gain("skipped_ticks_total"), ticks = busy.gain("tick_duration_seconds_count");
    const double player_seconds = static_cast<double>(players.size()) * busy.seconds;
    return {{"rooms", busy.after.at("runs")},
            {"players", busy.after.at("players")},
            {"enemies_per_room_at_start", enemies / options.rooms},
            {"enemies_per_room_at_end", enemies_at_end / options.rooms},
            {"tick_p50_ms", busy.tick_ms(0.5)},
            {"tick_p99_ms", busy.tick_ms(0.99)},
            {"baseline_simulation_ms", baseline_ms},
            {"late_tick_rate", (busy.gain("late_ticks_total") + skipped) / (ticks + skipped)},
            {"cpu_share", busy.gain("cpu_seconds_total") / busy.seconds},
            {"cpu_ms_per_room_per_s", 1000 * busy.gain("cpu_seconds_total") / busy.seconds / options.rooms},
            {"idle_cpu_share", idle.gain("cpu_seconds_total") / idle.seconds},
            {"rss_bytes_per_room", (peak_bytes - idle_bytes) / options.rooms},
            {"idle_rss_bytes", idle_bytes},
            {"snapshots_per_player_per_s", (snapshots() - snapshots_before) / player_seconds},
            {"sent_bytes_per_player_per_s", busy.gain("sent_bytes_total") / player_seconds},
            {"received_bytes_per_player_per_s", busy.gain("received_bytes_total") / player_seconds},
            {"store_backlog", busy.after.at("store_backlog")},
            {"shutdown_ms", shutdown_ms}};
}

} // namespace throng
