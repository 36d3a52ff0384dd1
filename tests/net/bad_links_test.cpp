#include "tests/net/company.hpp"
#include "tests/support/bad_links.hpp"
#include "tests/support/process.hpp"

using namespace throng;

namespace {

/// Sends from any loopback address, and never listens: to the server it looks forged.
void send_from(std::uint32_t number, std::uint16_t port, const Bytes& bytes) {
    UdpCarrier({IpAddress::v4(127, 1, number >> 8, number & 0xff)}).send(loopback_at(port), bytes);
}

Bytes request_to_connect() {
    const auto listener = loopback_carrier();
    connect_bare(listener->local().port).flush();
    listener->socket().wait(5);
    return listener->receive().value().bytes;
}

} // namespace

TEST_CASE("over every bad link a player stays or comes back, and teammates miss nothing") {
    for (const BadLink& link : bad_links) {
        INFO(link.name);
        const BadLinkFigures figures = play_over(link, 200, 65);
        const bool is_cut = link.stall_seconds > 10;
        CHECK((figures.reconnects > 0) == is_cut);
        CHECK(figures.live_share > (is_cut || link.name == "worst, new port" ? 0.9 : 0.99));
        CHECK(figures.slowest_teammate_snapshots_per_second > 19.95);
        CHECK(figures.longest_teammate_silence < 0.1);
    }
}

TEST_CASE("junk and forged requests to connect do not keep a player out") {
    if (under_wine()) return; // there every sender on loopback has the player's own address
    Rig rig({.max_rooms = 1, .shared_addresses = {}});
    const Bytes request = request_to_connect();
    Random random{9};
    const auto flood = [&] {
        for (int i = 0; i < 20; ++i) send_from(random.below(60000), rig.config.port, request);
        Bytes junk(1 + random.below(5000));
        for (std::uint8_t& byte : junk) byte = static_cast<std::uint8_t>(random.next());
        send_from(random.below(60000), rig.config.port, junk);
        return false;
    };
    rig.run_until(flood, 2);
    for (int players = 0; players < max_players; ++players) {
        const RigClient& client = rig.connect({.link = LinkConditions{.rtt_ms = 150}});
        REQUIRE(rig.run_until([&] { return flood() || client.is(SessionState::Lobby); }, 3));
    }
    CHECK(rig.server->gateway().handshakes_dropped() > 5000);
}

TEST_CASE("those who connect and never log in give their places up to a player") {
    Rig rig({.max_rooms = 1});
    const RigClient& seated = knock(rig);
    std::list<Transport> loiterers;
    const auto crowd_in = [&] {
        loiterers.push_back(connect_bare(rig.config.port));
        if (loiterers.size() > 200) loiterers.pop_front();
        for (Transport& loiterer : loiterers) loiterer.poll();
        return false;
    };
    const std::uint64_t& sent_away = rig.server->gateway().disconnects()[index_of(DisconnectReason::Busy)];
    REQUIRE(rig.run_until([&] { return crowd_in() || sent_away > 100; }));
    const RigClient& newcomer = rig.connect();
    CHECK(rig.run_until([&] { return crowd_in() || newcomer.is(SessionState::Lobby); }, 1));
    CHECK(seated.is(SessionState::Lobby));
    CHECK(seated.session.stats().reconnects == 0);
}
