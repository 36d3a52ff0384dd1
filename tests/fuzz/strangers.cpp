#include "server/core/commands/commands.hpp"
#include "server/gateway/connect_limiter.hpp"
#include "server/web/forwarding.hpp"
#include "server/web/site.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/content/load.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/net/rcon_frame.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/scratch.hpp"

// What a server reads before it knows who is there.
namespace throng::fuzz {
namespace {

void shake_hands(ByteView input) {
    static const Identity identity = fixed_identity('1');
    for (const auto end : {Handshake::ChannelEnd::Server, Handshake::ChannelEnd::Client}) {
        Handshake side(end, identity);
        SecureChannel channel({1}, {2});
        for_each_packet(input, [&](Channel kind, ByteView packet) {
            try {
                if (kind == Channel::Reliable)
                    side.receive(packet);
                else
                    expect(channel.open(kind, packet).value_or(Bytes(8)) == Bytes(8),
                           "only what was sealed opens");
            } catch (const ProtocolError&) {
                expect(!side.done(), "a refused message proves nothing");
            }
        });
        expect(!side.done(), "a proof for other one-time keys is refused");
    }
}

std::vector<Bytes> handshake_seeds() {
    const Identity identity = fixed_identity('2');
    Handshake client(Handshake::ChannelEnd::Client, identity),
        server(Handshake::ChannelEnd::Server, identity);
    std::vector<Bytes> seeds(3);
    const Bytes answer = server.receive(client.hello());
    append_packet(seeds[0], Channel::Reliable, client.hello());
    append_packet(seeds[0], Channel::Reliable, client.receive(answer));
    append_packet(seeds[1], Channel::Reliable, answer);
    SecureChannel sender({2}, {1});
    for (int count = 1; count < 1000; ++count)
        if (const Bytes sealed = sender.seal(Channel::Unreliable, Bytes(8)); count % 200 < 2)
            append_packet(seeds[2], Channel::Unreliable, sealed);
    return seeds;
}

void query(ByteView input) {
    static const ServerConfig config;
    static const RoomDirectory directory(config, built_in_content());
    constexpr Endpoint sender{IpAddress::v4(192, 0, 2, 1), 1};
    QueryResponder desk(config, directory);
    const Bytes answer = desk.answer(sender, input, 0);
    expect(answer.size() <= input.size() || desk.answered() > 0, "a stranger gets no more than it sent");
    ConnectLimiter().hear(sender, input, 0);
    if (const auto reply = read_answer(input); const auto* info = std::get_if<ServerInfo>(&reply))
        expect(info->name.find_first_of("\r\n\x1b") == std::string::npos, "a server's name is one line");
    try {
        parse_invitation(text_of(input));
    } catch (const UsageError& error) {
        expect(*error.what() != 0, "a refused address gets a sentence");
    }
}

std::vector<Bytes> query_seeds() {
    return {write_query({}),
            write_query({.challenge = 7}),
            write_query({QueryRequest::Kind::Players}),
            write_answer(QueryChallenge{7}),
            write_answer(ServerInfo{"Fête", "The Field", "0.1.0"}),
            copy_of("throng://example.org:27415/ABCD2345")};
}

void obey_frames(ByteView input) {
    static const Scratch scratch;
    static Server server({.bind = "127.0.0.1", .port = 0, .data_dir = scratch.path()});
    for (std::string_view rest = text_of(input); rest.size() >= rcon_size_bytes;) {
        const std::optional<std::size_t> size = read_rcon_size(rest);
        if (!size || rest.size() - rcon_size_bytes < *size) break;
        const RconFrame frame = read_rcon_frame(rest.substr(rcon_size_bytes, *size));
        rest.remove_prefix(rcon_size_bytes + *size);
        if (frame.text.size() + 10 <= *size)
            expect(read_rcon_frame(write_rcon_frame(frame).substr(rcon_size_bytes)) == frame,
                   "a frame survives the wire");
        int replies = 0;
        run_command(server, frame.text, [&](const std::string&) { ++replies; });
        if (replies == 0) server.wait_for_store();
        server.tick(0);
        expect(replies == 1, "a command is answered once");
        std::filesystem::remove_all(scratch.path() / "backups");
    }
}

std::vector<Bytes> rcon_seeds() {
    std::vector<Bytes> seeds;
    for (const char* line : {"status", "rooms", "help", "kick Ünï", "ban 10.0.0.0/8 a note",
                             "unban 10.0.0.0/8", "bans", "say hello", "drain", "backup copy.db"})
        seeds.push_back(copy_of(write_rcon_frame({1, RconFrame::Order, line})));
    return seeds;
}

/// Beast reads the HTTP. This is what the server makes of its parts, and what a game makes of a link.
void browse(ByteView input) {
    static const Site site = [] {
        Site one;
        one.put("index.html", std::string(1000, 'x'));
        return one;
    }();
    const std::string text(text_of(input));
    const std::string path = text.substr(0, text.find('\n'));
    expect(site.answer({path, text, text}).status == 404 || path == "/" || path == "/index.html",
           "only the site's own files are served");
    constexpr IpAddress proxy = IpAddress::v4(10, 0, 0, 1), stranger = IpAddress::v4(192, 0, 2, 1);
    const std::array proxies{AddressBlock{proxy}};
    expect(forwarded_address(stranger, text, proxies) == stranger, "a stranger is not believed");
    expect(forwarded_address(proxy, text + ", 192.0.2.1", proxies) == stranger,
           "nobody gets past the proxy's word");
    forwarded_address(proxy, text, proxies);
    try {
        parse_invitation(text, default_port, true);
        const PageUrl url = parse_page_url(text);
        expect(url.text().find_first_of(" ?#<\n") == std::string::npos, "a page's address is only that");
    } catch (const UsageError& error) {
        expect(*error.what() != 0, "a refused link gets a sentence");
    }
}

std::vector<Bytes> web_seeds() {
    return {copy_of("/index.html\n,gzip;q=0.5, br"), copy_of("[2001:db8::1]:80, 192.0.2.7:5, 10.0.0.1"),
            copy_of("https://example.org/throng/index.html"),
            copy_of("see http://example.org:27415/?connect=[::1]:80&room=ABCD2345 or throng://a/B")};
}

} // namespace

const Target handshake{"handshake", shake_hands, handshake_seeds};
const Target a2s{"a2s", query, query_seeds};
const Target web_port{"web", browse, web_seeds};
const Target rcon{"rcon", obey_frames, rcon_seeds};

} // namespace throng::fuzz
