#pragma once

#include "shared/net/identity.hpp"
#include "shared/net/messages.hpp"

// A room knows nothing of sockets or the disk: it reads an inbox and fills an outbox.
namespace throng {

/// Never used twice in one run of the server.
using ConnectionId = std::uint64_t;
inline constexpr ConnectionId no_connection = 0;

struct Arrival {
    PublicKey profile{};
    std::string name;
    std::uint64_t content_fingerprint = 0;
};

struct Departure {};

struct RoundTrip {
    int milliseconds = 0;
};

struct Letter {
    ConnectionId from = no_connection;
    std::variant<Arrival, Departure, RoundTrip, ClientMessage, InputPacket> content;
};

struct Parcel {
    ConnectionId to = no_connection;
    Channel channel = Channel::Reliable;
    Bytes bytes;
};

struct Dismissal {
    ConnectionId connection = no_connection;
    Farewell farewell = Farewell::Goodbye;
};

struct RunResult {
    std::uint64_t run_id = 0;
    SharedContent content;
    RunSummary summary;
    std::array<PublicKey, max_players> profiles{};
};

struct Outbox {
    std::vector<Parcel> parcels;
    std::vector<Dismissal> dismissals;
    std::vector<PublicKey> freed_seats;
    std::vector<RunResult> results;

    void send(ConnectionId to, const ServerMessage& message) {
        parcels.push_back({to, Channel::Reliable, encode(message)});
    }
};

} // namespace throng
