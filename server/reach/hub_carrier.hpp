#pragma once

#include "server/reach/registration.hpp"
#include "shared/base/rate_limit.hpp"

#include <deque>
#include <memory>

namespace throng {

/// A host's UDP port, with a hub. A relayed guest comes out of it under their own address, so the gateway's
/// limits and bans need not know of relays.
class HubCarrier final : public Carrier {
public:
    /// The identity must outlive it.
    HubCarrier(std::unique_ptr<Carrier> udp, const Address& hub, const Identity& identity, bool shares_key)
        : udp_(std::move(udp)), registration_(hub, identity, shares_key, *udp_) {}

    Endpoint local() const override { return udp_->local(); }
    void send(const Endpoint& to, ByteView bytes) override;
    std::optional<Datagram> receive() override;
    void begin_batch() override { udp_->begin_batch(); }
    void end_batch() override { udp_->end_batch(); }
    void advance(Seconds now) override;

    Registration& registration() { return registration_; }

private:
    struct Circuit {
        Endpoint guest;
        Endpoint hub;
        Seconds heard_at = 0;
        int punches_left = 0;
    };
    struct DuePunch {
        Seconds at;
        routing::CircuitId circuit;
    };

    std::optional<Datagram> hear_hub(const Datagram& datagram);
    void accept(const Endpoint& hub, const routing::Incoming& incoming);
    void punch();

    std::unique_ptr<Carrier> udp_;
    Registration registration_;
    std::unordered_map<routing::CircuitId, Circuit> circuits_;
    std::deque<DuePunch> punches_;
    RateLimit calls_{500, 1000};
    Seconds now_ = 0;
    Seconds next_sweep_ = 0;
};

} // namespace throng
