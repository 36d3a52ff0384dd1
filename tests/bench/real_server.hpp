#pragma once

#include "server/ops/metrics.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/light_client.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scrape.hpp"

#include <deque>
#include <thread>

// A real throng-server with saved runs, and the light clients that come back to them.
namespace throng {

inline constexpr Seconds joining_patience = 60;
inline constexpr int client_batches = 4; ///< a tick, since real clients do not all send at once

struct PinnedServer {
    Process process;
    std::uint16_t port = process.listening_port();
    std::uint16_t http_port = process.port_logged_after("HTTP is on");

    PinnedServer(const std::filesystem::path& data_dir, int rooms, const Words& flags = {})
        : process(Words{"throng-server", "--bind", "127.0.0.1", "--port", "0", "--http-port", "0",
                        "--threads", "1", "--max-rooms", std::to_string(rooms), "--data-dir", data_dir} +
                  flags) {}
};

/// What the server's counters gained while `work` ran.
struct Interval {
    Scrape before, after;
    Seconds seconds = 0;

    template <class Work>
    Interval(const PinnedServer& server, Work work) : before(scrape(server.http_port)) {
        seconds = milliseconds_for(work) / 1000;
        after = scrape(server.http_port);
    }

    double gain(const std::string& name) const { return after.at(name) - before.at(name); }

    /// Interpolated within a bucket, as Prometheus does.
    double tick_ms(double share) const {
        const double wanted = share * gain("tick_duration_seconds_count");
        double lower = 0, below = 0;
        for (const TickTimes times; const Seconds bound : times.durations.bounds) {
            const double count = gain(fmt::format(R"(tick_duration_seconds_bucket{{le="{}"}})", bound));
            if (count >= wanted && count > below)
                return 1000 * (lower + (bound - lower) * (wanted - below) / (count - below));
            lower = bound;
            below = count;
        }
        return 1000 * lower;
    }
};

inline void play_until(std::deque<LightClient>& clients, const std::function<bool()>& is_done) {
    constexpr auto batch_interval =
        std::chrono::nanoseconds(1'000'000'000 / (ticks_per_second * client_batches));
    auto due = std::chrono::steady_clock::now();
    for (std::size_t batch = 0; !is_done(); ++batch) {
        for (std::size_t i = batch % client_batches; i < clients.size(); i += client_batches)
            clients[i].frame(steady_now());
        std::this_thread::sleep_until(due += batch_interval);
    }
}

inline void play_for(std::deque<LightClient>& clients, Seconds seconds) {
    play_until(clients, [end = steady_now() + seconds] { return steady_now() >= end; });
}

/// Returns once they are all in their runs.
inline std::deque<LightClient> bring_back(const std::vector<Identity>& players, std::uint16_t port) {
    std::deque<LightClient> clients;
    for (const Identity& player : players) {
        clients.emplace_back(player, port, static_cast<int>(clients.size()));
        if (clients.size() % 8 == 0) play_for(clients, 0.05);
    }
    play_until(clients, [&, deadline = steady_now() + joining_patience] {
        if (steady_now() > deadline) throw std::runtime_error("Not every client got into its run.");
        return std::ranges::all_of(clients, &LightClient::snapshots);
    });
    return clients;
}

} // namespace throng
