#pragma once

#include "server/common/access.hpp"
#include "server/common/config.hpp"
#include "server/common/mailbox.hpp"
#include "server/gateway/connect_limiter.hpp"
#include "shared/net/transport/secure_channel.hpp"
#include "shared/net/transport/transport.hpp"

namespace throng {

/// Turns datagrams from strangers into well-formed messages from proven profiles, and back. Whatever a peer
/// does wrong costs that peer its connection and goes no further.
class Gateway {
public:
    /// What a connection did. A Departure comes last, and only after a Login or a Browse.
    struct News {
        ConnectionId connection;
        PublicKey profile;
        std::variant<Departure, RoundTrip, ClientMessage, InputPacket> content;
    };

    /// `answer_query` gets the A2S datagrams. The other arguments must outlive the gateway.
    Gateway(const ServerConfig& config, const Identity& identity, const AccessList& bans,
            std::vector<std::unique_ptr<Carrier>> carriers,
            std::function<Bytes(Endpoint, ByteView)> answer_query);
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;

    /// The news lasts until the next call.
    std::span<News> poll(Seconds now);
    void send(const OutgoingPacket& packet);
    void send(ConnectionId to, const ServerMessage& message) {
        send({to, Channel::Reliable, encode(message)});
    }
    void dismiss(const Disconnect& disconnect);

    /// Tells everyone at once, without waiting for an answer.
    void shut_down();

    /// A probe for any other gets no answer.
    std::string host_id;

    bool is_idle() const { return peers_.empty(); }
    Transport& transport() { return transport_; }
    std::optional<Endpoint> endpoint_of(ConnectionId connection) const;
    std::size_t connections() const { return peers_.size(); }

    /// How many connections it has ended for each reason.
    const std::array<std::uint64_t, count_of<DisconnectReason>>& disconnects() const { return disconnects_; }
    std::uint64_t handshakes_dropped() const { return connect_limiter_.stopped(); }

private:
    struct Peer {
        ConnectionId id;
        Seconds waiting_since; ///< for it to log in, or to acknowledge its dismissal
        Handshake handshake;
        std::optional<SecureChannel> channel;
        std::uint32_t last_move = 0;
        bool logged_in = false;
        bool dismissed = false;
        RateLimit messages{40, 200};
        RateLimit inputs{300, 600};
        RateLimit moves{20, 40};
    };

    bool is_shared(Endpoint endpoint) const;
    std::optional<Bytes> stop(Endpoint from);
    Bytes answer_guest(Endpoint from, const routing::Message& message);
    Bytes move(Endpoint from, const routing::Move& request);
    std::optional<DisconnectReason> refusal_for(PeerIndex index) const;
    std::optional<PeerIndex> place_of(ConnectionId connection) const;
    void make_room();
    void accept(const TransportEvent& event, Seconds now);
    void receive(Peer& peer, const TransportEvent& event, Seconds now);
    void drop(PeerIndex index, DisconnectReason reason);
    void count(PeerIndex index, DisconnectReason reason);
    void forget(PeerIndex index, Departure departure = {});
    void sweep(Seconds now);

    const ServerConfig* config_;
    const Identity* identity_;
    const AccessList* bans_;
    std::vector<AddressBlock> shared_;
    Transport transport_;
    std::unordered_map<PeerIndex, Peer> peers_;
    std::vector<Peer*>
        places_; ///< the same, without hashing; a connection's id leaves its place as a remainder
    std::map<std::uint64_t, PeerIndex> tickets_; ///< by which connections move
    AddressProof proof_;
    std::uint64_t connections_accepted_ = 0;
    Seconds now_ = 0;
    Seconds next_sweep_ = 0;
    ConnectLimiter connect_limiter_;
    bool has_new_callers_ = false;
    RateLimit log_lines_{5, 100};
    std::array<std::uint64_t, count_of<DisconnectReason>> disconnects_{};
    std::vector<News> news_, news_told_;
};

} // namespace throng
