#pragma once

#include "server/gateway/gateway.hpp"
#include "server/rooms/room.hpp"
#include "tests/support/udp.hpp"

namespace throng {

/// Shakes hands like a real server, on loopback, and then sends whatever it is told to.
class FakeServer {
public:
    Address address() { return {"127.0.0.1", port_}; }

    const Identity& identity() const { return identity_; }
    /// Reads the socket, and says whether someone is logged in.
    bool poll(Seconds now);

    /// To whoever logged in last.
    void send(Channel channel, ByteView bytes);

private:
    std::vector<std::unique_ptr<Carrier>> listen();

    ServerConfig config_;
    std::uint16_t port_ = 0;
    Identity identity_ = Identity::generate();
    AccessList bans_;
    Gateway gateway_{config_, identity_, bans_, listen(), [](Endpoint, ByteView) { return Bytes{}; }};
    ConnectionId visitor_ = no_connection;
};

/// All that an honest server sends a new player who joins three bots, plays this many ticks from the stage,
/// and retires. None of its snapshots needs an earlier one.
std::vector<OutgoingPacket> record_visit(Mode mode, int stage, Tick ticks);

} // namespace throng
