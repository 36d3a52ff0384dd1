#pragma once

#include "client/connection/session_options.hpp"
#include "shared/base/errors.hpp"
#include "shared/net/carriers/impaired_carrier.hpp"
#include "shared/net/routing/routed_carrier.hpp"
#include "shared/net/transport/secure_channel.hpp"
#include "shared/net/transport/transport.hpp"

#include <functional>

namespace throng {

/// The connection has ended.
struct LinkClosed : Failure {
    LinkClosed(DisconnectReason why, Sentence said) : Failure(std::move(said)), reason(why) {}
    DisconnectReason reason;
};

/// It looks the name up, which blocks, and throws a sentence if that is unknown.
routing::Destination destination_of(const SessionOptions& options);

/// One encrypted connection to a server.
class ServerLink {
public:
    struct Handlers {
        std::function<void()> secured;
        std::function<void(Channel, ByteView)> received;
    };

    /// The identity must outlive the link. Throws a sentence when the address is unknown.
    ServerLink(const SessionOptions& options, const Identity& identity, Seconds now)
        : ServerLink(options, destination_of(options), identity, now) {}
    ServerLink(const SessionOptions& options, const routing::Destination& destination,
               const Identity& identity, Seconds now);
    ~ServerLink();
    ServerLink(const ServerLink&) = delete;
    ServerLink& operator=(const ServerLink&) = delete;

    /// Throws LinkClosed, or a ProtocolError.
    void poll(Seconds now, const Handlers& handlers);

    /// With what has been learnt on the way, such as the game that quick play found.
    const routing::Destination& destination() const { return routed_->destination(); }
    void expect_snapshots(bool expects) { routed_->expects_snapshots = expects; }
    bool is_secured() const { return channel_.has_value(); }
    const PublicKey& server_key() const { return handshake_.peer_key(); } ///< proven, once secured

    /// Does nothing before the link is secured.
    void send(Channel channel, ByteView plain);
    void flush(Seconds now);
    void measure(SessionStats& stats);

private:
    Transport connect(const SessionOptions& options, const routing::Destination& destination, Seconds now);
    void secure();

    Seconds started_;
    const ImpairedCarrier* impairment_ = nullptr; ///< the transport owns these two
    routing::RoutedCarrier* routed_ = nullptr;
    Transport transport_;
    Handshake handshake_;
    std::optional<SecureChannel> channel_;
    bool answered_ = false;
};

} // namespace throng
