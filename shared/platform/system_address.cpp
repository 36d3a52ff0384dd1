#include "shared/platform/system_address.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <system_error>

namespace throng {

SocketAddress from_system(const sockaddr& any) {
    SystemAddress address{};
    std::memcpy(&address, &any, any.sa_family == AF_INET ? sizeof address.v4 : sizeof address.v6);
    if (any.sa_family != AF_INET)
        return {std::bit_cast<IpAddress>(address.v6.sin6_addr), ntohs(address.v6.sin6_port)};
    const auto [a, b, c, d] = std::bit_cast<std::array<std::uint8_t, 4>>(address.v4.sin_addr);
    return {IpAddress::v4(a, b, c, d), ntohs(address.v4.sin_port)};
}

socklen_t to_system(const SocketAddress& from, bool as_v4, SystemAddress& to) {
    if (!as_v4) {
        to.v6 = {.sin6_family = AF_INET6,
                 .sin6_port = htons(from.port),
                 .sin6_addr = std::bit_cast<in6_addr>(from.host)};
        return sizeof to.v6;
    }
    to.v4 = {.sin_family = AF_INET, .sin_port = htons(from.port)};
    std::memcpy(&to.v4.sin_addr, &from.host.bytes[v4_offset], sizeof to.v4.sin_addr);
    return sizeof to.v4;
}

SocketAddress UdpSocket::local() const {
    SystemAddress address{};
    socklen_t length = sizeof address;
    getsockname(handle_, &address.any, &length);
    return from_system(address.any);
}

std::optional<IpAddress> IpAddress::parse(std::string_view text) {
    start_sockets();
    const std::string terminated(text);
    IpAddress address = v4(0, 0, 0, 0);
    if (inet_pton(AF_INET, terminated.c_str(), &address.bytes[v4_offset]) == 1 ||
        inet_pton(AF_INET6, terminated.c_str(), address.bytes.data()) == 1)
        return address;
    return {};
}

std::string IpAddress::text() const {
    start_sockets();
    std::array<char, INET6_ADDRSTRLEN> digits{};
    return inet_ntop(is_v4() ? AF_INET : AF_INET6, &bytes[is_v4() ? v4_offset : 0], digits.data(),
                     digits.size());
}

std::vector<IpAddress> look_up_host(const std::string& name) {
    start_sockets();
    const addrinfo wanted{.ai_socktype = SOCK_DGRAM};
    addrinfo* first = nullptr;
    if (getaddrinfo(name.c_str(), nullptr, &wanted, &first) != 0) return {};
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> found(first, freeaddrinfo);
    std::vector<IpAddress> addresses;
    for (const int family : {AF_INET, AF_INET6}) {
        const addrinfo* next = first;
        while (next && next->ai_family != family) next = next->ai_next;
        if (next) addresses.push_back(from_system(*next->ai_addr).host);
    }
    return addresses;
}

IpAddress lan_address() {
    const std::vector<IpAddress> own = lan_addresses_of_computer();
    const auto v4 = std::ranges::find_if(own, &IpAddress::is_v4);
    return v4 != own.end() ? *v4 : own.empty() ? IpAddress::v4(127, 0, 0, 1) : own.front();
}

IpAddress every_address() try {
    return UdpSocket(SocketAddress{}).local().host;
} catch (const std::system_error&) {
    return IpAddress::v4(0, 0, 0, 0);
}

} // namespace throng
