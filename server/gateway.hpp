#pragma once

#include "server/config.hpp"
#include "server/mail.hpp"
#include "shared/net/secure_channel.hpp"
#include "shared/net/transport.hpp"

#include <map>
#include <utility>

namespace throng {

/// Allows a steady rate with room for a burst.
struct RateLimit {
    double per_second;
    double burst;
    double used = 0;
    Seconds updated = 0;

    bool allows(Seconds now) {
        used = std::max(0.0, used - (now - std::exchange(updated, now)) * per_second);
        if (used >= burst) return false;
        ++used;
        return true;
    }
};

/// Turns datagrams from strangers into well-formed messages from proven profiles, and back. Whatever a peer
/// does wrong costs that peer its connection and goes no further.
class Gateway {
public:
    /// What a connection did. A Departure comes last, and only after a Login.
    struct News {
        ConnectionId connection;
        PublicKey profile;
        std::variant<Departure, RoundTrip, ClientMessage, InputPacket> content;
    };

    Gateway(const ServerConfig& config, const Identity& identity);

    std::vector<News> poll(Seconds now);
    void send(const Parcel& parcel);
    void dismiss(const Dismissal& dismissal);

    /// Tells everyone at once, without waiting for an answer.
    void shut_down();

    bool is_idle() const { return peers_.empty(); }
    Transport& transport() { return transport_; }

private:
    struct Peer {
        ConnectionId id;
        Seconds waiting_since; ///< for it to log in, or to acknowledge its dismissal
        Handshake handshake;
        std::optional<SecureChannel> channel;
        bool logged_in = false;
        bool dismissed = false;
        RateLimit messages{40, 200};
        RateLimit inputs{300, 600};
    };

    void accept(const TransportEvent& event, Seconds now);
    void receive(Peer& peer, const TransportEvent& event, Seconds now);
    void drop(PeerIndex index, Farewell farewell);
    void forget(PeerIndex index);
    void sweep(Seconds now);

    const Identity* identity_;
    Transport transport_;
    std::map<PeerIndex, Peer> peers_;
    std::map<ConnectionId, PeerIndex> indices_;
    ConnectionId last_id_ = no_connection;
    Seconds next_sweep_ = 0;
    std::vector<News> news_;
};

} // namespace throng
