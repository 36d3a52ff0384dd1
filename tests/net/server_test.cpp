#include "server/core/listing.hpp"
#include "shared/content/load.hpp"
#include "shared/net/carriers/udp_carrier.hpp"
#include "tests/net/company.hpp"

using namespace throng;

TEST_CASE("a crew does each job once, on several threads") {
    WorkerPool pool(3);
    for (int batch = 0; batch < 200; ++batch) {
        std::vector<int> done(batch);
        pool.share(done.size(), [&](std::size_t job) { ++done[job]; });
        REQUIRE(std::ranges::count(done, 1) == batch);
    }
    // The first jobs wait for each other, which one thread alone could not do.
    std::atomic<int> arrived = 0, met = 0;
    pool.share(12, [&](std::size_t) {
        ++arrived;
        for (const Seconds deadline = steady_now() + 10; arrived < 3 && steady_now() < deadline;)
            std::this_thread::yield();
        met += arrived >= 3 ? 1 : 0;
    });
    CHECK(met == 12);
}

TEST_CASE("an exception in one of many rooms ends only that room") {
    Rig rig({.threads = 3});
    for (int room = 0; room < 10; ++room) knock(rig, {.wish = RoomWish::NewPublic}).session.choose(0, true);
    rig.run_for(1);
    const Tick before = rig.world().tick;
    rig.server->rooms().back().room().run()->order({max_players, {}});
    CHECK(ends_with(rig, rig.clients.back(), DisconnectReason::RoomFailed));
    rig.run_for(1);
    CHECK(std::ranges::count_if(
              rig.clients, [](const RigClient& client) { return client.is(SessionState::Playing); }) == 9);
    CHECK(rig.server->rooms().size() == 9);
    CHECK(rig.server->totals().room_failures == 1);
    CHECK(rig.world().tick >= before + ticks_per_second);
}

TEST_CASE("bans by key and by address take effect at once, and outlast a restart") {
    Rig rig;
    rig.start_run(2);
    RigClient& pest = rig.clients.back();
    const std::string key = to_hex(pest.identity.public_key());
    CHECK(rig.server->set_access(ListKind::Bans, key, AccessEntry{"Pest"}) == 1);
    CHECK(rig.server->set_access(ListKind::Bans, "128.0.0.0/8", AccessEntry{}) == 0);
    CHECK(ends_with(rig, pest, DisconnectReason::Banned));
    CHECK_FALSE(rig.world().players[1].present);

    rig.server.emplace(rig.config);
    CHECK(is_refused(rig, DisconnectReason::Banned, {}, pest.identity));
    rig.server->set_access(ListKind::Bans, key, std::nullopt);
    RigClient& pardoned = knock(rig, {}, pest.identity);
    REQUIRE(pardoned.is(SessionState::Lobby));
    rig.server->set_access(ListKind::Bans, "127.0.0.0/8", AccessEntry{});
    CHECK(ends_with(rig, pardoned, DisconnectReason::Banned));

    rig.server.emplace(rig.config);
    CHECK(is_refused(rig, DisconnectReason::Banned));
    CHECK_FALSE(rig.server->access(ListKind::Bans).covers(pest.identity.public_key()));
}

TEST_CASE("a drain lets the run finish, and takes back only its own players") {
    Rig rig;
    rig.start_run(1);
    const Identity identity = rig.clients.front().identity;
    rig.world().players[0].god = true;
    RigClient& waiting = knock(rig);
    rig.server->drain();
    waiting.session.choose(0, true);
    CHECK(is_refused(rig, DisconnectReason::Draining));
    CHECK(last_chat(waiting) == "The server is closing.");
    CHECK(ends_with(rig, waiting, DisconnectReason::Draining, 12));

    RigClient& back = knock(rig, {}, identity);
    REQUIRE(back.is(SessionState::Playing));
    back.session.send({Action::VoteRetire, 1});
    CHECK(ends_with(rig, back, DisconnectReason::Draining, 12));
    CHECK(back.session.profile().receipt_for(back.session.run_id())->outcome == "retired");
    CHECK(rig.server->rooms().empty());
}

TEST_CASE("one address gets only so many connections and handshakes") {
    Rig rig({.max_per_address = 3, .shared_addresses = {}});
    for (int i = 0; i < 3; ++i) REQUIRE(knock(rig).is(SessionState::Lobby));
    CHECK(is_refused(rig, DisconnectReason::TooManyConnections));
    CHECK(rig.server->gateway().handshakes_dropped() == 0);
    for (int i = 0; i < 80; ++i) rig.connect();
    rig.run_for(0.8);
    // A burst on trust, and another once the address has proved itself.
    CHECK(rig.server->gateway().disconnects()[index_of(DisconnectReason::TooManyConnections)] ==
          Approx(48).margin(4));
    CHECK(rig.clients.front().is(SessionState::Lobby));
}

TEST_CASE("many rooms play in shifts, and their players cannot tell") {
    constexpr int rooms = 9;
    Rig rig;
    for (int room = 0; room < rooms; ++room)
        rig.connect({.setup = RunSetup{.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 20},
                     .link = LinkConditions{.rtt_ms = 100},
                     .wish = RoomWish::NewPrivate})
            .piloted = true;
    rig.run_for(8);
    REQUIRE(rig.server->rooms().size() == rooms);
    const auto sum_of = [&](auto figure) {
        std::int64_t sum = 0;
        for (RigClient& client : rig.clients)
            sum += static_cast<std::int64_t>(client.session.stats().*figure);
        return sum;
    };
    const auto ticks = [&] {
        std::vector<Tick> found;
        for (RoomEntry& entry : rig.server->rooms()) found.push_back(entry.room().run()->world().tick);
        return found;
    };
    const std::int64_t snapshots = sum_of(&SessionStats::snapshots),
                       corrections = sum_of(&SessionStats::corrections);
    const std::vector<Tick> at_start = ticks();
    int ticks_in_shifts = 0;
    for (int tick = 0; tick < 10 * ticks_per_second; ++tick) {
        std::vector<Tick> played = ticks();
        while (!rig.frame()) {
        }
        std::ranges::transform(ticks(), played, played.begin(), std::minus{});
        ticks_in_shifts += std::ranges::count(played, 3) == 3 && std::ranges::count(played, 0) == 6 ? 1 : 0;
    }
    // A room that the machine has held up leaves its shift for a moment.
    CHECK(ticks_in_shifts > 0);
    for (int room = 0; room < rooms; ++room) CHECK(ticks()[room] - at_start[room] == Approx(600).margin(20));
    CHECK(sum_of(&SessionStats::snapshots) - snapshots == Approx(rooms * 200).epsilon(0.03));
    CHECK(sum_of(&SessionStats::corrections) - corrections < rooms * 2);
}

TEST_CASE("lost snapshots are counted") {
    Rig rig;
    rig.start_run(1, {.link = LinkConditions{.rtt_ms = 50, .loss_percent = 30}});
    rig.world().players[0].god = true;
    rig.run_for(40);
    const Server::Totals& totals = rig.server->totals();
    // On such a link each is sent twice, and is lost only if both are.
    CHECK(static_cast<double>(totals.datagrams_lost) / static_cast<double>(totals.datagrams_sent) ==
          Approx(0.09).margin(0.04));
}

TEST_CASE("A2S answers only a sender that echoes its challenge, and hides private rooms' names") {
    Rig rig({.name = "Fête"});
    knock(rig, {.name = "Seen"});
    knock(rig, {.name = "Hidden", .wish = RoomWish::NewPrivate});
    const auto socket = loopback_carrier();
    const auto ask = [&](const Bytes& query) {
        socket->send(resolve({"127.0.0.1", rig.config.port}), query);
        rig.run_for(0.05);
        return socket->receive().value_or(Datagram{}).bytes;
    };
    const std::uint32_t challenge = std::get<QueryChallenge>(read_answer(ask(write_query({})))).value;
    const Bytes unproven = write_query({QueryRequest::Kind::Players, challenge + 1});
    CHECK(ask(unproven).size() == unproven.size());
    CHECK(ask(Bytes(unproven.begin(), unproven.begin() + 5)).empty());

    const Bytes answer = ask(write_query({.challenge = challenge}));
    const ServerInfo info = std::get<ServerInfo>(read_answer(answer));
    CHECK(std::tuple(info.name, info.people, info.rooms, info.max_rooms) == std::tuple("Fête", 2, 2, 16));
    for (std::size_t size = 0; size < answer.size(); ++size)
        REQUIRE(std::holds_alternative<std::monostate>(read_answer(ByteView(answer).first(size))));
    const Bytes players = ask(write_query({QueryRequest::Kind::Players, challenge}));
    CHECK_FALSE(std::ranges::search(players, bytes_of("Seen")).empty());
    CHECK(std::ranges::search(players, bytes_of("Hidden")).empty());

    rig.run_for(61);
    CHECK(std::holds_alternative<QueryChallenge>(read_answer(ask(write_query({.challenge = challenge})))));
    CHECK(write_answer(std::vector<QueriedPlayer>(400, {std::string(80, 'x')})).size() <=
          max_datagram_bytes - ip_and_udp_bytes);
}

TEST_CASE("a server with more rooms than a lowered limit offers its hub no new ones") {
    ServerConfig config{.max_rooms = 3};
    config.is_public = true;
    RoomDirectory directory(config, built_in_content());
    for (const std::uint8_t key : {1, 2}) directory.place({key}, {.wish = RoomWish::NewPrivate, .seats = 1});
    REQUIRE(directory.rooms.size() == 2);
    CHECK(listing_of(config, directory, false).other_seats == max_players);
    config.max_rooms = 1;
    CHECK(listing_of(config, directory, false).other_seats == 0);
}
