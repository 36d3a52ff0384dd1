#include "shared/net/discovery/query.hpp"

#include "shared/base/text.hpp"
#include "shared/net/messages/lobby.hpp"

#include <fmt/core.h>

#include <bit>
#include <charconv>

namespace throng {
namespace {

constexpr std::uint32_t query_mark = 0xffffffff;
constexpr std::string_view info_phrase = "Source Engine Query";
constexpr std::string_view game_folder = "throng";
constexpr std::uint8_t has_tags = 0x20;

struct Writer {
    Bytes bytes;

    explicit Writer(char type) { number(query_mark).byte(type); }
    Writer& byte(int value) {
        bytes.push_back(static_cast<std::uint8_t>(std::clamp(value, 0, 255)));
        return *this;
    }
    Writer& number(std::uint32_t value) {
        for (int shift = 0; shift < 32; shift += 8) byte(static_cast<int>(value >> shift & 0xff));
        return *this;
    }
    Writer& text(std::string_view words) {
        for (const char letter : words) byte(static_cast<std::uint8_t>(letter));
        return byte(0);
    }
};

/// Past the end it reads zeros.
struct Reader {
    ByteView rest;
    bool overran = false;

    std::uint8_t byte() {
        overran |= rest.empty();
        if (overran) return 0;
        const std::uint8_t value = rest.front();
        rest = rest.subspan(1);
        return value;
    }
    std::uint32_t number() {
        std::uint32_t value = 0;
        for (int shift = 0; shift < 32; shift += 8) value |= std::uint32_t{byte()} << shift;
        return value;
    }
    std::string text() {
        std::string words;
        while (const std::uint8_t letter = byte()) words += static_cast<char>(letter);
        return words;
    }
    char type() { return number() == query_mark ? static_cast<char>(byte()) : '\0'; }
};

template <class Number>
Number tag_in(const std::string& tags, std::string_view name) {
    Number value = 0;
    const std::string label = fmt::format(",{}:", name);
    if (const std::size_t at = tags.find(label); at != std::string::npos)
        std::from_chars(tags.data() + at + label.size(), tags.data() + tags.size(), value);
    return value;
}

} // namespace

Bytes write_query(const QueryRequest& request) {
    if (request.kind == QueryRequest::Kind::Players)
        return Writer('U').number(request.challenge.value_or(query_mark)).bytes;
    Writer writer('T');
    writer.text(info_phrase);
    if (request.challenge) writer.number(*request.challenge);
    return writer.bytes;
}

std::optional<QueryRequest> read_query(ByteView datagram) {
    Reader reader{datagram};
    const char type = reader.type();
    if (type != 'U' && (type != 'T' || reader.text() != info_phrase)) return {};
    QueryRequest request{type == 'U' ? QueryRequest::Kind::Players : QueryRequest::Kind::Info};
    // A request for players always has room for a challenge, so the answer to it is no longer than it is.
    if (type == 'U' || !reader.rest.empty()) request.challenge = reader.number();
    return reader.overran ? std::nullopt : std::optional(request);
}

Bytes write_answer(const QueryChallenge& challenge) {
    return Writer('A').number(challenge.value).bytes;
}

Bytes write_answer(const ServerInfo& info) {
    constexpr int format = 17;
    Writer writer('I');
    writer.byte(format).text(info.name).text(info.map).text(game_folder).text("Throng").byte(0).byte(0);
    writer.byte(info.people + info.bots).byte(info.max_rooms * max_players).byte(info.bots);
    writer.byte('d').byte('l').byte(info.has_password ? 1 : 0).byte(0).text(info.version);
    // The counts above stop at 255. The port is left out, since behind a forward it would be the wrong one.
    writer.byte(has_tags).text(fmt::format("protocol:{},people:{},bots:{},rooms:{},max_rooms:{},instance:{}",
                                           info.protocol, info.people, info.bots, info.rooms, info.max_rooms,
                                           info.instance));
    return writer.bytes;
}

Bytes write_answer(std::span<const QueriedPlayer> players) {
    constexpr std::size_t bytes_beside_name = 10;
    Writer writer('D');
    const std::size_t count_at = writer.byte(0).bytes.size() - 1;
    for (const QueriedPlayer& player : players) {
        if (writer.bytes.size() + player.name.size() + bytes_beside_name >
            max_datagram_bytes - ip_and_udp_bytes)
            break;
        writer.byte(writer.bytes[count_at]++).text(player.name);
        writer.number(player.kills).number(std::bit_cast<std::uint32_t>(player.seconds));
    }
    return writer.bytes;
}

std::variant<std::monostate, QueryChallenge, ServerInfo> read_answer(ByteView datagram) {
    Reader reader{datagram};
    const char type = reader.type();
    if (type == 'A' && reader.rest.size() == 4) return QueryChallenge{reader.number()};
    if (type != 'I') return {};
    const auto skip = [&](int count) {
        while (count-- > 0) reader.byte();
    };
    const auto label = [&] { return clean_text(reader.text(), max_server_name_characters); };
    ServerInfo info;
    skip(1);
    info.name = label();
    info.map = label();
    if (reader.text() != game_folder) return {};
    reader.text();
    skip(7);
    info.has_password = reader.byte() != 0;
    skip(1);
    info.version = label();
    if (reader.byte() != has_tags) return {};
    const std::string tags = "," + reader.text();
    if (reader.overran) return {};
    info.protocol = tag_in<std::uint32_t>(tags, "protocol");
    info.people = tag_in<std::uint16_t>(tags, "people");
    info.bots = tag_in<std::uint16_t>(tags, "bots");
    info.rooms = tag_in<std::uint16_t>(tags, "rooms");
    info.max_rooms = tag_in<std::uint16_t>(tags, "max_rooms");
    info.instance = tag_in<std::uint64_t>(tags, "instance");
    return info;
}

} // namespace throng
