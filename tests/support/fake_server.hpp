#pragma once

#include "server/gateway/gateway.hpp"
#include "server/rooms/room.hpp"

namespace throng {

/// Shakes hands like a real server, on loopback, and then sends whatever it is told to.
class FakeServer {
public:
    Address address() { return {config_.bind, gateway_.transport().port()}; }

    /// Reads the socket, and says whether someone is logged in.
    bool poll(Seconds now);

    /// To whoever logged in last.
    void send(Channel channel, ByteView bytes);

private:
    ServerConfig config_{.bind = "127.0.0.1", .port = 0};
    Identity identity_ = Identity::generate();
    Bans bans_;
    Gateway gateway_{config_, identity_, bans_, [](Endpoint, ByteView) { return Bytes{}; }};
    ConnectionId visitor_ = no_connection;
};

/// All that an honest server sends a new player who joins three bots, plays this many ticks from the stage,
/// and retires. None of its snapshots needs an earlier one.
std::vector<OutgoingPacket> record_visit(Mode mode, int stage, Tick ticks);

} // namespace throng
