#include "shared/net/transport/transport.hpp"

#include "shared/net/discovery/query.hpp"

#include <enet/enet.h>
#include <enet/time.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <utility>

namespace throng {
namespace {

constexpr enet_uint32 enet_mtu = max_datagram_bytes - ip_and_udp_bytes;
constexpr enet_uint32 half_open_timeout_ms = 6000;
constexpr enet_uint32 shortest_timeout_ms = 6000;
constexpr enet_uint32 longest_timeout_ms = 10000;
constexpr int socket_buffer_bytes = 4 << 20;
/// An oversized datagram from anyone makes ENet report an error, with more perhaps waiting behind it.
constexpr int most_errors_per_poll = 64;

constexpr enet_uint32 resend_interval_ms = 500;

std::atomic<enet_uint32> clock_offset_ms = 0;

enet_uint32 milliseconds_of(Seconds time) {
    return static_cast<enet_uint32>(static_cast<std::uint64_t>(time * 1000));
}

/// ENet doubles its wait after each loss. On a slow link three losses running would end the connection.
void limit_backoff(ENetPeer& peer) {
    const enet_uint32 longest =
        std::max(resend_interval_ms, peer.roundTripTime + 4 * peer.roundTripTimeVariance);
    ENetList* const unanswered = &peer.sentReliableCommands;
    for (ENetListNode* node = enet_list_begin(unanswered); node != enet_list_end(unanswered);
         node = node->next) {
        auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
        command.roundTripTimeout = std::min(command.roundTripTimeout, longest);
        if (const enet_uint32 due = command.sentTime + command.roundTripTimeout;
            ENET_TIME_LESS(due, peer.nextTimeout))
            peer.nextTimeout = due;
    }
}

void start_enet() {
    static const bool started = enet_initialize() == 0;
    if (!started) throw std::runtime_error("The network library could not start.");
}

void tune(ENetPeer* peer) {
    peer->mtu = std::min<enet_uint32>(peer->mtu, enet_mtu);
    // ENet's throttle would drop snapshots whenever the round trip rises; the replicator backs off instead.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                 0);
    enet_peer_timeout(peer, 0, shortest_timeout_ms, longest_timeout_ms);
}

/// ENet's hook has no place for a pointer of ours.
thread_local const Strangers* strangers_of_polled_host = nullptr;

bool is_half_open(const ENetPeer& peer) {
    return peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
}

/// Returns what tells ENet that the datagram has been dealt with.
int reply_to_sender(ENetHost* host, Bytes answer) {
    ENetBuffer buffer{};
    buffer.data = answer.data();
    buffer.dataLength = answer.size();
    if (!answer.empty()) enet_socket_send(host->socket, &host->receivedAddress, &buffer, 1);
    return 1;
}

int ENET_CALLBACK meet_stranger(ENetHost* host, ENetEvent*) {
    const Strangers& strangers = *strangers_of_polled_host;
    const ByteView datagram(host->receivedData, host->receivedDataLength);
    const Endpoint from{host->receivedAddress.host, host->receivedAddress.port};
    if (datagram.size() < 4) return 0;
    if (std::ranges::count(datagram.first(4), 0xff) == 4)
        return reply_to_sender(host, strangers.answer(from, datagram));
    const bool has_no_peer =
        ((datagram[0] << 8 | datagram[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (!has_no_peer) return 0;
    if (datagram.size() < sizeof(ENetProtocolConnect)) return 1;
    std::optional<Bytes> refusal = strangers.stop(from);
    return refusal ? reply_to_sender(host, std::move(*refusal)) : 0;
}

int ENET_CALLBACK echo_challenge(ENetHost* host, ENetEvent*) {
    const ENetPeer& server = host->peers[0];
    const ByteView datagram(host->receivedData, host->receivedDataLength);
    if (server.state != ENET_PEER_STATE_CONNECTING || host->receivedAddress.host != server.address.host ||
        !std::holds_alternative<QueryChallenge>(read_answer(datagram)))
        return 0;
    return reply_to_sender(host, {datagram.begin(), datagram.end()});
}

} // namespace

bool Endpoint::is_loopback() const {
    return ENET_NET_TO_HOST_32(host) >> 24 == 127;
}

std::string Endpoint::host_text() const {
    const ENetAddress address{host, port};
    std::array<char, 16> digits{};
    enet_address_get_host_ip(&address, digits.data(), digits.size());
    return digits.data();
}

Endpoint resolve(const Address& address) {
    start_enet();
    ENetAddress resolved{};
    if (enet_address_set_host(&resolved, address.host.c_str()) != 0)
        throw std::runtime_error(
            fmt::format("No computer called '{}' was found; check the address.", address.host));
    return {resolved.host, address.port};
}

void set_transport_clock(Seconds now) {
    clock_offset_ms = milliseconds_of(now) - milliseconds_of(steady_now());
    enet_time_set(milliseconds_of(now)); // an ENet linked with -Bsymbolic keeps its own clock
}

void Transport::Destroy::operator()(ENetHost* host) const {
    enet_host_destroy(host);
}

Transport::Transport(ENetHost* host, std::size_t max_incoming_bytes)
    : queued_bytes_(host->peerCount), host_(host) {
    host->mtu = enet_mtu;
    host->maximumPacketSize = max_incoming_bytes + sealing_bytes;
    host->maximumWaitingData = 4 * max_incoming_bytes;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, socket_buffer_bytes);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, socket_buffer_bytes);
}

Transport Transport::listen(const Address& address, std::size_t most_peers, Strangers strangers) {
    const ENetAddress local{resolve(address).host, address.port};
    ENetHost* host = enet_host_create(
        &local, std::min<std::size_t>(most_peers, ENET_PROTOCOL_MAXIMUM_PEER_ID), count_of<Channel>, 0, 0);
    if (!host && errno == EADDRINUSE)
        throw std::runtime_error(
            fmt::format("UDP port {} is already in use; stop the other server or choose another with --port.",
                        address.port));
    if (!host)
        throw std::runtime_error(
            fmt::format("Cannot listen on {}: {}.", address.text(), std::strerror(errno)));
    Transport transport(host, max_client_message_bytes);
    transport.strangers_ = std::move(strangers);
    host->intercept = meet_stranger;
    return transport;
}

Transport Transport::connect(Endpoint server, std::uint32_t version) {
    start_enet();
    const ENetAddress local{server.is_loopback() ? ENET_HOST_TO_NET_32(0x7f000001) : ENET_HOST_ANY, 0};
    ENetHost* host = enet_host_create(&local, 1, count_of<Channel>, 0, 0);
    if (!host)
        throw std::runtime_error(fmt::format("Cannot open a network socket: {}.", std::strerror(errno)));
    Transport transport(host, max_server_message_bytes);
    host->intercept = echo_challenge;
    enet_peer_reset(transport.at(0)); // makes the peer take up the host's MTU
    const ENetAddress remote{server.host, server.port};
    enet_host_connect(host, &remote, count_of<Channel>, version);
    return transport;
}

ENetPeer* Transport::at(PeerIndex peer) const {
    return &host_->peers[peer];
}

std::optional<TransportEvent> Transport::poll() {
    ENetEvent raw{};
    int result = -1;
    strangers_of_polled_host = &strangers_;
    for (int errors = 0; result < 0 && errors < most_errors_per_poll; ++errors)
        result = enet_host_service(host_.get(), &raw, 0);
    if (result <= 0) return {};

    TransportEvent event{.peer = static_cast<PeerIndex>(raw.peer - host_->peers), .code = raw.data};
    if (raw.type == ENET_EVENT_TYPE_CONNECT) {
        tune(raw.peer);
    } else if (raw.type == ENET_EVENT_TYPE_RECEIVE) {
        const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(raw.packet,
                                                                                 enet_packet_destroy);
        event.type = TransportEvent::Type::Received;
        event.channel = static_cast<Channel>(raw.channelID);
        event.bytes.assign(packet->data, packet->data + packet->dataLength);
    } else {
        event.type = TransportEvent::Type::Disconnected;
    }
    return event;
}

void Transport::send(PeerIndex peer, Channel channel, ByteView bytes) {
    ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(),
                                            channel == Channel::Reliable ? ENET_PACKET_FLAG_RELIABLE
                                                                         : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet) throw std::bad_alloc();
    if (channel == Channel::Reliable) {
        packet->userData = &(queued_bytes_[peer] += bytes.size());
        packet->freeCallback = [](ENetPacket* done) {
            *static_cast<std::size_t*>(done->userData) -= done->dataLength;
        };
    }
    // ENet has one size limit for both directions, and ours is meant for what comes in.
    const std::size_t limit = std::exchange(host_->maximumPacketSize, bytes.size());
    if (enet_peer_send(at(peer), static_cast<enet_uint8>(channel), packet) != 0) enet_packet_destroy(packet);
    host_->maximumPacketSize = limit;
}

void Transport::flush() {
    enet_host_flush(host_.get());
    for (ENetPeer& peer : std::span(host_->peers, host_->peerCount)) {
        limit_backoff(peer);
        // ENet would hold its place for 30 s.
        if (is_half_open(peer)) enet_peer_timeout(&peer, 0, half_open_timeout_ms, half_open_timeout_ms);
    }
}

void Transport::disconnect(PeerIndex peer, DisconnectReason reason) {
    enet_peer_disconnect_later(at(peer), static_cast<enet_uint32>(reason));
}

void Transport::abandon(PeerIndex peer, DisconnectReason reason) {
    enet_peer_disconnect_now(at(peer), static_cast<enet_uint32>(reason));
}

std::vector<PeerIndex> Transport::half_open_peers() const {
    std::vector<PeerIndex> found;
    for (PeerIndex peer = 0; peer < host_->peerCount; ++peer)
        if (is_half_open(*at(peer))) found.push_back(peer);
    return found;
}

std::size_t Transport::free_places() const {
    return std::ranges::count(std::span(host_->peers, host_->peerCount), ENET_PEER_STATE_DISCONNECTED,
                              &ENetPeer::state);
}

std::uint16_t Transport::port() const {
    return host_->address.port;
}

int Transport::socket() const {
    return static_cast<int>(host_->socket);
}

Endpoint Transport::endpoint_of(PeerIndex peer) const {
    return {at(peer)->address.host, at(peer)->address.port};
}

int Transport::round_trip_ms(PeerIndex peer) const {
    return static_cast<int>(at(peer)->roundTripTime);
}

const Traffic& Transport::traffic() {
    // ENet's own counters are 32 bits wide, so they are emptied into these.
    traffic_.bytes_in += std::exchange(host_->totalReceivedData, 0) +
                         ip_and_udp_bytes * std::exchange(host_->totalReceivedPackets, 0);
    traffic_.bytes_out +=
        std::exchange(host_->totalSentData, 0) + ip_and_udp_bytes * std::exchange(host_->totalSentPackets, 0);
    return traffic_;
}

} // namespace throng

/// Takes the place of ENet's own, which reads the wall clock and times everyone out when that is set.
extern "C" enet_uint32 enet_time_get() {
    return throng::milliseconds_of(throng::steady_now()) + throng::clock_offset_ms;
}
