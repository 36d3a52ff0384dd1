#include "client/connection/run_client.hpp"
#include "server/core/listen_server.hpp"
#include "server/store/catch_up.hpp"
#include "server/store/checkpoints.hpp"
#include "shared/base/log.hpp"
#include "shared/sim/state/world.hpp"
#include "tests/progress/helpers.hpp"
#include "tests/support/process.hpp"

#include <thread>

using namespace throng;
namespace fs = std::filesystem;

namespace {

/// A player on the wall clock.
struct Visitor {
    Visitor(std::uint16_t port, const std::shared_ptr<Profile>& profile)
        : session({.server = {"127.0.0.1", port}, .profile = profile}, profile->identity(), steady_now()) {}

    Session session;
    Pilot pilot;
    bool piloted = true;
};

bool play_until(std::list<Visitor>& visitors, const std::function<bool()>& holds, Seconds patience = 60) {
    for (const Seconds deadline = steady_now() + patience; !holds();) {
        const Seconds now = steady_now();
        if (now >= deadline) return false;
        for (Visitor& visitor : visitors) {
            visitor.session.update(now,
                                   visitor.piloted ? visitor.pilot.drive(visitor.session, now) : Controls{});
            visitor.session.take_events();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(8));
    }
    return true;
}

Words server_command(const fs::path& data, const fs::path& mod, std::uint16_t port = 0) {
    return {"throng-server", "--bind", "127.0.0.1", "--port", std::to_string(port),
            "--data-dir",    data,     "--content", mod};
}

/// Clears one wave and retires. Returns the player's maximum HP at the start.
int play_one_wave(std::uint16_t port, const fs::path& home) {
    const auto profile = std::make_shared<Profile>(home);
    std::list<Visitor> visitors;
    Visitor& visitor = visitors.emplace_back(port, profile);
    Session& session = visitor.session;
    REQUIRE(play_until(visitors, [&] { return session.state() == SessionState::Playing; }));
    const int max_hp = session.scene().me().max_hp;
    REQUIRE(play_until(visitors, [&] { return profile->receipt_for(session.run_id()) != nullptr; }));
    visitor.piloted = false;
    session.send({Action::VoteRetire, 1});
    REQUIRE(
        play_until(visitors, [&] { return profile->receipt_for(session.run_id())->outcome == "retired"; }));
    return max_hp;
}

std::int64_t points_in(const fs::path& database) {
    return Database(database, Database::Access::Read).integer("SELECT total(points) FROM receipts");
}

} // namespace

TEST_CASE("points earned solo are spent, used on two dedicated servers, and counted once at home") {
    silence_log();
    const Scratch scratch;
    const fs::path home = scratch.path() / "home";
    const fs::path mod = write_quick_mod(scratch.path());
    const ServerConfig solo{.bind = "127.0.0.1", .port = 0, .data_dir = home, .content = {mod}};
    CHECK(play_one_wave(ListenServer(solo).port(), home) == 100);

    const Words buy{"throng-tool", "profile", "buy", "Health", "--data-dir", home};
    REQUIRE(Process(buy).wait() == 0);
    Process too_dear(buy);
    CHECK(too_dear.wait() == 1);
    CHECK(too_dear.errors() == "Health level 2 costs 4 points, and the profile has 0 left.\n");

    for (const char* name : {"first", "second"}) {
        const Process server(server_command(scratch.path() / name, mod));
        CHECK(play_one_wave(server.listening_port(), home) == 110);
        const fs::path backup = scratch.path() / (std::string(name) + ".db");
        REQUIRE(Process({"throng-server", "backup", backup, "--data-dir", scratch.path() / name}).wait() ==
                0);
    }
    CHECK(points_in(scratch.path() / "first.db") == 4);
    CHECK(points_in(scratch.path() / "second.db") == 6);

    {
        const ListenServer server(solo);
        std::list<Visitor> visitors;
        Visitor& visitor = visitors.emplace_back(server.port(), std::make_shared<Profile>(home));
        visitor.piloted = false;
        REQUIRE(play_until(visitors, [&] { return visitor.session.state() == SessionState::Lobby; }));
        CHECK(visitor.session.lifetime_points() == 6);
    }
    CHECK(points_in(home / server_database_file) == 6);
    Process show({"throng-tool", "profile", "show", "--json", "--data-dir", home});
    REQUIRE(show.wait() == 0);
    CHECK(mentions(show.output(), R"("points":6,"unspent_points":4,"runs":3)"));
}

// THRONG_KILLS=100 runs the long form.
TEST_CASE("after kill -9 the database is intact, no receipt is lost or doubled, and the run goes on",
          "[kills]") {
    const char* wanted = std::getenv("THRONG_KILLS");
    const int kills = wanted ? std::stoi(wanted) : 3;
    const Scratch scratch;
    const fs::path data = scratch.path() / "server";
    const fs::path mod = write_quick_mod(scratch.path());
    std::optional<Process> server(server_command(data, mod));
    const std::uint16_t port = server->listening_port();
    std::list<Visitor> visitors;
    for (int i = 0; i < 2; ++i) visitors.emplace_back(port, new_profile()).pilot.wait_for_players = 2;
    Session& watched = visitors.front().session;
    const auto tick_seen = [&] { return watched.run_client()->last_snapshot().tick; };
    const auto all_play = [&] {
        return std::ranges::all_of(visitors, [](const Visitor& visitor) {
            const Session& session = visitor.session;
            return session.state() == SessionState::Playing && !session.reconnecting() &&
                   session.run_client()->started();
        });
    };

    Random random{Catch::rngSeed() + 1ULL};
    Tick most_ticks_lost = 0;
    int resumed = 0;
    for (int kill = 0; kill < kills; ++kill) {
        CAPTURE(kill);
        REQUIRE(play_until(visitors, all_play));
        play_until(visitors, [] { return false; }, random.between(0.3f, kill == 0 ? 1 : 7));
        REQUIRE(play_until(visitors, [&] { return all_play() && tick_seen() > 15; }));
        server->kill();
        const std::uint64_t run = watched.run_id();
        const Tick seen = tick_seen();
        const std::uint64_t reconnects = visitors.back().session.stats().reconnects;

        // A copy, so that it is the restarted server that recovers the real files.
        const Scratch copy;
        for (const fs::path& file : fs::directory_iterator(data))
            fs::copy_file(file, copy.path() / file.filename());
        Database database(copy.path() / server_database_file);
        Query integrity = database.query("PRAGMA integrity_check");
        REQUIRE((integrity.next() && integrity.text(0) == "ok"));
        for (const Visitor& visitor : visitors) {
            const Profile& profile = visitor.session.profile();
            for (const auto& [key, held] : profile.receipts()) {
                const auto stored = find_receipt(database, held.receipt.profile, key.second, key.first);
                REQUIRE(stored.value().receipt.sequence >= held.receipt.sequence);
                REQUIRE(stored->receipt.count(Measure::Points) == 2 * stored->receipt.count(Measure::Stages));
                REQUIRE(stored->receipt.count(Measure::Stages) <= stored->receipt.count(Measure::Stage));
            }
            REQUIRE(visitor.session.lifetime_points() <=
                    database.integer("SELECT total(points) FROM receipts WHERE profile = ?",
                                     {profile.identity().public_key()}));
        }
        std::optional<LoggedRun> saved;
        for (Checkpoint& found :
             find_saved_run(copy.path(), watched.profile().identity().public_key()).runs) {
            catch_up(saved.emplace(read_log(database, std::move(found))));
            INFO(saved->trouble);
            REQUIRE(saved->trouble.empty());
        }

        server.emplace(server_command(data, mod, port));
        REQUIRE(play_until(
            visitors, [&] { return all_play() && visitors.back().session.stats().reconnects > reconnects; }));
        if (!saved || saved->checkpoint.world->run.phase == Phase::Over) {
            REQUIRE(play_until(visitors,
                               [&] { return watched.profile().receipt_for(run)->outcome != "unfinished"; }));
            continue;
        }
        ++resumed;
        most_ticks_lost = std::max(most_ticks_lost, seen - saved->checkpoint.world->tick);
        REQUIRE(most_ticks_lost <= ticks_per_second);
        REQUIRE(watched.run_id() == run);
        REQUIRE(visitors.back().session.run_id() == run);
        REQUIRE(tick_seen() >= saved->checkpoint.world->tick);
    }
    CHECK(play_until(visitors, [&] {
        return watched.lifetime_points() > 0 &&
               watched.lifetime_points() == watched.profile().career().points;
    }));
    CHECK(resumed > 0);
    if (wanted)
        WARN(kills << " kills, " << resumed << " resumed, at most " << most_ticks_lost * tick_seconds
                   << " s lost, " << watched.lifetime_points() << " points");
}
