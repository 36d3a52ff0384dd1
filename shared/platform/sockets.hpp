#pragma once

#include "shared/base/clock.hpp"
#include "shared/platform/ip_address.hpp"
#include <optional>
#include <span>

namespace throng {

struct SocketAddress {
    IpAddress host;
    std::uint16_t port = 0;
};

/// It never blocks, except in `wait`. Bound to ::, it takes both IP versions.
class UdpSocket {
public:
    struct Received {
        SocketAddress from;
        std::size_t size = 0; ///< 0 for one that did not fit
    };

    /// Port 0 takes any free one. Throws a std::system_error.
    explicit UdpSocket(const SocketAddress& local);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    SocketAddress local() const;
    int handle() const { return handle_; }

    /// A broadcast address is allowed. A failure is a lost datagram.
    void send(const SocketAddress& to, std::span<const std::uint8_t> bytes) const;
    std::optional<Received> receive(std::span<std::uint8_t> buffer) const;

    /// Until a datagram has come, or the time is up.
    void wait(Seconds most) const;

private:
    bool is_v4_;
    int handle_;
};

/// Lets a TCP server take its port again at once after a restart, and never share it with another.
void allow_quick_rebind(int handle);

} // namespace throng
