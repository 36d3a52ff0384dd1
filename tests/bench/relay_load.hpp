#pragma once

#include "shared/net/routing/messages.hpp"

#include <deque>
#include <functional>

namespace throng {

/// One direction of one player's traffic.
struct DatagramRate {
    double datagrams_per_s = 0;
    double payload_bytes = 0;
};

/// Guests and their hosts, each with a socket, that send frames through a relay and time them. The kernel
/// stamps each on arrival, so the time is the relay's and the loopback's, however late it is read.
class RelayLoad {
public:
    struct Guest {
        const UdpSocket* socket;
        const UdpSocket* host;
        routing::CircuitId circuit = 0;
    };

    struct Result {
        std::vector<float> delays_ms;
        std::uint64_t sent = 0;
        Seconds seconds = 0; ///< longer than was asked for, if the sender could not keep up
    };

    explicit RelayLoad(int players);

    /// `meanwhile` is called between frames.
    Result run(const SocketAddress& relay, const DatagramRate& up, const DatagramRate& down, Seconds seconds,
               const std::function<void(Seconds)>& meanwhile);

    std::vector<Guest> guests;

private:
    const UdpSocket* add_socket();

    std::deque<UdpSocket> sockets_;
};

} // namespace throng
