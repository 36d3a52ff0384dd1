#pragma once

#include "shared/base/clock.hpp"
#include "shared/net/protocol.hpp"
#include "shared/net/transport/enet_bridge.hpp"

#include <functional>
#include <memory>
#include <optional>

struct _ENetHost;
struct _ENetPacket;
struct _ENetPeer;

namespace throng {

/// A place in the transport's table; it is used again after a disconnection.
using PeerIndex = std::size_t;

struct TransportEvent {
    enum class Type : std::uint8_t { Connected, Received, Disconnected };
    Type type = Type::Connected;
    PeerIndex peer = 0;
    std::uint32_t code = 0; ///< the protocol version on connecting, a `DisconnectReason` on disconnecting
    Channel channel = Channel::Reliable;
    ByteView bytes; ///< until the next poll
};

/// What a server does with datagrams that belong to no connection, before ENet sees them.
struct Strangers {
    /// For one that is an A2S query or a routing message. An empty answer is not sent.
    std::function<Bytes(Endpoint, ByteView)> answer;
    /// For a request to connect. Nothing lets it through; otherwise it gets this answer, if that is not
    /// empty.
    std::function<std::optional<Bytes>(Endpoint)> stop;
};

/// An ENet host, set up so that no datagram passes `max_datagram_bytes`. It belongs to one thread.
class Transport {
public:
    static Transport listen(std::vector<std::unique_ptr<Carrier>> carriers, std::size_t most_peers,
                            Strangers strangers);

    /// The server is peer 0. If it asks for proof of this computer's address, that is given.
    static Transport connect(std::unique_ptr<Carrier> carrier, const Endpoint& server,
                             std::uint32_t version = protocol_version);

    void advance(Seconds now) { bridge_->advance(now); }

    /// Never waits. Call it until it has nothing.
    std::optional<TransportEvent> poll();
    void send(PeerIndex peer, Channel channel, ByteView bytes);
    void flush();

    /// Delivers what is queued and then the reason. A Disconnected event follows.
    void disconnect(PeerIndex peer, DisconnectReason reason);

    /// Sends the reason once and forgets the peer, for when there is no time to wait.
    void abandon(PeerIndex peer, DisconnectReason reason);

    /// Those that have asked to connect and not yet acknowledged the answer. They raise no event, and lose
    /// their places after a few seconds.
    std::vector<PeerIndex> half_open_peers() const;
    std::size_t free_places() const;

    Endpoint endpoint_of(PeerIndex peer) const;
    void move(PeerIndex peer, const Endpoint& to);
    void vouch_for(PeerIndex player) { bridge_->vouch_for(endpoint_of(player)); }
    int round_trip_ms(PeerIndex peer) const;
    const Traffic& traffic() const { return bridge_->traffic; }

    /// Of reliable packets that the peer has not acknowledged.
    std::size_t queued_bytes(PeerIndex peer) const { return queued_bytes_[peer]; }

private:
    struct Destroy {
        void operator()(_ENetHost* host) const;
        void operator()(_ENetPacket* packet) const;
    };

    Transport(std::vector<std::unique_ptr<Carrier>> carriers, std::size_t most_peers,
              std::size_t max_incoming_bytes);
    _ENetPeer* at(PeerIndex peer) const;
    std::optional<TransportEvent> next_ended();
    void forget_idle_handles();

    std::vector<std::size_t> queued_bytes_; ///< before the host, whose packets count themselves out of it
    std::unique_ptr<EnetBridge> bridge_;
    std::unique_ptr<_ENetHost, Destroy> host_;
    std::unique_ptr<_ENetPacket, Destroy> received_; ///< of the last event
    bool has_queued_ = false;                        ///< since ENet was last serviced
};

} // namespace throng
