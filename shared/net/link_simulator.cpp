#include "shared/net/link_simulator.hpp"

#include <enet/enet.h>

#include <array>
#include <limits>

namespace throng {
namespace {

/// A throttled link queues this much, like a home router, and drops the rest.
constexpr Seconds longest_queue = 0.5;

std::uint32_t loopback() {
    return ENET_HOST_TO_NET_32(0x7f000001);
}

} // namespace

LinkSimulator::Socket::Socket(std::uint32_t host)
    : handle(static_cast<int>(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM))) {
    const ENetAddress address{host, 0};
    if (enet_socket_bind(handle, &address) != 0) {
        enet_socket_destroy(handle);
        throw std::runtime_error("Cannot open a socket for --net-sim.");
    }
    enet_socket_set_option(handle, ENET_SOCKOPT_NONBLOCK, 1);
}

LinkSimulator::Socket::~Socket() {
    enet_socket_destroy(handle);
}

LinkSimulator::LinkSimulator(const LinkConditions& conditions, Endpoint server, std::uint64_t seed)
    : conditions_(conditions), random_{seed}, server_(server), client_side_(loopback()),
      server_side_(server.host == loopback() ? loopback() : ENET_HOST_ANY) {}

Endpoint LinkSimulator::entrance() const {
    ENetAddress address{};
    enet_socket_get_address(client_side_.handle, &address);
    return {address.host, address.port};
}

void LinkSimulator::take_in(const Socket& from, Direction& direction, Endpoint& sender, Seconds now) {
    std::array<std::uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> storage{};
    ENetBuffer buffer{};
    buffer.data = storage.data();
    buffer.dataLength = storage.size();
    ENetAddress source{};
    for (int size = 0; (size = enet_socket_receive(from.handle, &source, &buffer, 1)) > 0;) {
        if (sender.port == 0) sender = {source.host, source.port};
        if (sender != Endpoint{source.host, source.port}) continue;
        const std::size_t on_wire = size + ip_and_udp_bytes;
        direction.bytes += on_wire;
        largest_datagram_ = std::max(largest_datagram_, on_wire);

        if (direction.busy_until > now + longest_queue) continue;
        const double rate = conditions_.kilobits_per_second * 1000 / 8;
        direction.busy_until =
            std::max(direction.busy_until, now) + (rate > 0 ? static_cast<double>(on_wire) / rate : 0);
        if (random_.chance(static_cast<float>(conditions_.loss_percent / 100))) continue;
        for (int copies = random_.chance(static_cast<float>(conditions_.duplicate_percent / 100)) ? 2 : 1;
             copies > 0; --copies) {
            const double delay_ms = (conditions_.rtt_ms + conditions_.jitter_ms * random_.between(-1, 1)) / 2;
            direction.in_flight.emplace(direction.busy_until + delay_ms / 1000,
                                        Bytes(storage.begin(), storage.begin() + size));
        }
    }
}

void LinkSimulator::let_out(Direction& direction, const Socket& through, Endpoint to, Seconds now) {
    const ENetAddress address{to.host, to.port};
    for (auto next = direction.in_flight.begin(); next != direction.in_flight.end() && next->first <= now;
         next = direction.in_flight.erase(next)) {
        ENetBuffer buffer{};
        buffer.data = next->second.data();
        buffer.dataLength = next->second.size();
        enet_socket_send(through.handle, &address, &buffer, 1);
    }
}

void LinkSimulator::pump(Seconds now) {
    take_in(client_side_, to_server_, client_, now);
    take_in(server_side_, to_client_, server_, now);
    let_out(to_server_, server_side_, server_, now);
    let_out(to_client_, client_side_, client_, now);
}

void LinkSimulator::drain() {
    take_in(client_side_, to_server_, client_, to_server_.busy_until);
    let_out(to_server_, server_side_, server_, std::numeric_limits<Seconds>::max());
}

} // namespace throng
