#pragma once

#include "shared/net/carriers/carrier.hpp"
#include "shared/platform/sockets.hpp"
#include <memory>

namespace throng {

/// For the log, such as "0.0.0.0:27415 (UDP), and on IPv6". Scripts read the port from the first word.
std::string describe_port(const std::string& bind, std::uint16_t port, std::string_view protocol);

/// Logs a warning if the system has granted too little.
void check_buffers(const UdpSocket& socket);

class UdpCarrier final : public Carrier {
public:
    /// These two throw a sentence if there is no such socket to be had.
    static std::unique_ptr<UdpCarrier> listen(const Address& address);

    /// On a free port from which all of these can be reached, and on loopback if that will do.
    static std::unique_ptr<UdpCarrier> reaching(std::span<const Endpoint> targets);

    explicit UdpCarrier(const SocketAddress& local) : socket_(local) {}

    Endpoint local() const override;
    void send(const Endpoint& to, ByteView bytes) override;
    std::optional<Datagram> receive() override;
    void begin_batch() override { is_batching_ = true; }
    void end_batch() override;

    /// From now on it takes many datagrams from the socket at a time. Waiting on the socket overlooks those,
    /// so this is for a caller who reads until there are none, and again in every tick.
    void read_ahead();

    const UdpSocket& socket() const { return socket_; }

private:
    Datagram datagram_of(const UdpSocket::Received& received, ByteView buffer) const;
    void send_held();

    UdpSocket socket_;
    bool has_many_addresses_ = false; ///< and listens on them

    bool is_batching_ = false;
    std::vector<UdpSocket::Outgoing> held_;
    Bytes held_bytes_; ///< never outgrows its capacity, since `held_` points into it

    std::vector<UdpSocket::Received> ahead_;
    Bytes ahead_buffers_;
    std::size_t ahead_count_ = 0, ahead_taken_ = 0;
};

} // namespace throng
