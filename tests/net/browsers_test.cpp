#include "shared/base/errors.hpp"
#include "shared/net/carriers/udp_carrier.hpp"
#include "tests/net/company.hpp"
#include "tests/support/speaking.hpp"

using namespace throng;

namespace {

/// Says that it is a socket, and is UDP underneath, which keeps to the rig's clock.
class PretendSocket final : public Carrier {
public:
    explicit PretendSocket(const Address& address) : server_(resolve(address)) {}

    Endpoint local() const override { return socket_end; }
    void send(const Endpoint& /*to*/, ByteView bytes) override { udp_->send(server_, bytes); }
    std::optional<Datagram> receive() override {
        std::optional<Datagram> datagram = udp_->receive();
        if (datagram) datagram->from = socket_end;
        return datagram;
    }

private:
    Endpoint server_;
    std::unique_ptr<UdpCarrier> udp_ = UdpCarrier::reaching({&server_, 1});
};

} // namespace

TEST_CASE("snapshots are skipped while a stream is backed up, and go on at once when it clears") {
    const bool is_stream = GENERATE(true, false);
    Rig rig;
    SessionOptions options;
    if (is_stream)
        options.open_socket = [](const Address& address) { return std::make_unique<PretendSocket>(address); };
    rig.start_run(1, options);
    RigClient& client = rig.clients.front();
    const auto sent_in = [&](Seconds seconds) {
        const std::uint64_t before = rig.server->totals().datagrams_sent;
        rig.run_for(seconds);
        return rig.server->totals().datagrams_sent - before;
    };
    CHECK(sent_in(1) == 20);
    client.stalled = true;
    CHECK(sent_in(1) == (is_stream ? 3 : 20));
    client.stalled = false;
    CHECK(sent_in(1) == 20);
}

TEST_CASE("the autopilot has the seat and the vote of one who is away, until they are back") {
    Rig rig;
    rig.start_run(2);
    RigClient &absent = rig.clients.front(), &other = rig.clients.back();
    other.piloted = true;
    absent.session.set_away(true);
    const Player& player = rig.world().players[0];
    const Vec2 start = player.position();
    REQUIRE(rig.run_until([&] { return distance(player.position(), start) > 100; }));
    CHECK_FALSE(other.session.scene().players[0].voter);
    CHECK(last_chat(other) == "Client 1 is away; the autopilot holds the seat.");

    absent.session.set_away(false);
    rig.run_for(0.5);
    const Vec2 taken_back = player.position();
    rig.run_for(0.5);
    CHECK(player.position() == taken_back);
    CHECK(other.session.scene().players[0].voter);
    CHECK(last_chat(other) == "Client 1 is back.");
}

TEST_CASE("a new name is cleaned, announced and rationed like chat") {
    Rig rig;
    RigClient &first = knock(rig), &second = knock(rig);
    first.session.rename("  Zoë\n ");
    rig.run_for(0.2);
    CHECK(second.session.lobby().seats[0].name == "Zoë");
    CHECK(last_chat(second) == "Client 1 is now Zoë.");
    for (int i = 0; i < 20; ++i) first.session.rename(std::to_string(i));
    rig.run_for(0.2);
    CHECK(second.session.lobby().seats[0].name == "4");
}

TEST_CASE("a browser link is an invitation, and each program takes its own from a message with both") {
    const Invitation both{
        {"example.com", 4000}, "ABCD2345", parse_page_url(" HTTPS://Example.com:443/Games/index.html")};
    REQUIRE(both.message() == "https://example.com/Games/?connect&room=ABCD2345 or, in the game, "
                              "throng://example.com:4000/ABCD2345");
    for (const Language& language : shipped_languages()) {
        const Speaking speaking(language.code);
        CHECK(parse_invitation(both.message()) == Invitation{{"example.com", 4000}, "ABCD2345"});
    }
    CHECK(parse_invitation(both.message(), default_port, true) ==
          Invitation{{"example.com", 443}, "ABCD2345"});
    CHECK(parse_invitation(both.browser_link()) == Invitation{{"example.com"}, "ABCD2345"});
    for (const char* typed :
         {"http://[::1]:4000/?connect&room=ABCD2345",
          "come **<HTTP://[::1]:4000/?Room=abcd2345&Connect&x=y>**.",
          "[http://[::1]:4000/?connect&room=ABCD2345](http://[::1]:4000/?connect&room=ABCD2345)",
          "https://static.example/?connect=[::1]:4000&room=ABCD2345, see https://example.com/?q"}) {
        INFO(typed);
        CHECK(parse_invitation(typed) == Invitation{{"::1", 4000}, "ABCD2345"});
    }
    CHECK_THROWS_AS(parse_invitation("https://example.com/?connection=1"), UsageError);
    CHECK_THROWS_AS(parse_page_url("https://example.com/a b"), UsageError);
    CHECK_THROWS_AS(parse_page_url("https://user@example.com/"), UsageError);
}

TEST_CASE("one who returns to a room that has closed gets another") {
    Rig rig;
    CHECK(is_refused(rig, DisconnectReason::NoSuchRoom, {.room = "ABCD2345"}));
    CHECK(knock(rig, {.room = "ABCD2345", .wish = RoomWish::NewPrivate, .returns = true})
              .session.lobby()
              .is_private);
}
