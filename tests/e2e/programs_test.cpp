#include "client/connection/pilot.hpp"
#include "shared/platform/files.hpp"
#include "shared/report/report.hpp"
#include "shared/storage/database.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

#include <list>
#include <thread>

using namespace throng;

namespace {

Report json_from(const std::vector<std::string>& command) {
    Process process(command);
    INFO(process.errors());
    REQUIRE(process.wait() == 0);
    return Report::parse(process.output());
}

struct Client {
    Identity identity = Identity::generate();
    Session session;
    Pilot pilot;

    Client(std::uint16_t port, int number)
        : session({.server = {"127.0.0.1", port}, .name = "Robert'); --" + std::to_string(number)}, identity,
                  steady_now()),
          pilot(number) {
        pilot.wait_for_players = max_players;
    }
};

template <class Done>
void play_until(std::list<Client>& clients, bool piloted, Done is_done) {
    for (const Seconds deadline = steady_now() + 120; !std::ranges::all_of(clients, is_done);) {
        if (steady_now() > deadline)
            FAIL("The clients got stuck. " + clients.front().session.failure().english());
        for (Client& client : clients)
            client.session.update(steady_now(),
                                  piloted ? client.pilot.drive(client.session, steady_now()) : Controls{});
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

} // namespace

TEST_CASE("four clients play waves on a real server, and the result is in SQLite") {
    const Scratch scratch;
    write_file_atomically(scratch.path() / "mod/short.toml",
                          "[rules]\ncombat_seconds_first = 5\ncombat_seconds_last = 5");
    Process server({"throng-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir",
                    scratch.path() / "data", "--content", scratch.path() / "mod"});
    std::list<Client> clients;
    for (int number = 1; number <= max_players; ++number)
        clients.emplace_back(server.listening_port(), number);

    play_until(clients, true, [](Client& client) {
        return client.session.state() == SessionState::Playing && client.session.scene().run.stage == 3;
    });
    for (Client& client : clients) client.session.send({Action::VoteRetire, 1});
    play_until(clients, false, [](Client& client) {
        return client.session.results() && client.session.lifetime_points() == 2;
    });
    const RunSummary results = *clients.front().session.results();
    CHECK(results.kills > 0);
    CHECK(results.players.at(0).tally.gold_earned > 0);
    CHECK(server.stop() == 0);

    Database database(scratch.path() / "data/throng.db");
    const auto run = static_cast<std::int64_t>(clients.front().session.run_id());
    CHECK(database.integer("SELECT count(*) FROM visitors WHERE name LIKE 'Robert''); --_'") == 4);
    for (const Client& client : clients)
        CHECK(database.integer("SELECT points FROM receipts WHERE run = ? AND profile = ?",
                               {run, client.identity.public_key()}) == 2);
}

TEST_CASE("bots fill rooms four at a time, and keep their profiles") {
    const Scratch scratch;
    Process server({"throng-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir",
                    scratch.path() / "server", "--cheats"});
    const std::string address = "127.0.0.1:" + std::to_string(server.listening_port());
    const Words command{
        "throng-tool", "bots",   "--connect", address,     "--count", "5",          "--seconds",
        "2",           "--mode", "Sandbox",   "--enemies", "200",     "--data-dir", scratch.path() / "bots",
        "--retire",    "--json"};
    const Report bots = json_from(command).at("bots");
    std::map<std::string, int> rooms;
    for (const Report& bot : bots) {
        ++rooms[bot.at("room")];
        CHECK(bot.at("connected") == true);
        CHECK(bot.at("enemies_seen") > 100);
    }
    CHECK(rooms.size() == 2);
    CHECK(json_from(command).at("bots").at(4).at("profile_id") == bots.at(4).at("profile_id"));

    Process refused({"throng-tool", "bots", "--connect", address, "--count", "1", "--room", "NOWHERE1"});
    CHECK(refused.wait() == 1);
    CHECK(refused.errors() == "Bot 1: No room on this server has that code; check it with the host.\n");
}

TEST_CASE("bots take --enemies without --mode, and it does not ask for the sandbox") {
    const Scratch scratch;
    // It allows no cheats, and so would refuse the sandbox.
    Process server({"throng-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir", scratch.path()});
    const std::string address = "127.0.0.1:" + std::to_string(server.listening_port());
    const Words bots{"throng-tool", "bots", "--connect", address, "--count", "1",
                     "--seconds",   "1",    "--enemies", "200",   "--json"};
    CHECK(json_from(bots).at("bots").at(0).at("connected") == true);
    CHECK(Process(bots + Words{"--mode", "sandbox"}).wait() == 1);
}

TEST_CASE("bots take several seats each, and others watch them") {
    const Scratch scratch;
    Process server({"throng-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir", scratch.path()});
    const Words bots{
        "throng-tool", "bots", "--connect", "127.0.0.1:" + std::to_string(server.listening_port()),
        "--count",     "2",    "--json"};
    Process players(bots + Words{"--seats", "2", "--seconds", "6"});
    Report rooms;
    for (int tries = 0; tries < 100 && (rooms.empty() || rooms[0]["players"] != 4); ++tries)
        rooms = json_from({"throng-tool", "rooms", "--connect", bots[3], "--json"}).at("rooms");
    REQUIRE(rooms.size() == 1);

    const Report watchers =
        json_from(bots + Words{"--spectate", "--room", rooms[0]["code"].get<std::string>(), "--seconds", "3"})
            .at("bots");
    for (const Report& watcher : watchers) {
        CHECK(watcher.at("connected") == true);
        CHECK(watcher.at("enemies_seen") > 0);
    }
    REQUIRE(players.wait() == 0);
    CHECK(Report::parse(players.output()).at("bots").at(1).at("seats") == 2);
}

#ifndef _WIN32 // it needs LD_PRELOAD
TEST_CASE("setting the wall clock forward and back drops nobody") {
    const Scratch scratch;
    const std::vector<std::string> faked{"LD_PRELOAD=libjumping-clock.so",
                                         "LD_LIBRARY_PATH=" THRONG_PRELOAD_DIR};
    Process server(
        {"throng-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir", scratch.path(), "--log-json"},
        faked);
    Process bots({"throng-tool", "bots", "--connect", "127.0.0.1:" + std::to_string(server.listening_port()),
                  "--count", "2", "--seconds", "5", "--net-sim", "rtt=200,loss=5", "--json"},
                 faked);
    REQUIRE(bots.wait() == 0);
    INFO(bots.output() << bots.errors() << server.output());
    const Report report = Report::parse(bots.output());
    for (const Report& bot : report.at("bots")) {
        CHECK(bot.at("connected") == true);
        CHECK(bot.at("reconnects") == 0);
        CHECK(bot.at("snapshots") > 0);
    }
    REQUIRE(server.stop() == 0);
    // The server did see the years go back.
    const Report first_line = Report::parse(server.output().substr(0, server.output().find('\n')));
    const int year_logged = std::stoi(first_line.at("time").get<std::string>());
    const std::chrono::year_month_day today(floor<std::chrono::days>(std::chrono::system_clock::now()));
    CHECK(static_cast<int>(today.year()) - year_logged >= 9);
}
#endif

TEST_CASE("replay prints a log's last world as a keyframe") {
    const Report keyframe = json_from({"throng-tool", "replay", "--keyframe",
                                       THRONG_SOURCE_DIR "/tests/saves/fixtures/input-log-4.replay"});
    CHECK(keyframe.at("world").at("tick") == 7000);
}

TEST_CASE("simulate repeats itself, and content counts") {
    const std::vector<std::string> command{"throng-tool", "simulate", "--mode", "waves",
                                           "--players",   "2",        "--seed", "5",
                                           "--max-ticks", "3000",     "--json"};
    const Report run = json_from(command);
    CHECK(run.at("outcome") == "unfinished");
    CHECK(run.at("ticks") == 3000);
    CHECK(run.at("kills") > 0);
    CHECK(json_from(command) == run);

    const Report counts = json_from({"throng-tool", "content", "--json"});
    for (const auto& [key, least] : std::map<std::string, int>{{"characters", 12},
                                                               {"weapons", 24},
                                                               {"evolutions", 16},
                                                               {"items", 60},
                                                               {"enemies", 19},
                                                               {"elites", 6},
                                                               {"bosses", 4},
                                                               {"formations", 6}})
        CHECK(counts.at(key) >= least);
}

#ifndef _WIN32 // the benchmarks are built for Linux
TEST_CASE("the benchmarks run and report") {
    const Report crowd = json_from({"throng-bench", "crowd", "--enemies", "100", "--json"});
    for (const char* key : {"crowd_ms", "full_tick_ms", "box2d_ms"}) CHECK(crowd.at(key) > 0);
    const Report net = json_from({"throng-bench", "net", "--enemies", "300", "--seconds", "10", "--json"});
    CHECK(net.at("wire_bytes_per_s") <= 5000);
    CHECK(net.at("near_error_p99_px") <= 3);
    const Report rooms = json_from({"throng-bench", "rooms", "--rooms", "2", "--seconds", "1", "--json"});
    CHECK(rooms.at("players") == 8);
    for (const char* key : {"tick_p99_ms", "rss_bytes_per_room", "snapshots_per_player_per_s"})
        CHECK(rooms.at(key) > 0);
}
#endif

TEST_CASE("programs explain themselves and exit with 2 on a usage error") {
    for (const char* program : {"throng-server", "throng-tool", on_windows ? "throng" : "throng-bench"}) {
        INFO(program);
        Process version({program, "--version"});
        CHECK(version.wait() == 0);
        CHECK(version.output().starts_with(program));
        CHECK(Process({program, "--help"}).wait() == 0);
        Process wrong({program, "--nonsense"});
        CHECK(wrong.wait() == 2);
        CHECK(wrong.output().empty());
        CHECK(std::ranges::count(wrong.errors(), '\n') == 1);
    }
    CHECK(Process({"throng-tool", "content", "/nowhere"}).wait() == 2);
    CHECK(Process({"throng-tool", "bots", "--connect", "a:b"}).wait() == 2);
}

#ifdef THRONG_HAS_SHARED_ENET
TEST_CASE("a shared ENet that would ignore the program's sockets and clock is refused") {
    const Scratch data;
    Process server({"throng-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir", data.path()},
                   {"LD_PRELOAD=libsymbolic-enet.so", "LD_LIBRARY_PATH=" THRONG_PRELOAD_DIR});
    CHECK(server.wait() == 1);
    CHECK(server.errors().starts_with("This system's ENet was linked with -Bsymbolic"));
}
#endif
