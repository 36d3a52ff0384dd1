#include "tests/bench/benchmarks.hpp"
#include "tests/bench/machine.hpp"
#include "tests/bench/mid_game.hpp"
#include "tests/bench/real_server.hpp"

// A real throng-server on one core plays the same saved rooms with and without spectators, turn about.

namespace throng {
namespace {

constexpr Seconds settling_time = 4;

struct Cost {
    double cpu_ms_per_room_per_s;
    double tick_p99_ms;
    double snapshots_per_player_per_s;
    double log_bytes_per_spectator_per_s;
};

/// `stalled` of each room's spectators stop reading and answering as the measurement begins.
Cost cost_with(const std::vector<World>& worlds, std::size_t spectators, std::size_t stalled,
               Seconds seconds) {
    const Scratch data;
    const std::vector<Identity> players = save_as_rooms(worlds, data.path());
    const auto [server_core, client_core] = two_cores();
    pin_to(server_core);
    const PinnedServer server(data.path(), static_cast<int>(worlds.size()), {"--max-spectators", "2000"});
    pin_to(client_core);

    std::deque<LightClient> clients = bring_back(players, server.port);
    for (std::size_t i = 0; i < spectators * worlds.size(); ++i) {
        clients.emplace_back(Identity::generate(), server.port, static_cast<int>(clients.size()),
                             fmt::format("ROOM{:04}", i % worlds.size()));
        if (i % 8 == 7) play_for(clients, 0.05);
    }
    play_for(clients, settling_time);
    for (std::size_t i = 0; i < stalled * worlds.size(); ++i) clients[players.size() + i].is_stalled = true;

    const auto sum = [&](auto count) {
        double total = 0;
        for (const LightClient& client : clients) total += static_cast<double>((client.*count)());
        return total;
    };
    const double snapshots = sum(&LightClient::snapshots), log_bytes = sum(&LightClient::log_bytes);
    const Interval busy(server, [&] { play_for(clients, seconds); });
    const auto rooms = static_cast<double>(worlds.size());
    return {1000 * busy.gain("cpu_seconds_total") / busy.seconds / rooms, busy.tick_ms(0.99),
            (sum(&LightClient::snapshots) - snapshots) / busy.seconds / static_cast<double>(players.size()),
            (sum(&LightClient::log_bytes) - log_bytes) / busy.seconds / rooms /
                static_cast<double>(std::max<std::size_t>(spectators - stalled, 1))};
}

} // namespace

Report bench_spectators(const RoomsOptions& options) {
    constexpr int repeats = 3;
    const std::vector<World> worlds = mid_game_worlds(options.rooms);
    std::vector<double> alone, watched;
    Cost last{};
    for (int round = 1; round <= repeats; ++round) {
        fmt::print(stderr, "Round {} of {}\n", round, repeats);
        alone.push_back(cost_with(worlds, 0, 0, options.seconds).cpu_ms_per_room_per_s);
        last = cost_with(worlds, max_spectators, 0, options.seconds);
        watched.push_back(last.cpu_ms_per_room_per_s);
    }
    const Cost stalled = cost_with(worlds, max_spectators, 1, options.seconds);
    return {{"baseline_cpu_ms_per_room_per_s", percentile(alone, 0.5)},
            {"cpu_ms_per_room_per_s", percentile(watched, 0.5)},
            {"added_share", percentile(watched, 0.5) / percentile(alone, 0.5) - 1},
            {"log_bytes_per_spectator_per_s", last.log_bytes_per_spectator_per_s},
            {"tick_p99_ms", last.tick_p99_ms},
            {"snapshots_per_player_per_s", last.snapshots_per_player_per_s},
            {"stalled_tick_p99_ms", stalled.tick_p99_ms},
            {"stalled_snapshots_per_player_per_s", stalled.snapshots_per_player_per_s},
            {"stalled_log_bytes_per_spectator_per_s", stalled.log_bytes_per_spectator_per_s}};
}

} // namespace throng
