#include "shared/net/carriers/udp_socket.hpp"

#include <enet/enet.h>

#include <array>

namespace throng {

UdpSocket::UdpSocket(bool loopback_only) {
    const ENetAddress address{resolve({loopback_only ? "127.0.0.1" : "0.0.0.0"}).host, 0};
    handle_ = static_cast<int>(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM));
    if (enet_socket_bind(handle_, &address) != 0) {
        enet_socket_destroy(handle_);
        throw std::runtime_error("Cannot open a network socket.");
    }
    enet_socket_set_option(handle_, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(handle_, ENET_SOCKOPT_BROADCAST, 1);
}

UdpSocket::~UdpSocket() {
    enet_socket_destroy(handle_);
}

Endpoint UdpSocket::local() const {
    ENetAddress address{};
    enet_socket_get_address(handle_, &address);
    return {address.host, address.port};
}

void UdpSocket::send(Endpoint to, ByteView bytes) const {
    const ENetAddress address{to.host, to.port};
    ENetBuffer buffer{};
    buffer.data = const_cast<std::uint8_t*>(bytes.data());
    buffer.dataLength = bytes.size();
    enet_socket_send(handle_, &address, &buffer, 1);
}

std::optional<UdpSocket::Datagram> UdpSocket::receive() const {
    std::array<std::uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> storage;
    ENetBuffer buffer{};
    buffer.data = storage.data();
    buffer.dataLength = storage.size();
    ENetAddress source{};
    const int size = enet_socket_receive(handle_, &source, &buffer, 1);
    if (size <= 0) return {};
    return Datagram{{source.host, source.port}, Bytes(storage.begin(), storage.begin() + size)};
}

void UdpSocket::wait(Seconds most) const {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(handle_, &condition, static_cast<enet_uint32>(most * 1000));
}

} // namespace throng
