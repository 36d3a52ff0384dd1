#include "server/rooms/input_buffer.hpp"
#include "shared/base/errors.hpp"
#include "shared/math/random.hpp"
#include "shared/net/carriers/address.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/net/carriers/link_conditions.hpp"
#include "shared/net/transport/secure_channel.hpp"
#include "tests/support/catch.hpp"

using namespace throng;

TEST_CASE("addresses work as people type them") {
    CHECK(parse_address(" Play.Example.COM : 4000\r\n") == Address{"play.example.com", 4000});
    CHECK(parse_address("\xef\xbb\xbf"
                        "10.0.0.7") == Address{"10.0.0.7", default_port});
    CHECK(parse_address(" [::1]:4000 ") == Address{"::1", 4000});
    CHECK(parse_address("2001:DB8:0::7").text() == "[2001:db8::7]:27415");
    CHECK(parse_address("[2001:db8::7]") == parse_address("2001:db8::7"));
    CHECK_THROWS_WITH(parse_address("host:70000"), "The port '70000' is not a number from 1 to 65535.");
    for (const char* typed : {"", ":4000", "host:", "host:0", "host:4k", "two words", "[::1", "[::1]4000",
                              "[host]:1", "1::2::3", "[::1]:0"})
        CHECK_THROWS_AS(parse_address(typed), UsageError);
}

TEST_CASE("an address that is too long is refused, and never cut into another one") {
    const std::string name(253, 'a'), id(host_id_digits, '1'), refusal = "That is too long for an address.";
    CHECK(parse_address(name + "  :  27415") == Address{name, 27415});
    CHECK(parse_server_address(id + "@" + name + ":27415") == Address{name, 27415, id});
    CHECK_THROWS_WITH(parse_address(name + "a"), refusal);
    CHECK_THROWS_WITH(parse_invitation("throng://" + name + "aaa:27415/ABCD2345"), refusal);
    CHECK_THROWS_WITH(parse_server_address("host" + std::string(1000, ' ') + ":4000"), refusal);

    const std::string page = "https://host/" + std::string(386, 'a');
    CHECK(parse_page_url(page + "/index.html").text() == page + "/");
    CHECK_THROWS_WITH(parse_page_url(page + "a"), refusal);
}

TEST_CASE("invitations work as people paste them") {
    const Invitation invitation{{"play.example.com", 4000}, "ABCD2345"};
    CHECK(invitation.text() == "throng://play.example.com:4000/ABCD2345");
    for (const char* typed :
         {"throng://play.example.com:4000/ABCD2345", " THRONG://Play.Example.com:4000/abcd-2345/\r\n",
          "play.example.com : 4000 / abcd 2345", "Come on: <throng://play.example.com:4000/ABCD2345>, at 8",
          "join throng://play.example.com:4000/ABCD2345.",
          "\u00a0ｐｌａｙ.example.com：4000/\u200bABCD2345"}) {
        INFO(typed);
        CHECK(parse_invitation(typed) == invitation);
    }
    for (const auto& [before, after] : std::initializer_list<std::pair<std::string, std::string>>{
             {"**", "**"},
             {"_", "_"},
             {"~~", "~~"},
             {"||", "||"},
             {"[join](", ")"},
             {"<", "|join us>"},
             {"“", "”"},
             {"来玩：", "。快来"},
             {"```\n", "\n```"},
             {"Ann\t20:14\n", "\nsee you"},
             {"[" + invitation.text() + "](", ")"},
             {std::string(2000, 'x') + " ", "; or not"}}) {
        INFO(before);
        CHECK(parse_invitation((before + invitation.text()).append(after)) == invitation);
    }
    for (const char* typed : {"**throng://host**", "[throng://host]", "_throng://host_",
                              "throng://host: come", "throng://host。快来", "`host`", "«host»"})
        CHECK(parse_invitation(typed) == Invitation{{"host"}});
    CHECK(tidy_room_code("**abcd 2345**") == "ABCD2345");
    CHECK_THROWS_WITH(parse_invitation("throng://a/B or throng://a/C"),
                      "That holds more than one invitation; copy only the one that you want.");
    CHECK_THROWS_WITH(parse_invitation("throng://münchen.de/ABCD"),
                      "'münchen.de' is not an address: use only Latin letters, digits, dots and hyphens.");
    CHECK(parse_invitation("throng://host and/or another", 7).address == Address{"host", 7});
    CHECK(parse_invitation("throng://host/") == Invitation{{"host"}});
    CHECK(parse_invitation("Come to throng://[::1]:4000/abcd2345!").text() == "throng://[::1]:4000/ABCD2345");
    CHECK(parse_invitation("2001:db8::7/ABCD2345") == Invitation{{"2001:db8::7"}, "ABCD2345"});
    CHECK_THROWS_WITH(
        parse_invitation("https://example.com/x"),
        "That is not an invitation to Throng; one begins with throng://, or has ?connect in it.");
    CHECK_THROWS_AS(parse_invitation("throng://"), UsageError);
}

TEST_CASE("link conditions are read and checked") {
    const LinkConditions link = parse_link_conditions("RTT=150, jitter = 20,loss=2.5,");
    CHECK(std::array{link.rtt_ms, link.jitter_ms, link.loss_percent, link.duplicate_percent} ==
          std::array{150.0, 20.0, 2.5, 0.0});
    for (const char* typed : {"lag=3", "loss=101", "rtt", "rtt=nan", "rtt=5ms"})
        CHECK_THROWS_AS(parse_link_conditions(typed), UsageError);
}

TEST_CASE("messages survive the wire") {
    const Login sent{"Žofie", std::string(300, 'p'), "CODE",
                     RunSetup{.mode = Mode::Sandbox, .seed = 1ULL << 60}, 7};
    const Login got = std::get<Login>(decode<ClientMessage>(encode<ClientMessage>(sent)));
    CHECK(got.name == sent.name);
    CHECK(got.password == sent.password);
    CHECK(got.setup == sent.setup);
}

TEST_CASE("malformed messages are refused") {
    const Bytes good = encode<ClientMessage>(Choose{3, true});
    const auto changed = [&](std::size_t place, std::uint8_t value) {
        Bytes bytes = good;
        bytes.resize(std::max(bytes.size(), place + 1));
        bytes[place] = value;
        return bytes;
    };
    CHECK_NOTHROW(decode<ClientMessage>(good));
    CHECK_THROWS_WITH(decode<ClientMessage>(changed(good.size() - 2, 7)), "a choice out of range");
    CHECK_THROWS_WITH(decode<ClientMessage>(changed(1, 200)), "a choice out of range");
    CHECK_THROWS_WITH(decode<ClientMessage>(changed(good.size(), 0)), "bytes after a message");
    CHECK_THROWS_WITH(decode<ClientMessage>(ByteView(good).first(3)), "a message cut short");
    CHECK_THROWS_WITH(decode<ClientMessage>(Bytes{1, 0, 255, 0, 0, 16, 0}), "a length out of range");

    Bytes not_a_number = encode<ClientMessage>(SetView{1});
    std::fill(not_a_number.end() - 5, not_a_number.end() - 1, 0xff);
    CHECK_THROWS_WITH(decode<ClientMessage>(not_a_number), "a number that is not finite");
}

TEST_CASE("the channel hides, authenticates and refuses replays") {
    const Identity client_key = Identity::generate();
    const Identity server_key = Identity::generate();
    Handshake client(Handshake::ChannelEnd::Client, client_key);
    Handshake server(Handshake::ChannelEnd::Server, server_key);
    CHECK(server.receive(client.receive(server.receive(client.hello()))).empty());
    REQUIRE((client.done() && server.done()));
    CHECK(server.peer_key() == client_key.public_key());
    CHECK(client.peer_key() == server_key.public_key());

    SecureChannel sender = client.channel();
    SecureChannel receiver = server.channel();
    const Bytes plain(32, 'x');
    const Bytes early = sender.seal(Channel::Unreliable, plain);
    Bytes late = sender.seal(Channel::Unreliable, plain);
    CHECK(std::ranges::search(early, plain).empty());
    CHECK_THROWS_AS(receiver.open(Channel::Reliable, late), ProtocolError);
    CHECK_THROWS_AS(sender.open(Channel::Unreliable, late), ProtocolError);
    CHECK(receiver.open(Channel::Unreliable, late) == plain);
    CHECK(receiver.open(Channel::Unreliable, early) == plain);
    CHECK_FALSE(receiver.open(Channel::Unreliable, early));
    late = sender.seal(Channel::Unreliable, plain);
    late[10] ^= 1;
    CHECK_THROWS_AS(receiver.open(Channel::Unreliable, late), ProtocolError);
}

TEST_CASE("nobody can claim a key that is not theirs") {
    const Identity victim = Identity::generate();
    const Identity impostor = Identity::generate();
    const Identity server_key = Identity::generate();
    Handshake client(Handshake::ChannelEnd::Client, impostor);
    Handshake server(Handshake::ChannelEnd::Server, server_key);
    Handshake accomplice(Handshake::ChannelEnd::Server, server_key);
    Bytes hello = client.hello();
    const Bytes proof = client.receive(accomplice.receive(hello));
    std::ranges::copy(victim.public_key(), hello.begin());
    server.receive(hello);
    CHECK_THROWS_WITH(server.receive(proof), "a false proof of identity");
}

TEST_CASE("inputs are played one a tick, and a missing one repeats the movement without its buttons") {
    InputBuffer buffer;
    const InputFrame dash{127, 0, DashButton};
    buffer.receive(std::vector<InputFrame>{{1, 0}, dash}, 12, 10, {.made_at_once = 2});
    buffer.receive(std::vector<InputFrame>{{9, 9}, {9, 9}}, 12, 10);
    buffer.receive(std::vector<InputFrame>{{5, 5}}, 100000, 10);
    CHECK(buffer.take(11) == InputFrame{1, 0});
    CHECK(buffer.take(12) == dash);
    CHECK(buffer.take(13) == InputFrame{127, 0});
    CHECK(buffer.take(100) == InputFrame{});
    CHECK(buffer.take_report().spare_ticks == 0);
}
