#include "shared/platform/sockets.hpp"

#include "shared/platform/system_address.hpp"
#include "shared/platform/windows/system.hpp"

#include <iphlpapi.h>
#include <mswsock.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

namespace throng {

namespace {

void set_option(SOCKET handle, int level, int option, int value) {
    setsockopt(handle, level, option, reinterpret_cast<const char*>(&value), sizeof value);
}

/// Otherwise a datagram that comes back as undeliverable makes a later read fail, for all players.
void ignore_bounces(SOCKET handle) {
    constexpr DWORD port_unreachable = _WSAIOW(IOC_VENDOR, 12), time_expired = _WSAIOW(IOC_VENDOR, 15);
    for (const DWORD report : {port_unreachable, time_expired}) { // SIO_UDP_CONNRESET and SIO_UDP_NETRESET
        BOOL wanted = FALSE;
        DWORD size = 0;
        WSAIoctl(handle, report, &wanted, sizeof wanted, nullptr, 0, &size, nullptr, nullptr);
    }
}

LPFN_WSARECVMSG find_receive_function(SOCKET handle) {
    GUID id = WSAID_WSARECVMSG;
    LPFN_WSARECVMSG function = nullptr;
    DWORD size = 0;
    WSAIoctl(handle, SIO_GET_EXTENSION_FUNCTION_POINTER, &id, sizeof id, static_cast<void*>(&function),
             sizeof function, &size, nullptr, nullptr);
    return function;
}

struct alignas(WSACMSGHDR) ControlBuffer {
    std::array<char, WSA_CMSG_SPACE(sizeof(IN_PKTINFO)) + WSA_CMSG_SPACE(sizeof(IN6_PKTINFO))> bytes{};
};

template <class Info>
void attach_control(WSAMSG& message, ControlBuffer& buffer, int level, int type, const Info& info) {
    const WSACMSGHDR header{WSA_CMSG_LEN(sizeof info), level, type};
    std::memcpy(buffer.bytes.data(), &header, sizeof header);
    std::memcpy(buffer.bytes.data() + WSA_CMSG_LEN(0), &info, sizeof info);
    message.Control = {WSA_CMSG_SPACE(sizeof info), buffer.bytes.data()};
}

IpAddress answering_address(WSAMSG& message) {
    if (message.dwFlags & (MSG_BCAST | MSG_MCAST)) return {};
    for (WSACMSGHDR* next = WSA_CMSG_FIRSTHDR(&message); next; next = WSA_CMSG_NXTHDR(&message, next)) {
        if (IN_PKTINFO info{}; next->cmsg_level == IPPROTO_IP && next->cmsg_type == IP_PKTINFO) {
            std::memcpy(&info, WSA_CMSG_DATA(next), sizeof info);
            const auto [a, b, c, d] = std::bit_cast<std::array<std::uint8_t, 4>>(info.ipi_addr);
            return IpAddress::v4(a, b, c, d);
        }
        if (IN6_PKTINFO info{}; next->cmsg_level == IPPROTO_IPV6 && next->cmsg_type == IPV6_PKTINFO) {
            std::memcpy(&info, WSA_CMSG_DATA(next), sizeof info);
            return std::bit_cast<IpAddress>(info.ipi6_addr);
        }
    }
    return {};
}

struct LocalNetwork {
    IpAddress own;
    int prefix_bits;
};

/// Those with a router come first: a virtual machine's switch passes for Ethernet too.
std::vector<LocalNetwork> local_networks() {
    constexpr ULONG flags = GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_DNS_SERVER;
    std::vector<IP_ADAPTER_ADDRESSES> adapters;
    ULONG size = 0, result = 0;
    do {
        adapters.resize(size / sizeof(IP_ADAPTER_ADDRESSES) + 1);
        result = GetAdaptersAddresses(AF_UNSPEC, flags, nullptr, adapters.data(), &size);
    } while (result == ERROR_BUFFER_OVERFLOW);
    std::vector<LocalNetwork> found;
    std::ptrdiff_t routed = 0;
    for (const auto* next = result == 0 ? adapters.data() : nullptr; next; next = next->Next) {
        const bool is_local = next->IfType == IF_TYPE_ETHERNET_CSMACD || next->IfType == IF_TYPE_IEEE80211;
        if (!is_local || next->OperStatus != IfOperStatusUp) continue;
        for (const auto* own = next->FirstUnicastAddress; own; own = own->Next)
            if (const IpAddress address = from_system(*own->Address.lpSockaddr).host;
                !address.is_link_local())
                found.insert(next->FirstGatewayAddress ? found.begin() + routed++ : found.end(),
                             {address, own->OnLinkPrefixLength});
    }
    return found;
}

} // namespace

void start_sockets() {
    [[maybe_unused]] static const int result = [] {
        WSADATA about{};
        return WSAStartup(MAKEWORD(2, 2), &about);
    }();
}

void claim_listening_port(SocketHandle /*socket*/) {
    // That is how Windows binds by default. Its SO_REUSEADDR would let two servers have one port.
}

std::vector<IpAddress> lan_addresses_of_computer() {
    std::vector<IpAddress> own;
    std::ranges::transform(local_networks(), std::back_inserter(own), &LocalNetwork::own);
    return own;
}

// Windows sends to 255.255.255.255 through one adapter only, which may well be a virtual machine's.
std::vector<IpAddress> broadcast_addresses() {
    std::vector addresses{IpAddress::v4(255, 255, 255, 255)};
    for (auto [address, prefix_bits] : local_networks()) {
        if (!address.is_v4()) continue;
        for (int bit = prefix_bits; bit < 32; ++bit) address.bytes[v4_offset + bit / 8] |= 0x80 >> bit % 8;
        addresses.push_back(address);
    }
    return addresses;
}

UdpSocket::UdpSocket(const SocketAddress& local) : is_v4_(local.host.is_v4()) {
    start_sockets();
    handle_ = WSASocketW(is_v4_ ? AF_INET : AF_INET6, SOCK_DGRAM, IPPROTO_UDP, nullptr, 0,
                         WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (handle_ == INVALID_SOCKET) throw_last_error();
    u_long never_blocks = 1;
    ioctlsocket(handle_, static_cast<long>(FIONBIO), &never_blocks);
    ignore_bounces(handle_);
    if (!is_v4_) set_option(handle_, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    // Otherwise another program could bind the port on one address, and take what is sent there.
    set_option(handle_, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
    set_option(handle_, SOL_SOCKET, SO_BROADCAST, 1);
    if (local.host.is_unspecified()) {
        set_option(handle_, IPPROTO_IP, IP_PKTINFO, 1);
        if (!is_v4_) set_option(handle_, IPPROTO_IPV6, IPV6_PKTINFO, 1);
    }
    for (const int option : {SO_RCVBUF, SO_SNDBUF})
        set_option(handle_, SOL_SOCKET, option, wanted_socket_buffer_bytes);
    SystemAddress address{};
    if (bind(handle_, &address.any, to_system(local, is_v4_, address)) == 0) return;
    const int cause = WSAGetLastError();
    closesocket(handle_);
    // The second is for a port that is held exclusively, or that the system has set aside.
    if (cause == WSAEADDRINUSE || cause == WSAEACCES)
        throw std::system_error(std::make_error_code(std::errc::address_in_use));
    throw std::system_error(cause, std::system_category());
}

UdpSocket::~UdpSocket() {
    closesocket(handle_);
}

int UdpSocket::buffer_bytes() const {
    const auto granted = [this](int option) {
        int bytes = 0, length = sizeof bytes;
        getsockopt(handle_, SOL_SOCKET, option, reinterpret_cast<char*>(&bytes), &length);
        return bytes;
    };
    return std::min(granted(SO_RCVBUF), granted(SO_SNDBUF));
}

std::string_view socket_buffer_remedy() {
    return {}; // Windows has no such limit
}

void UdpSocket::send(const SocketAddress& to, std::span<const std::uint8_t> bytes,
                     const IpAddress& from) const {
    if (is_v4_ && !to.host.is_v4()) return;
    SystemAddress address{};
    WSABUF payload{static_cast<ULONG>(bytes.size()),
                   reinterpret_cast<char*>(const_cast<std::uint8_t*>(bytes.data()))};
    WSAMSG message{&address.any, to_system(to, is_v4_, address), &payload, 1};
    ControlBuffer control;
    if (IN_PKTINFO info{}; from.is_v4()) {
        std::memcpy(&info.ipi_addr, &from.bytes[v4_offset], sizeof info.ipi_addr);
        attach_control(message, control, IPPROTO_IP, IP_PKTINFO, info);
    } else if (from != IpAddress{}) {
        attach_control(message, control, IPPROTO_IPV6, IPV6_PKTINFO,
                       IN6_PKTINFO{std::bit_cast<in6_addr>(from)});
    }
    DWORD sent = 0;
    if (message.Control.len > 0 && WSASendMsg(handle_, &message, 0, &sent, nullptr, nullptr) == 0) return;
    // Also if that address is no longer this computer's.
    WSASendTo(handle_, &payload, 1, &sent, 0, message.name, message.namelen, nullptr, nullptr);
}

std::optional<UdpSocket::Received> UdpSocket::receive(std::span<std::uint8_t> buffer) const {
    static const LPFN_WSARECVMSG receive_message = find_receive_function(handle_);
    for (;;) {
        SystemAddress address{};
        WSABUF payload{static_cast<ULONG>(buffer.size()), reinterpret_cast<char*>(buffer.data())};
        ControlBuffer control;
        WSAMSG message{&address.any, sizeof address, &payload, 1, {sizeof control, control.bytes.data()}};
        if (DWORD size = 0; receive_message(handle_, &message, &size, nullptr, nullptr) == 0)
            return Received{from_system(address.any), size, answering_address(message)};
        const int error = WSAGetLastError();
        if (error == WSAEMSGSIZE) return Received{from_system(address.any)};
        if (error != WSAECONNRESET && error != WSAENETRESET) return {};
    }
}

void UdpSocket::wait(Seconds most) const {
    WSAPOLLFD readable{handle_, POLLRDNORM, 0};
    WSAPoll(&readable, 1, static_cast<int>(std::ceil(std::max(most, 0.0) * 1000)));
}

} // namespace throng
