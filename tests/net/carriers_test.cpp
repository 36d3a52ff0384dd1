#include "server/core/listen_server.hpp"
#include "shared/base/log.hpp"
#include "shared/net/carriers/impaired_carrier.hpp"
#include "shared/storage/profile.hpp"
#include "tests/net/company.hpp"

using namespace throng;

namespace {

#ifndef _WIN32 // it needs /proc
std::ptrdiff_t thread_count() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

std::ptrdiff_t socket_count() {
    std::ptrdiff_t sockets = 0;
    for (const auto& descriptor : std::filesystem::directory_iterator("/proc/self/fd"))
        sockets += descriptor.is_socket() ? 1 : 0;
    return sockets;
}
#endif

bool has_ipv6() try { return UdpCarrier::listen({"::1", 0}) != nullptr; } catch (const std::runtime_error&) {
    return false;
}

} // namespace

#ifndef _WIN32 // it needs /proc
TEST_CASE("a solo run is played, paid and saved with no socket and no thread") {
    silence_log();
    const Scratch data;
    const std::ptrdiff_t threads = thread_count(), sockets = socket_count();
    Seconds now = 1000;
    set_transport_clock(now);
    const auto memory = std::make_shared<MemoryNetwork>();
    const auto profile = std::make_shared<Profile>(data.path(), Threading::Polled);
    ListenServer server(
        {.data_dir = data.path(), .memory = memory, .listens = false, .threading = Threading::Polled}, now);
    Session session({.setup = RunSetup{.seed = 1}, .profile = profile, .own_server = memory},
                    profile->identity(), now);
    Pilot pilot;
    for (; profile->career().points == 0 && now < 1100; now += 0.01) {
        set_transport_clock(now);
        server.poll(now);
        session.update(now, pilot.drive(session, now));
        profile->write();
    }
    CHECK(session.scene().run.kills > 0);
    CHECK(thread_count() == threads);
    CHECK(socket_count() == sockets);
    CHECK(Profile(data.path()).career().points == 1);
    CHECK(Database(data.path() / server_database_file, Database::Access::Read)
              .integer("SELECT count(*) FROM checkpoints") == 1);
}
#endif

TEST_CASE("one server seats players from memory and from UDP, and bans by address spare its owner") {
    const auto memory = std::make_shared<MemoryNetwork>();
    Rig rig({.memory = memory});
    RigClient& owner =
        knock(rig, {.link = LinkConditions{.rtt_ms = 80, .loss_percent = 5}, .own_server = memory});
    RigClient& friend_of_theirs = knock(rig);
    CHECK(code_of(owner) == code_of(friend_of_theirs));
    CHECK(rig.server->set_access(ListKind::Bans, "127.0.0.0/8", AccessEntry{}) == 1);
    CHECK(ends_with(rig, friend_of_theirs, DisconnectReason::Banned));
    CHECK(owner.is(SessionState::Lobby));
}

TEST_CASE("a server is played on and banned from over IPv6") {
    if (!has_ipv6()) return void(std::puts("This machine has no IPv6, so that is not tested."));
    Rig rig({.bind = "::1"});
    rig.start_run(1);
    RigClient& client = rig.clients.front();
    CHECK(client.session.invitation().text() ==
          fmt::format("throng://[::1]:{}/{}", rig.config.port, code_of(client)));
    CHECK(rig.server->set_access(ListKind::Bans, "::/64", AccessEntry{}) == 1);
    CHECK(ends_with(rig, client, DisconnectReason::Banned));
}

TEST_CASE("blocks of addresses hold what they should, in both IP versions") {
    const auto holds = [](const char* block, const char* host) {
        return AddressBlock::parse(block).value().contains({IpAddress::parse(host).value()});
    };
    CHECK(holds("203.0.113.77/25", "203.0.113.127"));
    CHECK_FALSE(holds("203.0.113.77/25", "203.0.113.128"));
    CHECK(holds("2001:db8::/33", "2001:db8:7fff::1"));
    CHECK_FALSE(holds("2001:db8::/33", "2001:db8:8000::1"));
    CHECK_FALSE(holds("::/1", "203.0.113.1"));
    CHECK(AddressBlock::parse("203.0.113.77/25")->text() == "203.0.113.0/25");
    CHECK(AddressBlock::parse("2001:DB8:0::7/48")->text() == "2001:db8::/48");
    CHECK_FALSE(AddressBlock::parse("203.0.113.0/33"));

    // A household has a whole /64, so limits count that as one address.
    const auto origin = [](const char* host) { return Endpoint{IpAddress::parse(host).value(), 7}.origin(); };
    CHECK(origin("2001:db8::1") == origin("2001:db8::ffff:2"));
    CHECK(origin("2001:db8::1") != origin("2001:db8:0:1::1"));
    CHECK(origin("203.0.113.1") != origin("203.0.113.2"));
}

TEST_CASE("an impaired carrier delays each way, and drops what passes its MTU") {
    const auto memory = std::make_shared<MemoryNetwork>();
    MemoryCarrier server(memory, MemoryCarrier::End::Server);
    ImpairedCarrier link([&] { return std::make_unique<MemoryCarrier>(memory, MemoryCarrier::End::Client); },
                         parse_link_conditions("rtt=100,mtu=1280"), 1, 0);
    for (const std::size_t size : {1281, 1280}) link.send(server.local(), Bytes(size - ip_and_udp_bytes));
    link.advance(0.049);
    CHECK_FALSE(server.receive());
    link.advance(0.051);
    const Datagram arrived = server.receive().value();
    CHECK(arrived.bytes.size() == 1280 - ip_and_udp_bytes);
    CHECK_FALSE(server.receive());

    server.send(arrived.from, Bytes(1));
    for (const Seconds now : {0.051, 0.1, 0.102}) {
        link.advance(now);
        CHECK(link.receive().has_value() == (now > 0.101));
    }
}
