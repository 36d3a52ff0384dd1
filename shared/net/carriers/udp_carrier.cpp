#include "shared/net/carriers/udp_carrier.hpp"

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

std::unique_ptr<UdpCarrier> UdpCarrier::listen(const Address& address) try {
    IpAddress host = resolve(address).host;
    if (host == IpAddress{}) host = every_address();
    auto carrier = std::make_unique<UdpCarrier>(SocketAddress{host, address.port});
    carrier->has_many_addresses_ = host.is_unspecified();
    return carrier;
} catch (const std::system_error& error) {
    if (error.code() == std::errc::address_in_use)
        throw std::runtime_error(
            fmt::format("UDP port {} is already in use; stop the other server or choose another with --port.",
                        address.port));
    throw std::runtime_error(fmt::format("Cannot listen on {}: {}.", address.text(), error.code().message()));
}

std::unique_ptr<UdpCarrier> UdpCarrier::reaching(std::span<const Endpoint> targets) try {
    const auto v4 = std::ranges::count_if(targets, &IpAddress::is_v4, &Endpoint::host);
    const bool stays_here = std::ranges::all_of(targets, &Endpoint::is_on_this_computer);
    const IpAddress local = stays_here && v4 == std::ssize(targets) ? IpAddress::v4(127, 0, 0, 1)
                            : stays_here && v4 == 0                 ? targets.front().host
                                                                    : every_address();
    return std::make_unique<UdpCarrier>(SocketAddress{local});
} catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("Cannot open a network socket: {}.", error.code().message()));
}

Endpoint UdpCarrier::local() const {
    const SocketAddress address = socket_.local();
    return {address.host, address.port};
}

std::optional<Datagram> UdpCarrier::receive() {
    std::array<std::uint8_t, longest_datagram> buffer;
    const std::optional<UdpSocket::Received> received = socket_.receive(buffer);
    if (!received) return {};
    return Datagram{{received->from.host, received->from.port, Endpoint::Kind::Udp,
                     has_many_addresses_ ? received->to : IpAddress{}},
                    Bytes(buffer.data(), buffer.data() + received->size)};
}

} // namespace throng
