#pragma once

#include "shared/net/transport/transport.hpp"

namespace throng {

/// A bare UDP socket on a free port. It never blocks, except in `wait`.
class UdpSocket {
public:
    struct Datagram {
        Endpoint from;
        Bytes bytes;
    };

    /// Throws a sentence if there is none to be had.
    explicit UdpSocket(bool loopback_only);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    Endpoint local() const;

    /// A broadcast address is allowed.
    void send(Endpoint to, ByteView bytes) const;
    std::optional<Datagram> receive() const;

    /// Until a datagram has come, or the time is up.
    void wait(Seconds most) const;

private:
    int handle_;
};

} // namespace throng
