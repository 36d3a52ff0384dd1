#pragma once

#include "shared/math/random.hpp"
#include "shared/net/carriers/link_conditions.hpp"
#include "shared/net/carriers/udp_socket.hpp"

#include <map>

namespace throng {

/// A UDP relay on loopback that delays, drops, duplicates and throttles one client's datagrams.
/// ENet connects to `entrance()` and never knows.
class LinkSimulator {
public:
    LinkSimulator(const LinkConditions& conditions, Endpoint server, std::uint64_t seed, Seconds now);

    Endpoint entrance() const { return client_side_.local(); }

    /// Takes in what has been sent and lets out what is due.
    void pump(Seconds now);

    /// Lets everything out at once, so that a goodbye is not lost with the relay.
    void drain();

    std::uint64_t bytes_from_server() const { return to_client_.bytes; } ///< on the wire, lost ones included
    std::size_t largest_datagram() const { return largest_datagram_; }

private:
    struct Direction {
        std::multimap<Seconds, Bytes> in_flight;
        Seconds busy_until = 0;
        std::uint64_t bytes = 0;
    };

    void take_in(const UdpSocket& from, Direction& direction, Endpoint& sender, Seconds now);
    static void let_out(Direction& direction, const UdpSocket& through, Endpoint to, Seconds now);

    LinkConditions conditions_;
    Random random_;
    Endpoint server_;
    Endpoint client_;
    UdpSocket client_side_;
    std::unique_ptr<UdpSocket> server_side_;
    std::optional<Seconds> rebinds_at_;
    Direction to_server_;
    Direction to_client_;
    std::size_t largest_datagram_ = 0;
};

} // namespace throng
