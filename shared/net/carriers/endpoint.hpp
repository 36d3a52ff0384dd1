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
    /// Not 0 for a guest whom a hub relays. The rest is then the guest's own, as the hub sees it.
    std::uint64_t circuit = 0;

    /// Of the carrier that reaches it.
    Kind carried_by() const { return circuit != 0 ? Kind::Udp : kind; }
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

/// One for each IP version that the name has. Throws a sentence when it is unknown.
std::vector<Endpoint> resolve_all(const Address& address);
inline Endpoint resolve(const Address& address) {
    return resolve_all(address).front();
}

} // namespace throng
