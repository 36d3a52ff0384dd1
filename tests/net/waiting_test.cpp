#include "server/rooms/room_runner.hpp"
#include "tests/net/company.hpp"
#include "tests/support/process.hpp"
#include "tests/support/udp.hpp"

using namespace throng;

TEST_CASE("a public lobby starts without someone idle, who loses the lead and can join later") {
    Rig rig;
    RigClient& idle = knock(rig);
    const int others = GENERATE(1, 3);
    for (int i = 0; i < others; ++i) knock(rig);
    RigClient& eager = rig.clients.back();
    for (RigClient& client : rig.clients)
        if (&client != &idle) client.session.choose(0, true);
    const int wait = others == 1 ? 30 : 15;
    rig.run_for(wait - 2.5);
    CHECK(idle.session.lobby().starts_in == 3);
    CHECK(eager.is(SessionState::Lobby));
    rig.run_for(3);
    CHECK(eager.is(SessionState::Playing));
    CHECK(idle.is(SessionState::Lobby));
    CHECK(idle.session.lobby().leader == 1);
    idle.session.choose(0, true);
    CHECK(rig.run_until([&] { return idle.is(SessionState::Playing); }, 1));
}

TEST_CASE("friends are waited for until most have been ready for a minute") {
    Rig rig;
    RigClient& leader = knock(rig, {.wish = RoomWish::NewPrivate});
    RigClient& second = knock(rig, {.room = code_of(leader)});
    RigClient& third = knock(rig, {.room = code_of(leader)});
    second.session.choose(0, true);
    rig.run_for(70);
    CHECK(leader.session.lobby().starts_in == 0);
    CHECK(leader.session.lobby().leader == 0);
    third.session.choose(0, true);
    rig.run_for(50);
    third.session.choose(0, false);
    rig.run_for(1);
    CHECK(leader.session.lobby().starts_in == 0);
    third.session.choose(0, true);
    rig.run_for(59);
    CHECK(second.is(SessionState::Lobby));
    CHECK(rig.run_until([&] { return second.is(SessionState::Playing); }, 2));
}

TEST_CASE("the leader of a public lobby who does nothing for a minute passes the lead on") {
    Rig rig;
    RigClient& idle = knock(rig);
    RigClient& other = knock(rig);
    rig.run_for(50);
    other.session.say("Can we play Horde?");
    rig.run_for(5);
    CHECK(idle.session.lobby().leader == 0);
    rig.run_for(10);
    CHECK(idle.session.lobby().leader == 1);
}

TEST_CASE("the dearest rooms are set apart until the rest fit in a tick") {
    CHECK(least_cost_set_apart({0.0003, 0.003, 0.05}, 1) == 0.004);
    CHECK(least_cost_set_apart({0.002, 0.002, 0.0025, 0.003, 0.0001}, 1) == 0.003);
    CHECK(least_cost_set_apart({0.002, 0.002, 0.0025, 0.003, 0.0001}, 2) == 0.004);
    CHECK(least_cost_set_apart(std::vector(100, 0.0003), 1) == 0.001);
}

TEST_CASE("a room that is ticked apart holds what comes for it, and gives up the ticks that it cannot make") {
    const ServerConfig config;
    RoomRunner runner(Room("SLOWROOM", config, built_in_content(), {}));
    runner.collect();
    runner.tick_apart();
    runner.deliver({1, Arrival{{1}, "Visitor", built_in_content()->fingerprint}});
    bool was_asked = false;
    runner.ask([&](Room&) { was_asked = true; });
    CHECK_FALSE(was_asked);
    CHECK_FALSE(runner.status().lobby.seats[0].taken);
    CHECK(runner.room().inbox.size() == 1);
    CHECK(was_asked);

    for (int tick = 0; tick < 20; ++tick) runner.collect();
    CHECK(runner.take_skipped_ticks() == 8);
    runner.tick_apart();
    runner.room();
    CHECK(runner.status().lobby.seats[0].name == "Visitor");
}

TEST_CASE("a server that listens on every address answers from the one that was asked") {
    if (under_wine()) return; // Wine 8 ignores the address that WSASendMsg is given
    const std::string every = GENERATE("0.0.0.0", "::");
    const std::unique_ptr<UdpCarrier> server = UdpCarrier::listen({every, 0}), client = loopback_carrier();
    for (const std::uint8_t last : {1, 2}) {
        const Endpoint asked{IpAddress::v4(127, 0, 1, last), server->local().port};
        client->send(asked, Bytes{last});
        server->socket().wait(5);
        server->send(server->receive().value().from, Bytes{last});
        client->socket().wait(5);
        CHECK(client->receive().value().from == asked);
    }
}

TEST_CASE("a batch keeps each datagram's order and address, and outlives one that cannot be sent") {
    if (under_wine()) return; // Wine 8 ignores the address that WSASendMsg is given
    const std::string every = GENERATE("0.0.0.0", "::");
    const std::unique_ptr<UdpCarrier> server = UdpCarrier::listen({every, 0}), client = loopback_carrier();
    server->read_ahead();
    const auto asked = [&](int number) {
        return Endpoint{IpAddress::v4(127, 0, 1, 1 + number % 2), server->local().port};
    };
    const auto bytes = [](int number) { return Bytes(1 + 20 * number, static_cast<std::uint8_t>(number)); };
    const auto next = [](UdpCarrier& carrier) {
        std::optional<Datagram> datagram = carrier.receive();
        if (!datagram) carrier.socket().wait(5);
        return datagram ? *datagram : carrier.receive().value();
    };
    constexpr int count = 2 * UdpSocket::batch_size + 5;
    client->send(asked(0), Bytes(5000));
    for (int number = 0; number < count; ++number) client->send(asked(number), bytes(number));
    CHECK(next(*server).bytes.empty());
    server->begin_batch();
    for (int number = 0; number < count; ++number) {
        const Datagram datagram = next(*server);
        if (number % 10 == 0) server->send({datagram.from.host, 0}, datagram.bytes);
        server->send(datagram.from, datagram.bytes);
    }
    server->end_batch();
    CHECK_FALSE(server->receive());
    for (int number = 0; number < count; ++number) {
        const Datagram datagram = next(*client);
        REQUIRE((datagram.from == asked(number) && datagram.bytes == bytes(number)));
    }
}
