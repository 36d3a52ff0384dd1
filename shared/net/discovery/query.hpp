#pragma once

#include "shared/net/protocol.hpp"

#include <optional>
#include <string>
#include <variant>

// Valve's A2S queries, which server lists, monitors and the game's own LAN search send to the game port.
namespace throng {

struct QueryRequest {
    enum class Kind : std::uint8_t { Info, Players };
    Kind kind = Kind::Info;
    std::optional<std::uint32_t> challenge;
};

/// Send the request again with this. It proves that the sender's address is its own.
struct QueryChallenge {
    std::uint32_t value = 0;
};

struct ServerInfo {
    std::string name;
    std::string map;
    std::string version;
    std::uint32_t protocol = protocol_version;
    int people = 0;
    int bots = 0;
    int rooms = 0;
    int max_rooms = 0;
    bool has_password = false;
    std::uint64_t instance = 0; ///< tells one server that answers at two addresses from two servers
    bool operator==(const ServerInfo&) const = default;
};

struct QueriedPlayer {
    std::string name;
    std::int32_t kills = 0;
    float seconds = 0; ///< connected; -1 for a bot
};

Bytes write_query(const QueryRequest& request);
std::optional<QueryRequest> read_query(ByteView datagram);

Bytes write_answer(const QueryChallenge& challenge);
Bytes write_answer(const ServerInfo& info);

/// As many as fit one datagram.
Bytes write_answer(std::span<const QueriedPlayer> players);

/// Nothing for a damaged answer, or another game's.
std::variant<std::monostate, QueryChallenge, ServerInfo> read_answer(ByteView datagram);

} // namespace throng
