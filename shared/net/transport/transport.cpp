#include "shared/net/transport/transport.hpp"

#include "shared/net/discovery/query.hpp"
#include "shared/net/routing/messages.hpp"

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

constexpr enet_uint32 resend_interval_ms = 500;
constexpr enet_uint32 busy_ping_interval_ms = 1000;

/// ENet doubles its wait after each loss. On a slow link three losses running would end the connection.
void limit_backoff(ENetPeer& peer) {
    const enet_uint32 longest =
        std::max(resend_interval_ms, peer.roundTripTime + 4 * peer.roundTripTimeVariance);
    ENetList* const unanswered = &peer.sentReliableCommands;
    for (ENetListNode* node = enet_list_begin(unanswered); node != enet_list_end(unanswered);
         node = node->next) {
        auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
        command.roundTripTimeout = std::min(command.roundTripTimeout, longest);
        // From 1.3.18 ENet counts these quicker tries, and would give a slow link the shortest timeout.
        if (longest > resend_interval_ms)
            command.sendAttempts = std::min<enet_uint16>(command.sendAttempts, 2);
        if (const enet_uint32 due = command.sentTime + command.roundTripTimeout;
            ENET_TIME_LESS(due, peer.nextTimeout))
            peer.nextTimeout = due;
    }
}

/// For a peer that is about to be sent an unreliable packet. While those flow, a ping goes only in the
/// datagram of one, and half as often; when they stop, one follows after ENet's usual wait.
void time_ping(ENetPeer& peer) {
    const enet_uint32 unanswered = ENET_TIME_DIFFERENCE(peer.host->serviceTime, peer.lastReceiveTime);
    peer.pingInterval = ENET_PEER_PING_INTERVAL + (unanswered < busy_ping_interval_ms ? unanswered : 0);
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

bool is_half_open(const ENetPeer& peer) {
    return peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
}

/// Answers what is not for ENet. True for a datagram that is.
bool meet(EnetBridge& bridge, const Strangers& strangers, const Datagram& datagram, bool is_known) {
    const ByteView bytes = datagram.bytes;
    if (bytes.size() < 4) return false;
    std::optional<Bytes> answer;
    if (std::ranges::count(bytes.first(4), 0xff) == 4 || routing::is_message(bytes))
        answer = strangers.answer(datagram.from, bytes);
    else if (((bytes[0] << 8 | bytes[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID) != ENET_PROTOCOL_MAXIMUM_PEER_ID)
        return is_known;
    else
        answer = bytes.size() < sizeof(ENetProtocolConnect) ? Bytes{} : strangers.stop(datagram.from);
    if (answer && !answer->empty()) bridge.send(datagram.from, *answer);
    if (!answer) bridge.forget_earlier_place(datagram.from);
    return !answer;
}

} // namespace

void Transport::Destroy::operator()(ENetHost* host) const {
    enet_host_destroy(host);
}

void Transport::Destroy::operator()(ENetPacket* packet) const {
    enet_packet_destroy(packet);
}

Transport::Transport(std::vector<std::unique_ptr<Carrier>> carriers, std::size_t most_peers,
                     std::size_t max_incoming_bytes)
    : queued_bytes_(most_peers), bridge_(std::make_unique<EnetBridge>(std::move(carriers))) {
    start_enet();
    const EnetBridge::InUse use(*bridge_);
    host_.reset(enet_host_create(nullptr, most_peers, count_of<Channel>, 0, 0));
    if (!host_) throw std::bad_alloc();
    if (!bridge_->has_been_called)
        throw std::runtime_error("This system's ENet was linked with -Bsymbolic, so Throng cannot carry its "
                                 "datagrams; tools/build makes programs that have their own.");
    host_->mtu = enet_mtu;
    host_->maximumPacketSize = max_incoming_bytes + sealing_bytes;
    host_->maximumWaitingData = 4 * max_incoming_bytes;
}

Transport Transport::listen(std::vector<std::unique_ptr<Carrier>> carriers, std::size_t most_peers,
                            Strangers strangers) {
    Transport transport(std::move(carriers), std::min<std::size_t>(most_peers, ENET_PROTOCOL_MAXIMUM_PEER_ID),
                        max_client_message_bytes);
    EnetBridge& bridge = *transport.bridge_;
    bridge.admits = [&bridge, strangers = std::move(strangers)](const Datagram& datagram, bool is_known) {
        return meet(bridge, strangers, datagram, is_known);
    };
    return transport;
}

Transport Transport::connect(std::unique_ptr<Carrier> carrier, const Endpoint& server,
                             std::uint32_t version) {
    std::vector<std::unique_ptr<Carrier>> carriers;
    carriers.push_back(std::move(carrier));
    Transport transport(std::move(carriers), 1, max_server_message_bytes);
    EnetBridge& bridge = *transport.bridge_;
    ENetPeer* peer = transport.at(0);
    bridge.admits = [&bridge, peer](const Datagram& datagram, bool is_server) {
        const bool is_challenge = is_server && peer->state == ENET_PEER_STATE_CONNECTING &&
                                  std::holds_alternative<QueryChallenge>(read_answer(datagram.bytes));
        if (is_challenge) bridge.send(datagram.from, datagram.bytes);
        return is_server && !is_challenge;
    };
    enet_peer_reset(peer); // makes the peer take up the host's MTU
    const ENetAddress remote{bridge.handle_for(server), 0};
    enet_host_connect(transport.host_.get(), &remote, count_of<Channel>, version);
    return transport;
}

ENetPeer* Transport::at(PeerIndex peer) const {
    return &host_->peers[peer];
}

/// ENet would take seconds to notice.
std::optional<TransportEvent> Transport::next_ended() {
    for (std::vector<EnetBridge::Handle>& ended = bridge_->ended; !ended.empty(); ended.pop_back())
        for (PeerIndex peer = 0; peer < host_->peerCount; ++peer)
            if (at(peer)->state != ENET_PEER_STATE_DISCONNECTED && at(peer)->address.host == ended.back()) {
                enet_peer_reset(at(peer));
                return TransportEvent{TransportEvent::Type::Disconnected, peer};
            }
    return {};
}

std::optional<TransportEvent> Transport::poll() {
    ENetEvent raw{};
    const EnetBridge::InUse use(*bridge_);
    if (enet_host_check_events(host_.get(), &raw) <= 0) {
        // Servicing walks every peer twice, so a round of polls does it again only with something to gain.
        const bool has_read_all = std::exchange(bridge_->has_run_dry, false);
        const bool has_answers = std::exchange(has_queued_, false);
        if ((has_read_all && !has_answers) || enet_host_service(host_.get(), &raw, 0) <= 0) {
            bridge_->has_run_dry = false;
            return next_ended();
        }
    }

    TransportEvent event{.peer = static_cast<PeerIndex>(raw.peer - host_->peers), .code = raw.data};
    if (raw.type == ENET_EVENT_TYPE_CONNECT) {
        tune(raw.peer);
    } else if (raw.type == ENET_EVENT_TYPE_RECEIVE) {
        received_.reset(raw.packet);
        event.type = TransportEvent::Type::Received;
        event.channel = static_cast<Channel>(raw.channelID);
        event.bytes = {received_->data, received_->dataLength};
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
    } else {
        time_ping(*at(peer));
    }
    has_queued_ = true;
    // ENet has one size limit for both directions, and ours is meant for what comes in.
    const std::size_t limit = std::exchange(host_->maximumPacketSize, bytes.size());
    if (enet_peer_send(at(peer), static_cast<enet_uint8>(channel), packet) != 0) enet_packet_destroy(packet);
    host_->maximumPacketSize = limit;
}

/// A peer keeps its last address after it is gone, for whoever asks where it came from.
void Transport::forget_idle_handles() {
    if (bridge_->handles() <= 2 * host_->peerCount) return;
    std::unordered_set<EnetBridge::Handle> in_use;
    for (const ENetPeer& peer : std::span(host_->peers, host_->peerCount)) in_use.insert(peer.address.host);
    bridge_->keep_only(in_use);
}

void Transport::flush() {
    const EnetBridge::InUse use(*bridge_);
    bridge_->begin_batch();
    enet_host_flush(host_.get());
    bridge_->end_batch();
    forget_idle_handles();
    for (ENetPeer& peer : std::span(host_->peers, host_->peerCount)) {
        if (!enet_list_empty(&peer.sentReliableCommands)) {
            limit_backoff(peer);
            peer.pingInterval = ENET_PEER_PING_INTERVAL; // what `time_ping` added was for the last answer
        }
        // ENet would hold its place for 30 s.
        if (is_half_open(peer)) enet_peer_timeout(&peer, 0, half_open_timeout_ms, half_open_timeout_ms);
    }
}

void Transport::disconnect(PeerIndex peer, DisconnectReason reason) {
    const EnetBridge::InUse use(*bridge_);
    has_queued_ = true;
    enet_peer_disconnect_later(at(peer), static_cast<enet_uint32>(reason));
}

void Transport::abandon(PeerIndex peer, DisconnectReason reason) {
    const EnetBridge::InUse use(*bridge_);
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

Endpoint Transport::endpoint_of(PeerIndex peer) const {
    return bridge_->endpoint_of(at(peer)->address.host);
}

void Transport::move(PeerIndex peer, const Endpoint& to) {
    bridge_->move(at(peer)->address.host, to);
}

int Transport::round_trip_ms(PeerIndex peer) const {
    return static_cast<int>(at(peer)->roundTripTime);
}

} // namespace throng
