#pragma once

#include "shared/net/carriers/carrier.hpp"
#include "shared/platform/sockets.hpp"
#include <memory>

namespace throng {

/// For the log, such as "0.0.0.0:27415 (UDP), and on IPv6". Scripts read the port from the first word.
std::string describe_port(const std::string& bind, std::uint16_t port, std::string_view protocol);

class UdpCarrier final : public Carrier {
public:
    /// These two throw a sentence if there is no such socket to be had.
    static std::unique_ptr<UdpCarrier> listen(const Address& address);

    /// On a free port from which all of these can be reached, and on loopback if that will do.
    static std::unique_ptr<UdpCarrier> reaching(std::span<const Endpoint> targets);

    explicit UdpCarrier(const SocketAddress& local) : socket_(local) {}

    Endpoint local() const override;
    void send(const Endpoint& to, ByteView bytes) override {
        socket_.send({to.host, to.port}, bytes, to.asked_at);
    }
    std::optional<Datagram> receive() override;

    const UdpSocket& socket() const { return socket_; }

private:
    UdpSocket socket_;
    bool has_many_addresses_ = false; ///< and listens on them
};

} // namespace throng
