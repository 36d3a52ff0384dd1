#include "shared/platform/sockets.hpp"

// For systems that have no call for several datagrams.
#ifndef __linux__

namespace throng {

void UdpSocket::send_batch(std::span<const Outgoing> datagrams) const {
    for (const Outgoing& datagram : datagrams) send(datagram.to, datagram.bytes, datagram.from);
}

std::size_t UdpSocket::receive_batch(std::span<std::uint8_t> buffers, std::span<Received> received) const {
    const std::size_t each = buffers.size() / received.size();
    for (std::size_t i = 0; i < received.size(); ++i) {
        const std::optional<Received> next = receive(buffers.subspan(i * each, each));
        if (!next) return i;
        received[i] = *next;
    }
    return received.size();
}

} // namespace throng

#endif
