#pragma once

#include "server/common/checkpoint.hpp"
#include "shared/net/messages/messages.hpp"
#include "shared/progress/career.hpp"

// A room knows nothing of sockets or the disk: it reads an inbox and fills an outbox.
namespace throng {

/// Never used twice in one run of the server.
using ConnectionId = std::uint64_t;
inline constexpr ConnectionId no_connection = 0;

struct Arrival {
    PublicKey profile{};
    std::string name;
    std::uint64_t content_fingerprint = 0;
    Allocation allocation;
    std::size_t seats = 1;
    bool records = false;
    bool is_returning = false;
};

struct Departure {
    bool is_lost_tab = false; ///< a browser went without a goodbye
};

struct RoundTrip {
    int milliseconds = 0;
};

/// What the room is to play from its next run on. It comes from whoever asked for it, if anyone did.
struct NewContent {
    enum class Cause : std::uint8_t {
        Server,
        Reload, ///< a member's, which may change the run at once
        Choice  ///< the leader's
    };

    Cause cause = Cause::Server;
    SharedContent content; ///< null if it could not be loaded
    std::string problem;
};

struct ContentRequest {
    ConnectionId from = no_connection;
    std::optional<std::vector<std::string>> mods; ///< without any, the server's are read again
};

/// The answer to `Outbox::to_pack`.
struct PackedKeyframe {
    std::uint64_t run = 0;
    std::string line;
};

struct IncomingMessage {
    ConnectionId from = no_connection;
    std::variant<Arrival, Departure, RoundTrip, ClientMessage, InputPacket, Career, NewContent,
                 PackedKeyframe>
        content;
};

struct OutgoingPacket {
    ConnectionId to = no_connection;
    Channel channel = Channel::Reliable;
    Bytes bytes;
};

struct Disconnect {
    ConnectionId connection = no_connection;
    DisconnectReason reason = DisconnectReason::Goodbye;
};

struct Outbox {
    std::vector<OutgoingPacket> packets;
    std::vector<OutgoingPacket> echoes;  ///< sent a tick later, so that they share no datagram's fate
    std::vector<Disconnect> disconnects; ///< of those whom the room has let go
    std::vector<Disconnect> dismissals;  ///< of members, whose departure it hears of later
    std::vector<PublicKey> freed_seats;
    std::vector<RunSave> saves;
    std::vector<SavedSteps> steps;
    std::vector<LogPiece> log_pieces;
    std::vector<std::pair<Score, PublicKey>> scores; ///< each with the profile that it is kept under
    std::vector<std::pair<std::uint64_t, std::shared_ptr<const World>>> to_pack; ///< for a run's feed
    std::optional<ContentRequest> content_request;
    std::vector<FinishedRun> finished_runs;
    std::vector<std::pair<PublicKey, std::string>> new_names;
    std::uint64_t datagrams_sent = 0; ///< of snapshots
    std::uint64_t datagrams_lost = 0;

    void send(ConnectionId to, const ServerMessage& message) {
        packets.push_back({to, Channel::Reliable, encode(message)});
    }
};

} // namespace throng
