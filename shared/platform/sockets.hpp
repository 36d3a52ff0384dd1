#pragma once

#include "shared/base/clock.hpp"
#include "shared/platform/ip_address.hpp"
#include <optional>
#include <span>

namespace throng {

#ifdef _WIN32
using SocketHandle = std::uintptr_t;
#else
using SocketHandle = int;
#endif

struct SocketAddress {
    IpAddress host;
    std::uint16_t port = 0;
    THRONG_FIELDS(host, port)
    bool operator==(const SocketAddress&) const = default;
};

inline constexpr int wanted_socket_buffer_bytes = 4 << 20;
/// How an operator lets the system grant that; empty where there is no setting for it.
std::string_view socket_buffer_remedy();

/// For a TCP socket about to be bound: it can then have a port that was only just given up, but never shares
/// one with another program.
void claim_listening_port(SocketHandle socket);

/// It never blocks, except in `wait`. Bound to ::, it takes both IP versions.
class UdpSocket {
public:
    struct Received {
        SocketAddress from;
        std::size_t size = 0; ///< 0 for one that did not fit
        IpAddress to;         ///< the address of this computer that answers for it, if the socket has many
    };

    struct Outgoing {
        SocketAddress to;
        std::span<const std::uint8_t> bytes;
        IpAddress from;
    };

    static constexpr std::size_t batch_size = 32;

    /// Port 0 takes any free one. Throws a std::system_error.
    explicit UdpSocket(const SocketAddress& local);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    SocketAddress local() const;
    SocketHandle handle() const { return handle_; }
    /// The smaller of its two buffers. The system grants less than is asked for without saying so.
    int buffer_bytes() const;

    /// A broadcast address is allowed. A failure is a lost datagram. With no `from`, routing picks the
    /// address.
    void send(const SocketAddress& to, std::span<const std::uint8_t> bytes, const IpAddress& from = {}) const;
    std::optional<Received> receive(std::span<std::uint8_t> buffer) const;

    /// These two do the same for up to `batch_size` datagrams, on Linux in one system call. Each of
    /// `received` has an equal part of `buffers`, and fewer are filled only when no more have come.
    void send_batch(std::span<const Outgoing> datagrams) const;
    std::size_t receive_batch(std::span<std::uint8_t> buffers, std::span<Received> received) const;

    /// Until a datagram has come, or the time is up.
    void wait(Seconds most) const;

private:
    bool is_v4_;
    SocketHandle handle_;
};

} // namespace throng
