#pragma once

#include "server/hub/hub.hpp"
#include "server/web/web_port.hpp"
#include "shared/net/carriers/udp_carrier.hpp"

namespace throng::hub {

/// A hub and its ports. Whoever owns it supplies the time, and calls it from one thread.
class HubServer {
public:
    /// Throws a sentence if a port, or the page's folder, cannot be used.
    HubServer(Config config, Seconds now);

    /// Logs where it is listening.
    void announce() const;
    void poll(Seconds now);
    /// Until `poll` may have something to do. A busy hub does not wait at all.
    void wait() const;

    /// The time that it has spent on datagrams, which unlike its processor time leaves out looking for them.
    Seconds busy_seconds() const { return busy_seconds_; }
    const Config& config() const { return config_; } ///< with the ports that it got
    const Hub& hub() const { return hub_; }
    const UdpSocket& socket() const { return udp_->socket(); }
    /// Null without a web port.
    const WebPort* web() const { return web_.get(); }

private:
    Config config_;
    std::unique_ptr<UdpCarrier> udp_;
    std::unique_ptr<WebPort> web_;
    Hub hub_;
    Seconds busy_seconds_ = 0;
    int recent_datagrams_ = 0;
    Seconds counted_until_ = 0;
    bool is_busy_ = false;
    Seconds next_vouching_ = 0;
};

} // namespace throng::hub
