#pragma once

#include "server/common/address_limit.hpp"
#include "server/common/address_proof.hpp"
#include "shared/net/transport/transport.hpp"

namespace throng {

/// Rations requests to connect. A few a second are taken on trust. Past that a sender must first echo a
/// challenge, so a flood from forged addresses takes no places and spends nobody's ration.
class ConnectLimiter {
public:
    /// As `Strangers::stop`. ENet asks again after half a second, so an honest client only waits. An address
    /// that many players share is neither challenged nor rationed by itself.
    std::optional<Bytes> stop(Endpoint from, bool is_shared, Seconds now);

    /// Takes note if the datagram is a challenge coming back.
    void hear(Endpoint from, ByteView datagram, Seconds now);

    std::uint64_t stopped() const { return stopped_; }

private:
    AddressProof proof_;
    std::unordered_map<Endpoint, Seconds, EndpointHash> proven_until_;
    RateLimit on_trust_{8, 24};
    AddressLimit by_address_{{4, 24}};
    RateLimit in_all_{500, 1000};
    std::uint64_t stopped_ = 0;
};

} // namespace throng
