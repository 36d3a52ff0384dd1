#pragma once

#include "shared/net/carriers/address.hpp"
#include "shared/platform/ip_address.hpp"

namespace throng {

/// Where a datagram comes from or goes to, on any carrier.
struct Endpoint {
    enum class Kind : std::uint8_t { Udp, Memory, WebSocket };

    IpAddress host; ///< unset in memory
    std::uint16_t port = 0;
    Kind kind = Kind::Udp;
    /// Which of a server's addresses this sender used. It ignores an answer from any other.
    IpAddress asked_at;

    bool is_on_this_computer() const { return kind == Kind::Memory || host.is_loopback(); }

    /// What limits count by: no port or protocol, and for IPv6 the /64, since one household has all of that.
    Endpoint origin() const {
        return {host.is_v4() ? host : host.prefix(64), 0, kind == Kind::Memory ? kind : Kind::Udp};
    }

    std::string text() const;
    auto operator<=>(const Endpoint&) const = default;
};

struct EndpointHash {
    std::size_t operator()(const Endpoint& endpoint) const;
};

/// Throws a sentence when the name is unknown.
Endpoint resolve(const Address& address);

} // namespace throng
