#include "client/connection/wording.hpp"
#include "shared/math/random.hpp"
#include "shared/saves/reading/soundness.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/support/rig.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>

namespace throng {
namespace {

constexpr std::size_t population = 12;
constexpr int rounds = 6;
constexpr std::array modes{Mode::Waves, Mode::Horde, Mode::Bastion, Mode::Sandbox};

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
    explicit Soak(std::uint64_t seed) : random_{seed} {}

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
        return report;
    }

private:
    void leave(Regular& regular) {
        if (regular.client) rig_.disconnect(*std::exchange(regular.client, nullptr));
    }

    void join(Regular& regular) {
        // Each keeps to one mode, and so meets the others who do.
        const Mode mode = modes[static_cast<std::size_t>(&regular - regulars_.data()) % modes.size()];
        SessionOptions options{.setup = RunSetup{.mode = mode, .sandbox_enemies = 500}};
        for (RoomEntry& entry : rig_.server->rooms())
            if (entry.room().lobby().setup.mode == mode) options.room = entry.room().lobby().code;
        if (random_.chance(0.3f)) options.link = LinkConditions{150, 30, 8, 2};
        regular.client = &rig_.connect(options, regular.identity);
        regular.client->piloted = true;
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
        if (session.state() == SessionState::Failed) {
            // The room that it asked for may have closed on the way.
            if (session.failure().english() != explain(DisconnectReason::NoSuchRoom))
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
    Rig rig_{{.cheats = true, .rejoin_seconds = 20, .threads = 2}};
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
