#include "shared/net/carriers/udp_carrier.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/log.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <system_error>

namespace throng {

namespace {

/// Several times the longest that the game sends.
constexpr std::size_t longest_datagram = 4096;

} // namespace

std::string describe_port(const std::string& bind, std::uint16_t port, std::string_view protocol) {
    const bool is_every = bind == "::";
    return fmt::format("{} ({}){}", Address{is_every ? "0.0.0.0" : bind, port}.text(), protocol,
                       is_every && !every_address().is_v4() ? ", and on IPv6" : "");
}

void check_buffers(const UdpSocket& socket) {
    if (const int granted = socket.buffer_bytes();
        granted < wanted_socket_buffer_bytes && !socket_buffer_remedy().empty())
        log_warning("The system grants the game port buffers of {} KiB, and not the {} asked for, so a "
                    "busy server may lose datagrams. This raises the limit: {}",
                    granted >> 10, wanted_socket_buffer_bytes >> 10, socket_buffer_remedy());
}

std::unique_ptr<UdpCarrier> UdpCarrier::listen(const Address& address) try {
    IpAddress host = resolve(address).host;
    if (host == IpAddress{}) host = every_address();
    auto carrier = std::make_unique<UdpCarrier>(SocketAddress{host, address.port});
    carrier->has_many_addresses_ = host.is_unspecified();
    return carrier;
} catch (const std::system_error& error) {
    if (error.code() == std::errc::address_in_use)
        throw Failure(tr_later(
            "UDP port {port} is already in use; stop the other server or choose another with --port.",
            address.port));
    throw Failure(tr_later("Cannot listen on {address}: {cause}.", address.text(), error.code().message()));
}

std::unique_ptr<UdpCarrier> UdpCarrier::reaching(std::span<const Endpoint> targets) try {
    const auto v4 = std::ranges::count_if(targets, &IpAddress::is_v4, &Endpoint::host);
    const bool stays_here = std::ranges::all_of(targets, &Endpoint::is_on_this_computer);
    const IpAddress local = stays_here && v4 == std::ssize(targets) ? IpAddress::v4(127, 0, 0, 1)
                            : stays_here && v4 == 0                 ? targets.front().host
                                                                    : every_address();
    return std::make_unique<UdpCarrier>(SocketAddress{local});
} catch (const std::system_error& error) {
    throw Failure(tr_later("Cannot open a network socket: {cause}.", error.code().message()));
}

Endpoint UdpCarrier::local() const {
    const SocketAddress address = socket_.local();
    return {address.host, address.port};
}

void UdpCarrier::send(const Endpoint& to, ByteView bytes) {
    if (!is_batching_) return socket_.send({to.host, to.port}, bytes, to.asked_at);
    if (held_.size() == UdpSocket::batch_size || held_bytes_.size() + bytes.size() > held_bytes_.capacity()) {
        send_held();
        held_bytes_.reserve(UdpSocket::batch_size * max_datagram_bytes);
    }
    held_bytes_.insert(held_bytes_.end(), bytes.begin(), bytes.end());
    held_.push_back({{to.host, to.port}, ByteView(held_bytes_).last(bytes.size()), to.asked_at});
}

void UdpCarrier::send_held() {
    if (!held_.empty()) socket_.send_batch(held_);
    held_.clear();
    held_bytes_.clear();
}

void UdpCarrier::end_batch() {
    send_held();
    is_batching_ = false;
}

void UdpCarrier::read_ahead() {
    ahead_.resize(UdpSocket::batch_size);
    ahead_buffers_.resize(ahead_.size() * longest_datagram);
}

Datagram UdpCarrier::datagram_of(const UdpSocket::Received& received, ByteView buffer) const {
    return {{received.from.host, received.from.port, Endpoint::Kind::Udp,
             has_many_addresses_ ? received.to : IpAddress{}},
            Bytes(buffer.data(), buffer.data() + received.size)};
}

std::optional<Datagram> UdpCarrier::receive() {
    if (ahead_.empty()) {
        std::array<std::uint8_t, longest_datagram> buffer;
        const std::optional<UdpSocket::Received> received = socket_.receive(buffer);
        return received ? std::optional(datagram_of(*received, buffer)) : std::nullopt;
    }
    if (ahead_taken_ == ahead_count_) {
        // A short batch has shown that the socket is empty, which saves asking.
        const bool was_short = ahead_count_ > 0 && ahead_count_ < ahead_.size();
        ahead_count_ = was_short ? 0 : socket_.receive_batch(ahead_buffers_, ahead_);
        ahead_taken_ = 0;
        if (ahead_count_ == 0) return {};
    }
    const std::size_t index = ahead_taken_++;
    return datagram_of(ahead_[index], ByteView(ahead_buffers_).subspan(index * longest_datagram));
}

} // namespace throng
