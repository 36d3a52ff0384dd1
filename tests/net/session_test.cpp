#include "client/connection/run_client.hpp"
#include "client/connection/server_link.hpp"
#include "shared/content/builds.hpp"
#include "shared/sim/systems/players/vitals.hpp"
#include "tests/net/company.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/link_meter.hpp"
#include "tests/support/mods.hpp"

using namespace throng;

namespace {

const LinkConditions home_link{.rtt_ms = 150, .jitter_ms = 20, .loss_percent = 5, .duplicate_percent = 1};

RunSetup sandbox_of(int enemies) {
    return {.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = enemies};
}

std::string failure_of(Rig& rig, const SessionOptions& options) {
    RigClient& client = rig.connect(options);
    REQUIRE(rig.run_until([&] { return client.is(SessionState::Failed); }));
    return client.session.failure().english();
}

/// Logs in, does something wrong, and returns why the server closed the connection.
DisconnectReason fate_of(Rig& rig, const std::function<void(ServerLink&)>& misbehave) {
    const Identity identity = Identity::generate();
    ServerLink link({.server = {"127.0.0.1", rig.config.port}}, identity, rig.now());
    const auto log_in_and_misbehave = [&] {
        link.send(Channel::Reliable, encode<ClientMessage>(Login{}));
        misbehave(link);
    };
    try {
        rig.run_until(
            [&] {
                link.poll(rig.now(), {log_in_and_misbehave, [](Channel, ByteView) {}});
                return false;
            },
            3);
    } catch (const LinkClosed& closed) {
        return closed.reason;
    }
    return DisconnectReason::Count;
}

} // namespace

TEST_CASE("a run starts when all four are ready, and the lobby is there after it") {
    Rig rig;
    for (int i = 0; i < 4; ++i) rig.connect({.name = "  Ünï\ncode ##" + std::to_string(i)});
    rig.run_for(1);
    Session& leader = rig.clients.front().session;
    Session& last = rig.clients.back().session;
    CHECK(last.lobby().seats[leader.seat()].name == "Ünïcode ##0");
    last.configure({.danger = 3});
    leader.configure({.modifiers = 0, .seed = 77});
    rig.run_for(1);
    for (RigClient& client : rig.clients)
        if (&client.session != &last) client.session.choose(0, true);
    rig.run_for(1);
    CHECK(leader.state() == SessionState::Lobby);
    last.choose(2, true);
    rig.run_for(1);
    REQUIRE(leader.state() == SessionState::Playing);
    CHECK(rig.world().setup == RunSetup{.seed = 77});
    CHECK(leader.kit(last.seat()).build.character == 2);

    for (Player& player : rig.world().players) hurt(rig.world(), player, 1000);
    rig.run_for(1);
    REQUIRE(last.results());
    CHECK(last.results()->outcome == Outcome::Defeat);
    const std::uint64_t first_run = last.run_id();
    for (RigClient& client : rig.clients) client.session.choose(0, true);
    rig.run_for(1);
    CHECK(last.state() == SessionState::Playing);
    CHECK(last.run_id() != first_run);
}

TEST_CASE("on a home link a key moves the player in the next frame, and is seldom corrected") {
    Rig rig;
    rig.start_run(1, {.setup = sandbox_of(50), .link = home_link});
    rig.run_for(2);
    RigClient& client = rig.clients.front();
    const SessionStats before = client.session.stats();
    Random random{3};
    int answered = 0;
    constexpr int presses = 300;
    for (int press = 0; press < presses; ++press) {
        client.controls = {};
        rig.run_for(random.between(0.05f, 0.15f));
        const Vec2 resting = client.session.scene().me().motion.position;
        const Vec2 direction = random.direction();
        client.controls.move = direction;
        for (int frame = 0; frame < Rig::frames_per_tick; ++frame) rig.frame(); // one frame at 60 Hz
        answered += dot(client.session.scene().me().motion.position - resting, direction) > 1 ? 1 : 0;
        if (press % 10 == 0) client.controls.pressed = DashButton;
        rig.run_for(random.between(0.15f, 0.3f));
    }
    const SessionStats& after = client.session.stats();
    CHECK(answered == presses);
    CHECK(after.snapshots - before.snapshots > 1500);
    CHECK(100 * (after.corrections - before.corrections) < after.snapshots - before.snapshots);
}

TEST_CASE("teammates and enemies move smoothly between snapshots") {
    Rig rig;
    rig.start_run(2, {.setup = sandbox_of(1), .link = home_link});
    for (Player& player : rig.world().players) player.armed.clear();
    rig.clients.back().controls.move = {0.25f, 0};
    rig.run_for(3);
    Session& watcher = rig.clients.front().session;
    const auto places = [&] {
        const Scene& scene = watcher.scene();
        return std::array{scene.players[1].motion.position, scene.enemies.at(0).position};
    };
    for (int frame = 0; frame < 240; ++frame) {
        const auto before = places();
        rig.frame();
        REQUIRE(places()[0].x - before[0].x == Approx(50.0 / 120).margin(0.1));
        REQUIRE(distance(places()[1], before[1]) < 2);
    }
}

TEST_CASE("two thousand enemies fit their budget, and what you see is what hits you") {
    Rig rig;
    rig.start_run(4, {.setup = sandbox_of(2000), .link = home_link});
    for (RigClient& client : rig.clients) client.piloted = true;
    rig.run_for(8);
    const LinkFigures figures = measure_links(rig, home_link, 40);
    CHECK(figures.wire_bytes_per_second < 16000);
    CHECK(figures.largest_datagram <= max_datagram_bytes);
    CHECK(figures.view_error_p99_px <= 12);
    // So short a run has too few hits to resolve 1%; throng-bench measures that.
    REQUIRE(figures.hits > 50);
    CHECK(figures.phantom_hit_rate < 0.05);
    CHECK(figures.missed_hit_rate < 0.2);
}

TEST_CASE("on a link too thin for the horde, snapshots back off and stay timely") {
    Rig rig;
    rig.start_run(
        1, {.setup = sandbox_of(10000), .link = LinkConditions{.rtt_ms = 60, .kilobits_per_second = 96}});
    RigClient& client = rig.clients.front();
    client.piloted = true;
    rig.run_for(20);
    const SessionStats before = client.session.stats();
    rig.run_for(10);
    const SessionStats& after = client.session.stats();
    CHECK(after.bytes_in - before.bytes_in < 10 * 13000);
    CHECK(after.snapshots - before.snapshots > 185);
    CHECK(rig.world().tick - client.session.run_client()->last_snapshot().tick < 30);
    CHECK(client.session.scene().enemies.size() > 4000);
}

TEST_CASE("the documented mod is played by a client that does not have it") {
    const std::string mod = documented_mod();
    CHECK(std::ranges::count(mod, '\n') < 25);
    const Scratch folder;
    write_file_atomically(folder.path() / "hailstorm.toml", mod);
    Rig rig({.content = {folder.path()}});
    rig.start_run(1, {.link = home_link});
    RigClient& client = rig.clients.front();
    const Content& content = *client.session.content();
    REQUIRE(find_def(built_in_content()->weapons, "hailstorm") == no_def);
    CHECK(content.weapons.at(client.session.kit(0).build.weapons.at(0).def).name == "Hailstorm");

    client.piloted = true;
    const auto sees = [&](auto bodies, auto is_it) {
        return rig.run_until([&] { return std::ranges::any_of(client.session.scene().*bodies, is_it); });
    };
    CHECK(sees(&Scene::shots, [&](const ShotBody& shot) {
        return content.abilities.at(shot.traits.ability).id == "hailstorm.1";
    }));
    CHECK(sees(&Scene::enemies, [](const EnemyBody& enemy) { return (enemy.traits.status & Frozen) != 0; }));
    CHECK(client.session.stats().largest_datagram <= max_datagram_bytes);
}

TEST_CASE("content reloads mid-run, and a broken file changes nothing") {
    const Scratch folder;
    write_file_atomically(folder.path() / "mod.toml", "[weapon.bolt]\nprice = 1");
    Rig rig({.content = {folder.path()}, .cheats = true});
    rig.start_run(1);
    Session& session = rig.clients.front().session;
    const auto reload = [&](const char* text) {
        write_file_atomically(folder.path() / "mod.toml", text);
        session.reload_content();
        rig.run_for(1);
        return session.take_notices().at(0);
    };
    CHECK(
        reload("[weapon.bolt]\nprice = 0").ends_with("/mod.toml:2: 'price' must be from 1 to 10000, not 0."));
    CHECK_FALSE(rig.world().run.cheated);
    CHECK(reload("[weapon.bolt]\nprice = 2") == "The content was reloaded.");
    CHECK(session.content()->weapons[0].price == 2);
    CHECK(rig.world().run.cheated);
}

TEST_CASE("each refusal has its own sentence") {
    Rig rig({.password = "sesame", .max_rooms = 1});
    CHECK(failure_of(rig, {.password = "Sesame"}) == explain(DisconnectReason::WrongPassword));
    CHECK(failure_of(rig, {.password = "sesame", .room = "NOWHERE1"}) ==
          explain(DisconnectReason::NoSuchRoom));
    CHECK(failure_of(rig, {.password = "sesame", .setup = sandbox_of(5)}) ==
          explain(DisconnectReason::CheatsOff));
    CHECK(failure_of(rig, {.password = "sesame", .setup = RunSetup{.map = 99}}) ==
          explain(DisconnectReason::UnknownSetup));
    for (int i = 0; i < 4; ++i) rig.connect({.password = "sesame"});
    rig.run_for(1);
    CHECK(failure_of(rig, {.password = "sesame"}) == explain(DisconnectReason::RoomFull));
    rig.config.data_dir /= "other";
    CHECK_THROWS_WITH(Server(rig.config),
                      "UDP port " + std::to_string(rig.config.port) +
                          " is already in use; stop the other server or choose another with --port.");

    Transport stranger = connect_bare(rig.config.port, protocol_version + 1);
    std::optional<TransportEvent> event;
    REQUIRE(rig.run_until(
        [&] { return (event = stranger.poll()) && event->type == TransportEvent::Type::Disconnected; }));
    CHECK(event->code == index_of(DisconnectReason::OtherVersion));

    rig.server.reset();
    CHECK(failure_of(rig, {}).starts_with("No Throng server answers at 127.0.0.1:"));
}

TEST_CASE("bad packets cost their sender the connection and nobody else anything") {
    Rig rig;
    rig.start_run(1);
    CHECK(fate_of(rig, [](ServerLink&) {}) == DisconnectReason::Count);
    CHECK(fate_of(rig, [](ServerLink& link) { link.send(Channel::Reliable, Bytes{1, 99}); }) ==
          DisconnectReason::Malformed);
    CHECK(fate_of(rig, [](ServerLink& link) { link.send(Channel::Unreliable, Bytes(9, 0xff)); }) ==
          DisconnectReason::Malformed);
    CHECK(fate_of(rig, [](ServerLink& link) {
              link.send(Channel::Reliable, encode<ClientMessage>(Login{}));
          }) == DisconnectReason::Malformed);
    const auto flood = [](ServerLink& link) {
        for (int i = 0; i < 1000; ++i) link.send(Channel::Reliable, encode<ClientMessage>(SetView{}));
    };
    CHECK(fate_of(rig, flood) == DisconnectReason::Flooding);

    const std::unique_ptr<Carrier> stranger = loopback_carrier();
    Random random{5};
    for (const std::size_t size : {1, 4, 48, 1200, 5000}) {
        Bytes junk(size);
        for (std::uint8_t& byte : junk) byte = static_cast<std::uint8_t>(random.next());
        stranger->send(loopback_at(rig.config.port), junk);
    }
    rig.run_for(1);
    const Session& bystander = rig.clients.front().session;
    CHECK(bystander.state() == SessionState::Playing);
    CHECK(bystander.stats().snapshots == static_cast<std::uint64_t>(rig.world().tick / ticks_per_snapshot));
}

TEST_CASE("cheats and the server's own commands are ignored from a client") {
    Rig rig({.cheats = false});
    rig.start_run(1);
    for (const Action action : {Action::CheatGodMode, Action::CheatSkipWaves, Action::Leave})
        rig.clients.front().session.send({action, 1});
    rig.run_for(1);
    CHECK(rig.world().players[0].present);
    CHECK_FALSE(rig.world().run.cheated);
}

TEST_CASE("a seat belongs to its profile, and the autopilot holds it meanwhile") {
    Rig rig;
    rig.start_run(2);
    const Identity identity = rig.clients.back().identity;
    rig.world().players[0].god = true;
    rig.world().players[1].gold = 4321;
    rig.disconnect(rig.clients.back());
    const Vec2 left_at = rig.world().players[1].position();
    rig.run_for(8);
    CHECK(rig.world().players[1].position() != left_at);
    CHECK_FALSE(rig.clients.front().session.lobby().seats[1].connected);

    RigClient& back = rig.connect({}, identity);
    REQUIRE(rig.run_until([&] { return back.is(SessionState::Playing); }));
    CHECK(back.session.seat() == 1);
    CHECK(back.session.scene().me().gold >= 4321);
}
