#pragma once

#include "client/connection/server_link.hpp"

namespace throng {

/// A link to a server that is made again when it is lost. Each try has a new socket, so it does not matter
/// if this computer's address has changed in between.
class ReconnectingLink {
public:
    /// The identity must outlive it. Throws a sentence if there is no socket to be had.
    ReconnectingLink(SessionOptions options, routing::Destination destination, const Identity& identity,
                     Seconds now);

    /// `secured` is called for every new link. Throws LinkClosed once there is no more hope, or a
    /// ProtocolError.
    void poll(Seconds now, const ServerLink::Handlers& handlers);

    /// The server has let this player in. Only from then on is a lost link made again.
    void established();

    /// Gives the present link up.
    void redial(Seconds now);

    /// Between losing the link and the next `established`: until it gives up.
    std::optional<Seconds> seconds_left() const;

    /// Why the link was lost, until the next `established`.
    DisconnectReason cause() const { return cause_; }

    /// Since anything last came, not counting time in which it was not polled.
    Seconds silence() const { return silence_; }

    const PublicKey& server_key() const { return link_->server_key(); }
    const routing::Destination& destination() const { return link_ ? link_->destination() : destination_; }
    void expect_snapshots(bool expects);
    void send(Channel channel, ByteView plain);
    void flush(Seconds now);
    void measure(SessionStats& stats);

    /// Whether a server that shuts down is expected back, as it is by a player whose run it has saved.
    bool waits_for_restart = false;

private:
    void hang_up();
    void try_again(Seconds now);

    SessionOptions options_;
    routing::Destination
        destination_; ///< kept, since looking a name up blocks longest when the network is down
    const Identity* identity_;
    std::optional<ServerLink> link_;
    bool established_ = false;
    Seconds polled_at_;
    Seconds dialled_at_;
    Seconds silence_ = 0;
    std::optional<Seconds> gives_up_at_;
    DisconnectReason cause_ = DisconnectReason::Lost;
    SessionStats earlier_; ///< the traffic of past links
};

} // namespace throng
