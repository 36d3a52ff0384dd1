#include "shared/net/rcon_frame.hpp"
#include "shared/platform/sockets.hpp"
#include "shared/storage/database.hpp"
#include "tests/ops/helpers.hpp"
#include "tests/ops/tcp.hpp"
#include "tests/support/scrape.hpp"

#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

using namespace throng;

namespace {

Session& play_on(Deployment& deployment, const RunSetup& setup = {}) {
    Session& session =
        deployment.players
            .emplace_back(SessionOptions{
                .server = {"127.0.0.1", deployment.port}, .setup = setup, .wish = RoomWish::NewPublic})
            .session;
    REQUIRE(deployment.until([&] { return session.state() == SessionState::Lobby; }));
    session.choose(0, true);
    const bool plays = deployment.until([&] { return session.state() == SessionState::Playing; });
    INFO(session.failure().english() << deployment.server->output());
    REQUIRE(plays);
    return session;
}

#ifndef _WIN32 // only the cases that need Linux use it
bool plays_on(Deployment& deployment, const Session& player) {
    const std::uint64_t before = player.stats().snapshots;
    return deployment.until([&] { return player.stats().snapshots > before + 10; });
}
#endif

} // namespace

#ifndef _WIN32 // these need signals and a shell
TEST_CASE("a server carries on when its terminal closes") {
    Deployment deployment;
    const Session& player = play_on(deployment);
    kill(deployment.server->id(), SIGHUP);
    CHECK(plays_on(deployment, player));
    CHECK(deployment.server->stop() == 0);
}

TEST_CASE("a server whose output nobody reads plays on, and stops when told") {
    const Scratch scratch;
    const std::string pipe = scratch.path() / "pipe";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    const int reader = open(pipe.c_str(), O_RDWR | O_NONBLOCK);
    Deployment deployment;
    deployment.server->stop();
    for (const std::string filler(4096, 'x'); write(reader, filler.data(), filler.size()) > 0;) {
    }
    deployment.server.emplace(std::vector<std::string>{
        "/bin/sh", "-c", R"(exec "$0" --bind 127.0.0.1 --port "$1" --data-dir "$2" >"$3")",
        std::string(THRONG_BIN_DIR) + "/throng-server", std::to_string(deployment.port),
        deployment.data.path(), pipe});
    CHECK(plays_on(deployment, play_on(deployment)));
    CHECK(deployment.server->stop() == 0);
    close(reader);
}
#endif

TEST_CASE("a room that cannot keep up falls behind alone, and is reported") {
    // Choosing targets among thousands, thousands of times in a tick, is the most that a mod can cost.
    const Scratch mod;
    std::string heavy = "[sandbox]\nweapons = ['heavy']\n[weapon.heavy]\nname = 'Heavy'\nprice = 1\n";
    for (int ability = 0; ability < 32; ++ability)
        heavy += "[[weapon.heavy.ability]]\ncooldown = 0.05\ncarrier = 'strike'\ntarget = 'toughest'\nrange "
                 "= 2000\namount = 48\nrepeat = 3\n";
    write_file_atomically(mod.path() / "heavy.toml", heavy);
    Deployment deployment({"--cheats", "--content", mod.path(), "--http-port", "0", "--threads", "1"});
    const std::uint16_t http = deployment.server->port_logged_after("HTTP is on");
    Session& slow = play_on(deployment, {.mode = Mode::Sandbox, .sandbox_enemies = 8000});
    const Session& other = play_on(deployment);
    REQUIRE(deployment.until([&] {
        return mentions(deployment.server->output(), "Room " + slow.lobby().code + " cannot keep up");
    }));
    const std::uint64_t slow_before = slow.stats().snapshots, other_before = other.stats().snapshots;
    // How soon the other room draws ahead depends on the machine. Were both held back, it never would.
    const auto has_drawn_ahead = [&] {
        const std::uint64_t slow_gain = slow.stats().snapshots - slow_before;
        return slow_gain >= 5 && other.stats().snapshots - other_before >= slow_gain + 20;
    };
    REQUIRE(deployment.until(has_drawn_ahead, 120));
    CHECK(scrape(http).at("slow_rooms") >= 1);
    CHECK(scrape(http).at("skipped_room_ticks_total") > 0);
    CHECK(mentions(slow.take_notices().at(0), "runs slowly"));
    CHECK(deployment.server->stop() == 0);
}

TEST_CASE("with its database locked a server takes players in, tells them, and exits with 1") {
    Deployment deployment;
    Database locker(deployment.data.path() / server_database_file);
    locker.run_script("BEGIN IMMEDIATE");
    Session& player = play_on(deployment);
    CHECK(deployment.until([&] {
        return std::ranges::any_of(player.take_notices(),
                                   [](const std::string& notice) { return mentions(notice, "cannot save"); });
    }));
    CHECK(deployment.server->stop() == 1);
    CHECK(deployment.server->errors().starts_with("Not everything was saved."));
}

TEST_CASE("a server says what buffers its socket was granted, and warns if they are small") {
    Deployment deployment({"--http-port", "0"});
    const double granted =
        scrape(deployment.server->port_logged_after("HTTP is on")).at("socket_buffer_bytes");
    CHECK(granted > 0);
    CHECK(granted <= wanted_socket_buffer_bytes);
    CHECK(mentions(deployment.server->output(), "net.core.rmem_max") ==
          (!on_windows && granted < wanted_socket_buffer_bytes));
}

TEST_CASE("RCON marks the end of a reply as Valve's servers do") {
    const Deployment deployment({"--rcon-port", "0", "--rcon-password", "right"});
    Tcp link(deployment.server->port_logged_after("RCON is on"));
    const std::string sent = write_rcon_frame({1, RconFrame::LoginRequest, "right"}) +
                             write_rcon_frame({2, RconFrame::Order, "bans"}) +
                             write_rcon_frame({2, RconFrame::Answer});
    link.say(sent);
    const std::string expected =
        write_rcon_frame({1, RconFrame::LoginAnswer}) + write_rcon_frame({2, RconFrame::Answer, "No bans."}) +
        write_rcon_frame({2, RconFrame::Answer}) + std::string("\x0e\0\0\0\2\0\0\0\0\0\0\0\0\1\0\0\0\0", 18);
    while (link.heard.size() < expected.size() && link.listen(20'000)) {
    }
    CHECK(link.heard == expected);
}

#ifndef _WIN32 // it needs /dev/full
TEST_CASE("a report that cannot be written is a failure") {
    CHECK(Process({"/bin/sh", "-c", R"("$0" --json content >/dev/full)", THRONG_BIN_DIR "/throng-tool"})
              .wait() == 1);
}
#endif
