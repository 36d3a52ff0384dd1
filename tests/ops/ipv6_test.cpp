#include "client/connection/server_link.hpp"
#include "server/core/commands/commands.hpp"
#include "server/web/listening.hpp"
#include "tests/ops/helpers.hpp"
#include "tests/support/rig.hpp"
#include "tests/support/udp.hpp"

using namespace throng;

TEST_CASE(
    "a server listens on both IP versions unless told otherwise, and bans an IPv6 address with its network") {
    const Scratch data;
    Rig rig;
    rig.server.emplace(ServerConfig{.port = 0, .data_dir = data.path()});
    const auto join = [&](const std::string& host) -> const Session& {
        const RigClient& guest = rig.connect({.server = {host, rig.server->port()}});
        REQUIRE(rig.run_until([&] { return !guest.is(SessionState::Connecting); }));
        return guest.session;
    };
    const auto order = [&](std::string_view line) {
        std::string answer;
        run_command(*rig.server, line, [&](const std::string& text) { answer = text; });
        return answer;
    };
    CHECK(join("::1").state() == SessionState::Lobby);
    CHECK(order("ban [::ABCD]:5000") == "Banned ::/64; players removed: 1.");
    CHECK(join("::1").failure_reason() == DisconnectReason::Banned);
    CHECK(join("127.0.0.1").state() == SessionState::Lobby);
    CHECK(order("unban ::1") == "Unbanned ::/64.");
    CHECK(order("ban ::2/128") == "Banned ::2; players removed: 0.");
    CHECK(join("::1").state() == SessionState::Lobby);
    CHECK(order("unban ::2") == "Unbanned ::2.");
    rig.clients.clear();
    rig.server.reset();
}

TEST_CASE("a name with addresses of both versions leads at once to whichever answers") {
    Rig rig({.bind = GENERATE("127.0.0.1", "::1")});
    const Identity identity = Identity::generate();
    const Endpoint v6{IpAddress::parse("::1").value(), rig.config.port};
    ServerLink link({}, {{"both.example", v6.port}, {loopback_at(v6.port), v6}}, identity, rig.now());
    CHECK(rig.run_until(
        [&] {
            link.poll(rig.now(), {[] {}, [](Channel, ByteView) {}});
            link.flush(rig.now());
            return link.is_secured();
        },
        0.2));
}

TEST_CASE("a link-local client of a TCP port is known by its own address") {
    struct LinkLocalSocket {
        boost::asio::ip::tcp::endpoint remote;
        auto remote_endpoint(boost::system::error_code& /*error*/) const { return remote; }
    };
    const IpAddress host = IpAddress::parse("fe80::1234").value();
    constexpr unsigned zone = 1;
    const std::optional<Endpoint> peer =
        peer_of(LinkLocalSocket{{boost::asio::ip::address_v6(host.bytes, zone), 4000}});
    CHECK((peer == Endpoint{host, 4000}));
}
