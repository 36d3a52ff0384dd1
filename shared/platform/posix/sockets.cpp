#include "shared/platform/sockets.hpp"
#include "shared/platform/system_address.hpp"
#include <cassert>
#include <cmath>
#include <cstring>
#include <ifaddrs.h>
#include <memory>
#include <net/if.h>
#include <poll.h>
#include <sys/socket.h>
#include <system_error>
#include <unistd.h>

namespace throng {

namespace {

void set_option(int handle, int level, int option, int value) {
    setsockopt(handle, level, option, &value, sizeof value);
}

struct alignas(cmsghdr) ControlBuffer {
    std::array<char, CMSG_SPACE(sizeof(in_pktinfo)) + CMSG_SPACE(sizeof(in6_pktinfo))> bytes{};
};

template <class Info>
void attach_control(msghdr& message, ControlBuffer& buffer, int level, int type, const Info& info) {
    const cmsghdr header{CMSG_LEN(sizeof info), level, type};
    std::memcpy(buffer.bytes.data(), &header, sizeof header);
    std::memcpy(buffer.bytes.data() + CMSG_LEN(0), &info, sizeof info);
    message.msg_control = buffer.bytes.data();
    message.msg_controllen = CMSG_SPACE(sizeof info);
}

IpAddress answering_address(msghdr& message) {
    IpAddress address;
    for (cmsghdr* next = CMSG_FIRSTHDR(&message); next; next = CMSG_NXTHDR(&message, next)) {
        // For a broadcast, this one has the interface's own address.
        if (in_pktinfo info{}; next->cmsg_level == IPPROTO_IP && next->cmsg_type == IP_PKTINFO) {
            std::memcpy(&info, CMSG_DATA(next), sizeof info);
            const auto [a, b, c, d] = std::bit_cast<std::array<std::uint8_t, 4>>(info.ipi_spec_dst);
            return IpAddress::v4(a, b, c, d);
        }
        if (in6_pktinfo info{}; next->cmsg_level == IPPROTO_IPV6 && next->cmsg_type == IPV6_PKTINFO) {
            std::memcpy(&info, CMSG_DATA(next), sizeof info);
            if (!IN6_IS_ADDR_MULTICAST(&info.ipi6_addr)) address = std::bit_cast<IpAddress>(info.ipi6_addr);
        }
    }
    return address;
}

/// What the system's description of one datagram points to.
struct Envelope {
    SystemAddress address;
    iovec payload;
    ControlBuffer control;

    msghdr for_sending(const UdpSocket::Outgoing& datagram, bool is_v4) {
        const auto& [to, bytes, from] = datagram;
        payload = {const_cast<std::uint8_t*>(bytes.data()), bytes.size()};
        msghdr message{.msg_name = &address,
                       .msg_namelen = to_system(to, is_v4, address),
                       .msg_iov = &payload,
                       .msg_iovlen = 1};
        if (in_pktinfo info{}; from.is_v4()) {
            std::memcpy(&info.ipi_spec_dst, &from.bytes[v4_offset], sizeof info.ipi_spec_dst);
            attach_control(message, control, IPPROTO_IP, IP_PKTINFO, info);
        } else if (from != IpAddress{}) {
            attach_control(message, control, IPPROTO_IPV6, IPV6_PKTINFO,
                           in6_pktinfo{std::bit_cast<in6_addr>(from)});
        }
        return message;
    }

    msghdr for_receiving(std::span<std::uint8_t> buffer) {
        payload = {buffer.data(), buffer.size()};
        return {&address, sizeof address, &payload, 1, control.bytes.data(), control.bytes.size()};
    }

    UdpSocket::Received open(msghdr& message, std::size_t size) const {
        return {from_system(address.any), size > payload.iov_len ? 0 : size, answering_address(message)};
    }
};

} // namespace

void start_sockets() {}

void claim_listening_port(SocketHandle socket) {
    set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
}

std::vector<IpAddress> lan_addresses_of_computer() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) first = nullptr;
    const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> interfaces(first, freeifaddrs);
    // Neither loopback nor a VPN's tunnel can broadcast, and an unused container bridge is not running.
    constexpr unsigned wanted = IFF_UP | IFF_RUNNING | IFF_BROADCAST;
    std::vector<IpAddress> own;
    for (const ifaddrs* next = first; next; next = next->ifa_next) {
        const int family = next->ifa_addr ? next->ifa_addr->sa_family : AF_UNSPEC;
        if ((family != AF_INET && family != AF_INET6) || (next->ifa_flags & wanted) != wanted) continue;
        if (const IpAddress address = from_system(*next->ifa_addr).host; !address.is_link_local())
            own.push_back(address);
    }
    return own;
}

std::vector<IpAddress> broadcast_addresses() {
    return {IpAddress::v4(255, 255, 255, 255)};
}

UdpSocket::UdpSocket(const SocketAddress& local)
    : is_v4_(local.host.is_v4()),
      handle_(socket(is_v4_ ? AF_INET : AF_INET6, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    if (handle_ < 0) throw std::system_error(errno, std::generic_category());
    if (!is_v4_) set_option(handle_, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    set_option(handle_, SOL_SOCKET, SO_BROADCAST, 1);
    set_option(handle_, IPPROTO_IP, IP_PKTINFO, 1);
    if (!is_v4_) set_option(handle_, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
    // The last two pass the system's limit, for a process that is allowed to.
    for (const int option : {SO_RCVBUF, SO_SNDBUF, SO_RCVBUFFORCE, SO_SNDBUFFORCE})
        set_option(handle_, SOL_SOCKET, option, wanted_socket_buffer_bytes);
    SystemAddress address{};
    if (bind(handle_, &address.any, to_system(local, is_v4_, address)) == 0) return;
    const int cause = errno;
    close(handle_);
    throw std::system_error(cause, std::generic_category());
}

UdpSocket::~UdpSocket() {
    close(handle_);
}

int UdpSocket::buffer_bytes() const {
    const auto granted = [this](int option) {
        int bytes = 0;
        socklen_t length = sizeof bytes;
        getsockopt(handle_, SOL_SOCKET, option, &bytes, &length);
        return bytes / 2; // Linux reports its own book-keeping too
    };
    return std::min(granted(SO_RCVBUF), granted(SO_SNDBUF));
}

std::string_view socket_buffer_remedy() {
    return "sysctl -w net.core.rmem_max=4194304 net.core.wmem_max=4194304";
}

void UdpSocket::send(const SocketAddress& to, std::span<const std::uint8_t> bytes,
                     const IpAddress& from) const {
    if (is_v4_ && !to.host.is_v4()) return;
    Envelope envelope{};
    const msghdr message = envelope.for_sending({to, bytes, from}, is_v4_);
    sendmsg(handle_, &message, 0);
}

std::optional<UdpSocket::Received> UdpSocket::receive(std::span<std::uint8_t> buffer) const {
    Envelope envelope{};
    msghdr message = envelope.for_receiving(buffer);
    const ssize_t size = recvmsg(handle_, &message, MSG_TRUNC);
    if (size < 0) return {};
    return envelope.open(message, static_cast<std::size_t>(size));
}

#ifdef __linux__

void UdpSocket::send_batch(std::span<const Outgoing> datagrams) const {
    assert(datagrams.size() <= batch_size);
    std::array<Envelope, batch_size> envelopes{};
    std::array<mmsghdr, batch_size> messages{};
    unsigned count = 0;
    for (const Outgoing& datagram : datagrams) {
        if (is_v4_ && !datagram.to.host.is_v4()) continue;
        messages[count].msg_hdr = envelopes[count].for_sending(datagram, is_v4_);
        ++count;
    }
    // The call stops at one that fails, which must not cost the others theirs.
    for (unsigned next = 0; next < count;)
        next += std::max(sendmmsg(handle_, &messages[next], count - next, 0), 1);
}

std::size_t UdpSocket::receive_batch(std::span<std::uint8_t> buffers, std::span<Received> received) const {
    assert(received.size() <= batch_size);
    std::array<Envelope, batch_size> envelopes{};
    std::array<mmsghdr, batch_size> messages{};
    const std::size_t each = buffers.size() / received.size();
    for (std::size_t i = 0; i < received.size(); ++i)
        messages[i].msg_hdr = envelopes[i].for_receiving(buffers.subspan(i * each, each));
    const std::size_t count = std::max(
        recvmmsg(handle_, messages.data(), static_cast<unsigned>(received.size()), MSG_TRUNC, nullptr), 0);
    for (std::size_t i = 0; i < count; ++i)
        received[i] = envelopes[i].open(messages[i].msg_hdr, messages[i].msg_len);
    return count;
}

#endif

void UdpSocket::wait(Seconds most) const {
    pollfd readable{handle_, POLLIN, 0};
    poll(&readable, 1, static_cast<int>(std::ceil(std::max(most, 0.0) * 1000)));
}

} // namespace throng
