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
};

struct Departure {
    bool is_lost_tab = false; ///< a browser went without a goodbye
};

struct RoundTrip {
    int milliseconds = 0;
};

/// The answer to `Outbox::reload_for`.
struct Reload {
    SharedContent content; ///< null if it could not be loaded
    std::string problem;
};

/// The answer to `Outbox::to_pack`.
struct PackedKeyframe {
    std::uint64_t run = 0;
    std::string line;
};

struct IncomingMessage {
    ConnectionId from = no_connection;
    std::variant<Arrival, Departure, RoundTrip, ClientMessage, InputPacket, Career, Reload, PackedKeyframe>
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
    std::vector<OutgoingPacket> echoes; ///< sent a tick later, so that they share no datagram's fate
    std::vector<Disconnect> disconnects;
    std::vector<PublicKey> freed_seats;
    std::vector<RunSave> saves;
    std::vector<SavedSteps> steps;
    std::vector<LogPiece> log_pieces;
    std::vector<std::pair<Score, PublicKey>> scores; ///< each with the profile that it is kept under
    std::vector<std::pair<std::uint64_t, std::shared_ptr<const World>>> to_pack; ///< for a run's feed
    ConnectionId reload_for = no_connection; ///< asks for the mods to be read again
    std::uint64_t datagrams_sent = 0;        ///< of snapshots
    std::uint64_t datagrams_lost = 0;

    void send(ConnectionId to, const ServerMessage& message) {
        packets.push_back({to, Channel::Reliable, encode(message)});
    }
};

} // namespace throng
