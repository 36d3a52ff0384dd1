#include "shared/net/carriers/link_simulator.hpp"

#include <limits>

namespace throng {
namespace {

/// A throttled link queues this much, like a home router, and drops the rest.
constexpr Seconds longest_queue = 0.5;

} // namespace

LinkSimulator::LinkSimulator(const LinkConditions& conditions, Endpoint server, std::uint64_t seed,
                             Seconds now)
    : conditions_(conditions), random_{seed}, server_(server), client_side_(true),
      server_side_(std::make_unique<UdpSocket>(server.is_loopback())) {
    if (conditions.rebind_seconds > 0) rebinds_at_ = now + conditions.rebind_seconds;
}

void LinkSimulator::take_in(const UdpSocket& from, Direction& direction, Endpoint& sender, Seconds now) {
    while (const std::optional<UdpSocket::Datagram> datagram = from.receive()) {
        if (sender.port == 0) sender = datagram->from;
        if (sender != datagram->from) continue;
        const std::size_t on_wire = datagram->bytes.size() + ip_and_udp_bytes;
        direction.bytes += on_wire;
        largest_datagram_ = std::max(largest_datagram_, on_wire);

        if (conditions_.mtu_bytes > 0 && static_cast<double>(on_wire) > conditions_.mtu_bytes) continue;
        if (direction.busy_until > now + longest_queue) continue;
        const double rate = conditions_.kilobits_per_second * 1000 / 8;
        direction.busy_until =
            std::max(direction.busy_until, now) + (rate > 0 ? static_cast<double>(on_wire) / rate : 0);
        if (random_.chance(static_cast<float>(conditions_.loss_percent / 100))) continue;
        for (int copies = random_.chance(static_cast<float>(conditions_.duplicate_percent / 100)) ? 2 : 1;
             copies > 0; --copies) {
            const double delay_ms = (conditions_.rtt_ms + conditions_.jitter_ms * random_.between(-1, 1)) / 2;
            direction.in_flight.emplace(direction.busy_until + delay_ms / 1000, datagram->bytes);
        }
    }
}

void LinkSimulator::let_out(Direction& direction, const UdpSocket& through, Endpoint to, Seconds now) {
    for (auto next = direction.in_flight.begin(); next != direction.in_flight.end() && next->first <= now;
         next = direction.in_flight.erase(next))
        through.send(to, next->second);
}

void LinkSimulator::pump(Seconds now) {
    if (rebinds_at_ && now >= *rebinds_at_) {
        rebinds_at_.reset();
        server_side_ = std::make_unique<UdpSocket>(server_.is_loopback());
    }
    take_in(client_side_, to_server_, client_, now);
    take_in(*server_side_, to_client_, server_, now);
    let_out(to_server_, *server_side_, server_, now);
    let_out(to_client_, client_side_, client_, now);
}

void LinkSimulator::drain() {
    take_in(client_side_, to_server_, client_, to_server_.busy_until);
    let_out(to_server_, *server_side_, server_, std::numeric_limits<Seconds>::max());
}

} // namespace throng
