#pragma once

#include "shared/net/carriers/udp_carrier.hpp"
#include "shared/net/transport/transport.hpp"

namespace throng {

inline Endpoint loopback_at(std::uint16_t port) {
    return {IpAddress::v4(127, 0, 0, 1), port};
}

inline std::unique_ptr<UdpCarrier> loopback_carrier() {
    return UdpCarrier::listen({"127.0.0.1", 0});
}

/// A bare ENet connection, with no handshake after it.
inline Transport connect_bare(std::uint16_t port, std::uint32_t version = protocol_version) {
    return Transport::connect(loopback_carrier(), loopback_at(port), version);
}

} // namespace throng
