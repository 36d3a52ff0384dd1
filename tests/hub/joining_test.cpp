#include "client/connection/server_link.hpp"
#include "shared/net/discovery/public_list.hpp"
#include "tests/hub/hub_rig.hpp"
#include "tests/support/process.hpp"
#include "tests/support/udp.hpp"

using namespace throng;

TEST_CASE("an invitation names the hub and the host, and leads straight there where that is possible") {
    HubRig lab;
    RigClient& first = lab.join({.wish = RoomWish::NewPrivate});
    const Invitation sent = first.session.invitation();
    CHECK(sent.text() == "throng://" + lab.invited().text() + "/" + first.session.lobby().code);

    const Invitation pasted = parse_invitation("Come! <" + sent.message() + ">.");
    const RigClient& guest = lab.join({.server = pasted.address, .room = pasted.room});
    REQUIRE(guest.is(SessionState::Lobby));
    CHECK(guest.session.lobby().code == first.session.lobby().code);
    lab.rig.run_for(1);
    CHECK(guest.session.stats().route == Route::Local);
    const std::uint64_t relayed = lab.hub->hub().totals().relayed_datagrams;
    lab.start_run();
    CHECK(lab.hub->hub().totals().relayed_datagrams == relayed);
    CHECK(lab.rig.run_until([&] { return lab.hub->hub().circuits().relayed() == 0; }, 2));
}

TEST_CASE("play starts on the relay, which sees only ciphertext, and moves off it without a break") {
    HubRig lab({.password = "open sesame"});
    GoBetween& between = lab.add_between();
    RigClient& guest = lab.join(
        {.server = between.address_of(lab.invited().host_id), .name = "Ünïcorn", .password = "open sesame"});
    lab.start_run();
    CHECK(guest.session.stats().route == Route::Relayed);
    CHECK(between.relayed.size() > 50);
    for (const std::string_view secret : {"Ünïcorn", "open sesame"})
        CHECK(std::ranges::all_of(between.relayed, [&](const Bytes& bytes) {
            return std::ranges::search(bytes, bytes_of(secret)).empty();
        }));

    between.hides_host = false;
    CHECK(lab.longest_gap(guest, 40) < 0.1);
    CHECK(guest.session.stats().route == Route::Local);
    CHECK(guest.session.stats().reconnects == 0);
    CHECK(lab.rig.run_until([&] { return lab.hub->hub().circuits().relayed() == 0; }, 15));
}

TEST_CASE("a hub that swaps the host is refused before the password or the player's proof is sent") {
    HubRig lab({.password = "open sesame"});
    const Server& impostor = lab.add_server({.password = "open sesame"});
    GoBetween& between = lab.add_between();
    const bool swaps = GENERATE(false, true);
    if (swaps) between.other_host = impostor.reach().host_id();
    const RigClient& guest =
        lab.join({.server = between.address_of(lab.invited().host_id), .password = "open sesame"});
    CHECK(guest.is(swaps ? SessionState::Failed : SessionState::Lobby));
    CHECK(says(guest, "not the one in the invitation") == swaps);
    CHECK(impostor.totals().logins == 0);
}

TEST_CASE("a hub that is killed disturbs no direct player, and relayed ones have their seats back after it") {
    HubRig lab;
    const RigClient& direct = lab.join({.server = lab.invited()});
    const RigClient& relayed = lab.join_relayed(lab.add_between());
    lab.start_run();
    const std::uint64_t run = relayed.session.run_id();
    const Seat seat = relayed.session.seat();

    const Seconds outage = GENERATE(0.1, 3., 11., 26.);
    lab.hub.reset();
    CHECK(lab.longest_gap(direct, outage) < 0.1);
    lab.hub.emplace(lab.hub_config, lab.rig.now());
    const std::uint64_t snapshots = relayed.session.stats().snapshots + 5;
    CHECK(lab.rig.run_until([&] { return relayed.session.stats().snapshots > snapshots; }, 7));
    CHECK(relayed.session.run_id() == run);
    CHECK(relayed.session.seat() == seat);
    CHECK(direct.session.stats().reconnects == 0);
}

TEST_CASE("a guest who had a direct route finds it again with the hub gone") {
    HubRig lab;
    RigClient& guest = lab.join({.server = lab.invited()});
    lab.start_run();
    lab.hub.reset();
    guest.stalled = true;
    lab.rig.run_for(15);
    guest.stalled = false;
    CHECK(lab.rig.run_until([&] { return guest.session.stats().reconnects == 1; }, 15));
}

TEST_CASE("a guest whose address changes keeps its connection") {
    HubRig lab;
    GoBetween& between = lab.add_between();
    const bool is_relayed = GENERATE(false, true);
    const RigClient& guest =
        lab.join({.server = is_relayed ? between.address_of(lab.invited().host_id) : Address{},
                  .link = LinkConditions{.rtt_ms = 100, .rebind_seconds = is_relayed ? 0. : 5.}});
    lab.start_run();
    between.outside = UdpCarrier::listen({"127.0.0.2", 0});
    const Seconds gap = lab.longest_gap(guest, 8);
    CHECK(gap > 0.15);
    CHECK(gap < 0.7);
    CHECK(guest.session.stats().reconnects == 0);
}

TEST_CASE("nobody else can move a connection, and its owner cannot move it to an address of another's") {
    if (under_wine()) return; // there every sender on loopback has the same address
    Rig rig;
    const std::unique_ptr<UdpCarrier> own = loopback_carrier(), other = UdpCarrier::listen({"127.0.0.2", 0});
    const Endpoint server = loopback_at(rig.config.port);
    Transport link = connect_bare(rig.config.port);
    const Identity identity = Identity::generate();
    Handshake handshake(Handshake::ChannelEnd::Client, identity);
    REQUIRE(rig.run_until([&] {
        while (const std::optional<TransportEvent> event = link.poll())
            link.send(0, Channel::Reliable,
                      event->bytes.empty() ? handshake.hello() : handshake.receive(event->bytes));
        link.flush();
        return handshake.done();
    }));
    const auto answer = [&](UdpCarrier& from, const routing::Message& message) {
        rig.run_for(0.1);
        while (from.receive()) {
        }
        from.send(server, write(message));
        rig.run_for(0.1);
        while (const std::optional<Datagram> datagram = from.receive())
            if (routing::is_message(datagram->bytes)) return routing::read(datagram->bytes);
        return std::optional<routing::Message>();
    };
    using enum routing::MoveKey::Signer;
    const routing::MoveKey key = handshake.channel().move_key();
    const std::uint32_t proof = std::get<routing::ProbeAnswer>(answer(*own, routing::Probe{}).value()).proof;
    const routing::Move move = key.sign({.serial = 1, .proof = proof}, Guest);
    routing::Move forged = move;
    forged.proof = std::get<routing::ProbeAnswer>(answer(*other, routing::Probe{}).value()).proof;
    CHECK_FALSE(answer(*other, move));
    CHECK_FALSE(answer(*other, forged));
    CHECK_FALSE(answer(*own, key.sign(move, Host)));
    CHECK(rig.server->transport().endpoint_of(0).port != own->local().port);
    CHECK(key.is_signed(std::get<routing::Move>(answer(*own, move).value()), Host));
    CHECK(rig.server->transport().endpoint_of(0).port == own->local().port);
    CHECK_FALSE(answer(*own, move));
}

TEST_CASE("a host's bans and limits go by a relayed guest's own address") {
    if (under_wine()) return; // there every sender on loopback has the same address
    HubRig lab({.max_per_address = 1});
    lab.rig.server->set_access(ListKind::Bans, "127.0.0.9", AccessEntry{});
    CHECK(lab.join_relayed(lab.add_between("127.0.0.9")).session.failure_reason() ==
          DisconnectReason::Banned);
    const RigClient& first = lab.join_relayed(lab.add_between("127.0.0.2"));
    CHECK(lab.join_relayed(lab.add_between("127.0.0.2")).session.failure_reason() ==
          DisconnectReason::TooManyConnections);
    GoBetween& moving = lab.add_between("127.0.0.3");
    const RigClient& second = lab.join_relayed(moving);
    CHECK(first.is(SessionState::Lobby));
    CHECK(second.is(SessionState::Lobby));

    CHECK(lab.rig.server->set_access(ListKind::Bans, "127.0.0.2", AccessEntry{}) == 1);
    moving.outside = UdpCarrier::listen({"127.0.0.9", 0});
    lab.rig.run_for(5);
    CHECK(first.session.failure_reason() == DisconnectReason::Banned);
    CHECK(second.session.failure_reason() == DisconnectReason::Banned);
}

TEST_CASE("a failure says which routes were tried and what to do") {
    HubRig lab({}, {.max_relayed = 0});
    Address wanted = lab.invited();
    std::string expected;
    SECTION("the game has closed") {
        lab.rig.server.reset();
        expected = "does not know that game. It may have closed; ask its host for a new invitation.";
    }
    SECTION("the hub is down") {
        lab.hub.reset();
        expected = "does not answer, so no route could be tried. Check your connection";
        lab.rig.run_for(15);
        CHECK(lab.rig.server->reach().troubles().size() == 1);
        CHECK(lab.join({}).session.invitation().address.host_id.empty());
    }
    SECTION("nobody has a public game") {
        wanted = lab.hub_address();
        expected = "has no game with a free seat";
    }
    SECTION("a room was meant, and a hub answers") {
        const RigClient& guest = lab.join({.server = lab.hub_address(), .room = "ABCD2345"});
        CHECK(says(guest, "is a hub, which has no rooms or password of its own"));
        return;
    }
    SECTION("the host cannot be reached, and the relay is full") {
        if (under_wine()) return; // there every sender on loopback has the same address
        // The hub then sees the host at an address that lets no stranger in, and the host's punches go
        // astray.
        GoBetween &before_host = lab.add_between("127.0.0.3"), &before_guest = lab.add_between();
        before_guest.hides_host = false;
        lab.rig.config.hub = before_host.address_of("");
        lab.rig.server.reset();
        lab.rig.server.emplace(lab.rig.config);
        REQUIRE(lab.rig.run_until([&] { return lab.rig.server->reach().is_registered(); }));
        wanted = before_guest.address_of(wanted.host_id);
        expected = "No route leads to the host. Tried: the local network. The hub's relay has no place free";
    }
    const RigClient& guest = lab.join({.server = wanted});
    INFO(guest.session.failure().english());
    CHECK(says(guest, expected));
}

TEST_CASE("two servers with one key both keep an invitation that leads to themselves") {
    HubRig lab({.name = "First"});
    const std::string id = lab.invited().host_id;
    const Server& second =
        lab.add_server({.name = "Second", .key_file = lab.rig.config.data_dir / server_key_file});
    lab.rig.run_for(10);
    CHECK(second.reach().host_id() == id);
    CHECK(lab.invited().host_id.size() == id.size() + host_id_extra_digits);
    CHECK(lab.join({.server = lab.invited()}).session.lobby().server_name == "First");
    CHECK(lab.join({.server = {"127.0.0.1", lab.hub_config.port, id}}).session.lobby().server_name ==
          "Second");
}

TEST_CASE("a public server is listed with what it plays, and pinged") {
    HubRig lab({.name = "Fête", .max_rooms = 3, .is_public = true});
    lab.add_server({.name = "Not public"});
    lab.join({.setup = RunSetup{.mode = Mode::Horde}});
    lab.join({.setup = RunSetup{.mode = Mode::Bastion}, .wish = RoomWish::NewPrivate});
    lab.rig.run_for(2);
    PublicListQuery query(lab.hub_address(), resolve_all(lab.hub_address()), loopback_carrier(),
                          lab.rig.now());
    REQUIRE(lab.rig.run_until([&] { return query.update(lab.rig.now()); }, 0.3));
    const std::vector<PublicServer> servers = query.list().servers;
    REQUIRE(servers.size() == 1);
    const routing::Listing& listing = servers.front().listing;
    CHECK(servers.front().address == lab.invited());
    CHECK(listing.name == "Fête");
    CHECK(listing.modes == std::vector<std::string>{"horde"});
    CHECK(std::tie(listing.people, listing.rooms, listing.waiting_seats, listing.other_seats) ==
          std::tuple(2, 2, 3, 4));
    CHECK(servers.front().ping_ms < 20);
}

TEST_CASE("a full server says where to go instead, and quick play gets past one") {
    HubRig lab({.name = "Small", .max_rooms = 1, .is_public = true});
    lab.add_server({.name = "Other", .is_public = true});
    for (int seat = 0; seat < max_players - 1; ++seat) lab.join({});
    lab.rig.run_for(2.5);
    // The hub has not heard of this one yet.
    lab.join({});
    const RigClient& guest = lab.join({.server = lab.hub_address()});
    CHECK(guest.session.lobby().server_name == "Other");
    CHECK(guest.session.server().host_id == lab.others.front().reach().host_id());

    const RigClient& late = lab.join({});
    CHECK(late.session.elsewhere() == lab.hub_address());
    CHECK(says(late, "Quick play at " + lab.hub_address().text()));
}

TEST_CASE("quick play gets past a host that has died, and the next guest is not sent there") {
    HubRig lab({.name = "Alive", .is_public = true});
    const Server& dying = lab.add_server({.name = "Dead", .is_public = true});
    lab.join({.server = {"127.0.0.1", dying.port()}});
    lab.rig.run_for(2.5);
    std::list<Server> dead;
    dead.splice(dead.begin(), lab.others);
    const Seconds asked = lab.rig.now();
    CHECK(lab.join({.server = lab.hub_address()}).session.lobby().server_name == "Alive");
    CHECK(lab.rig.now() - asked < 3);
    lab.rig.run_for(1);
    const Seconds asked_again = lab.rig.now();
    CHECK(lab.join({.server = lab.hub_address()}).session.lobby().server_name == "Alive");
    CHECK(lab.rig.now() - asked_again < 1);
}

TEST_CASE("a guest whom the fleet's server turns away has no more rooms set aside") {
    std::atomic<int> allocations = 0;
    Allocated pod;
    HubRig lab({.password = "open sesame"}, {.allocate = [&] {
                   ++allocations;
                   return pod;
               }});
    pod = {{{IpAddress::v4(127, 0, 0, 1), lab.rig.config.port}},
           GENERATE(true, false) ? lab.invited().host_id : ""};
    const RigClient& guest = lab.rig.connect({.server = lab.hub_address()});
    REQUIRE(lab.rig.run_until([&] {
        // The allocator's thread runs on the wall clock.
        if (lab.hub->hub().quick_play().allocations == 0)
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        return guest.is(SessionState::Failed);
    }));
    CHECK(says(guest, "has no game with a free seat"));
    CHECK(allocations == 1);
}

TEST_CASE("a hub's refusal over one of its addresses leaves a guest the other") {
    HubRig lab({}, {.max_per_address = 1});
    lab.join_relayed(lab.add_between("127.0.0.2"));
    const GoBetween &crowded = lab.add_between("127.0.0.2"), &free = lab.add_between("127.0.0.3");
    const Identity identity = Identity::generate();
    ServerLink link({}, {lab.invited(), {crowded.inside->local(), free.inside->local()}}, identity,
                    lab.rig.now());
    CHECK(lab.rig.run_until([&] {
        link.poll(lab.rig.now(), {[] {}, [](Channel, ByteView) {}});
        link.flush(lab.rig.now());
        return link.is_secured();
    }));
}
