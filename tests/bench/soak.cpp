
#include "server/web/web_port.hpp"
#include "shared/math/random.hpp"
#include "shared/saves/reading/soundness.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/ops/tcp.hpp"
#include "tests/support/rig.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <thread>

namespace throng {
namespace {

/// Each mode has one of each.
enum class Habit : std::uint8_t { Native, Browser, Couch, Spectator, Count };
constexpr std::array<std::string_view, count_of<Habit>> habit_names{"native", "browser", "couch",
                                                                    "spectator"};

/// The web port goes by the wall clock, and would take a faster browser for a flood.
constexpr double fastest_pace = 5;
constexpr int rounds = 6;
constexpr std::array modes{Mode::Waves, Mode::Horde, Mode::Bastion, Mode::Sandbox};
constexpr std::size_t population = modes.size() * count_of<Habit>;

double resident_bytes() {
    double pages = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> pages >> resident;
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double heap_bytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

struct Regular {
    Identity identity = Identity::generate();
    RigClient* client = nullptr;
    Seconds wakes_at = 0;
};

/// A server, and regulars who come and go at random.
class Soak {
public:
    explicit Soak(std::uint64_t seed) : random_{seed} {
        rig_.each_frame = [due = std::chrono::steady_clock::now()](Seconds) mutable {
            constexpr std::chrono::duration<double> frame(tick_seconds / Rig::frames_per_tick / fastest_pace);
            due = std::max(due + std::chrono::duration_cast<std::chrono::nanoseconds>(frame),
                           std::chrono::steady_clock::now() - std::chrono::milliseconds(50));
            std::this_thread::sleep_until(due);
        };
    }

    /// Plays, and then has everyone leave and waits for the rooms to close.
    Report round(Seconds seconds) {
        double peak = 0;
        for (const Seconds end = rig_.now() + seconds; rig_.now() < end;) {
            for (Regular& regular : regulars_) live_a_second(regular);
            rig_.run_for(1);
            inspect_rooms();
            peak = std::max(peak, resident_bytes());
        }
        for (Regular& regular : regulars_) leave(regular);
        if (!rig_.run_until([&] { return rig_.server->is_idle(); }, 60))
            throw std::runtime_error("The server kept a room or a connection after everyone had left.");
        if (!rig_.server->store().trouble().empty())
            throw std::runtime_error(rig_.server->store().trouble().english());
        return {{"peak_rss_bytes", peak},
                {"emptied_rss_bytes", resident_bytes()},
                {"emptied_heap_bytes", heap_bytes()}};
    }

    Report totals() const {
        Report report{{"logins", rig_.server->totals().logins}, {"leaves", leaves_}, {"drops", drops_}};
        for (const Mode mode : modes)
            report[fmt::format("{}_room_minutes", mode_names[index_of(mode)])] =
                room_seconds_[index_of(mode)] / 60;
        for (std::size_t habit = 0; habit < habit_names.size(); ++habit) {
            if (played_seconds_[habit] == 0)
                throw std::runtime_error(
                    fmt::format("No {} got into a run; soak for longer.", habit_names[habit]));
            report[fmt::format("{}_minutes", habit_names[habit])] = played_seconds_[habit] / 60.0;
        }
        return report;
    }

private:
    void leave(Regular& regular) {
        if (regular.client) rig_.disconnect(*std::exchange(regular.client, nullptr));
    }

    Habit habit_of(const Regular& regular) const {
        return static_cast<Habit>(static_cast<std::size_t>(&regular - regulars_.data()) / modes.size());
    }

    void join(Regular& regular) {
        // Each keeps to one mode, and so meets the others who do.
        const Mode mode = modes[static_cast<std::size_t>(&regular - regulars_.data()) % modes.size()];
        SessionOptions options{.setup = RunSetup{.mode = mode, .sandbox_enemies = 500}};
        for (RoomEntry& entry : rig_.server->rooms())
            if (entry.room().lobby().setup.mode == mode) options.room = entry.room().lobby().code;
        const Habit habit = habit_of(regular);
        options.seats = habit == Habit::Spectator ? 0 : habit == Habit::Couch ? 2 : 1;
        if (habit == Habit::Spectator && options.room.empty()) return;
        if (habit == Habit::Browser) {
            options.server = {"127.0.0.1", rig_.server->web()->local().port};
            options.open_socket = [](const Address& address) {
                return std::make_unique<SocketCarrier>(address.port, 1, "");
            };
        } else if (random_.chance(0.3f)) {
            options.link = LinkConditions{150, 30, 8, 2};
        }
        regular.client = &rig_.connect(options, regular.identity);
        regular.client->piloted = habit != Habit::Spectator;
    }

    void live_a_second(Regular& regular) {
        if (!regular.client) {
            if (random_.chance(1 / 20.f)) join(regular);
            return;
        }
        Session& session = regular.client->session;
        regular.client->stalled = rig_.now() < regular.wakes_at;
        if (regular.client->stalled) return;
        session.take_events();
        session.take_notices();
        if (session.state() == SessionState::Playing) ++played_seconds_[index_of(habit_of(regular))];
        // The pilot has only the first seat.
        if (session.state() == SessionState::Lobby && session.seats().size() > 1)
            session.choose(session.seats().back(), 0, true);
        if (session.state() == SessionState::Failed) {
            // The room that it asked for may have closed or filled up.
            using enum DisconnectReason;
            if (std::ranges::count(std::array{NoSuchRoom, RoomFull, RoomClosed}, session.failure_reason()) ==
                0)
                throw std::runtime_error("A client gave up. " + session.failure().english());
            leave(regular);
        } else if (random_.chance(1 / 150.f)) {
            ++leaves_;
            leave(regular);
        } else if (random_.chance(1 / 150.f) && session.state() == SessionState::Playing &&
                   !session.reconnecting()) {
            ++drops_;
            regular.wakes_at = rig_.now() + random_.between(2, 40);
        } else if (random_.chance(1 / 60.f)) {
            session.say("Still here");
            session.set_bot(max_players - 1, random_.chance(0.5f));
        }
    }

    void inspect_rooms() {
        if (rig_.server->totals().room_failures > 0) throw std::runtime_error("A room failed.");
        for (RoomEntry& entry : rig_.server->rooms())
            if (const ServedRun* run = entry.room().run()) {
                ++room_seconds_[index_of(run->world().setup.mode)];
                require_sound(run->world());
            }
    }

    Random random_;
    Rig rig_{{.cheats = true, .rejoin_seconds = 20, .threads = 2, .max_per_address = 64, .web_port = 0}};
    std::array<int, count_of<Habit>> played_seconds_{};
    std::array<Regular, population> regulars_;
    std::array<int, count_of<Mode>> room_seconds_{};
    int leaves_ = 0;
    int drops_ = 0;
};

} // namespace

Report bench_soak(double minutes, std::uint64_t seed) {
    Soak soak(seed);
    Report played = Report::array();
    for (int round = 1; round <= rounds; ++round) {
        played.push_back(soak.round(minutes * 60 / rounds));
        fmt::print(stderr, "Played {:g} of {:g} minutes\n", minutes * round / rounds, minutes);
    }
    Report report = soak.totals();
    report["rounds"] = played;
    return report;
}

} // namespace throng
