#include "server/gateway/gateway.hpp"
#include "shared/base/log.hpp"

namespace throng {
namespace {

constexpr Seconds login_deadline = 15;
constexpr Seconds sweep_interval = 1;
/// Unfinished handshakes hold places too, and must not keep players out.
constexpr std::size_t spare_peers = 95;
constexpr std::size_t places_kept_free = 16;
/// Four times the largest message.
constexpr std::size_t most_queued_bytes = 4 * max_server_message_bytes;

} // namespace

Gateway::Gateway(const ServerConfig& config, const Identity& identity, const AccessList& bans,
                 std::vector<std::unique_ptr<Carrier>> carriers,
                 std::function<Bytes(Endpoint, ByteView)> answer_query)
    : config_(&config), identity_(&identity), bans_(&bans), shared_(parse_blocks(config.shared_addresses)),
      transport_(Transport::listen(
          std::move(carriers), config.most_visitors() + spare_peers,
          {[this, answer = std::move(answer_query)](Endpoint from, ByteView datagram) {
               if (routing::is_of_other_version(datagram))
                   return datagram.size() > routing::version_notice().size() ? routing::version_notice()
                                                                             : Bytes{};
               if (const std::optional<routing::Message> message = routing::read(datagram))
                   return answer_guest(from, *message);
               connect_limiter_.hear(from, datagram, now_);
               return answer(from, datagram);
           },
           [this](Endpoint from) { return stop(from); }})),
      places_(transport_.free_places()) {}

bool Gateway::is_shared(Endpoint endpoint) const {
    return endpoint.kind == Endpoint::Kind::Memory || is_within(shared_, endpoint);
}

std::optional<Bytes> Gateway::stop(Endpoint from) {
    std::optional<Bytes> answer = connect_limiter_.stop(from, is_shared(from), now_);
    has_new_callers_ |= !answer;
    return answer;
}

Bytes Gateway::answer_guest(Endpoint from, const routing::Message& message) {
    if (const auto* request = std::get_if<routing::Move>(&message)) return move(from, *request);
    const auto* probe = std::get_if<routing::Probe>(&message);
    if (!probe || (!probe->host_id.empty() && probe->host_id != host_id)) return {};
    return write(routing::ProbeAnswer{probe->nonce, proof_.challenge_for(from, now_)});
}

Bytes Gateway::move(Endpoint from, const routing::Move& request) {
    const auto ticket = tickets_.find(request.ticket);
    if (ticket == tickets_.end()) return {};
    const PeerIndex index = ticket->second;
    Peer& peer = peers_.at(index);
    const routing::MoveKey key = peer.channel->move_key();
    // Without proof of the address, a player could turn their snapshots on anyone. A hub has had its own.
    if (request.serial <= peer.last_move || !key.is_signed(request, routing::MoveKey::Signer::Guest) ||
        (from.circuit == 0 && !proof_.accepts(from, request.proof, now_)) || !peer.moves.allows(now_))
        return {};
    // Connections from one socket would all move, and only this one be checked.
    const auto shares_socket = [&](const auto& other) {
        return other.first != index && transport_.endpoint_of(other.first) == transport_.endpoint_of(index);
    };
    if (std::ranges::any_of(peers_, shares_socket)) return {};
    peer.last_move = request.serial;
    if (from != transport_.endpoint_of(index)) {
        if (peer.logged_in && log_lines_.allows(now_))
            log_info("{} moves to {}", transport_.endpoint_of(index).text(), from.text());
        transport_.move(index, from);
        if (const std::optional<DisconnectReason> refusal = refusal_for(index)) drop(index, *refusal);
    }
    return write(key.sign(request, routing::MoveKey::Signer::Host));
}

/// By its address.
std::optional<DisconnectReason> Gateway::refusal_for(PeerIndex index) const {
    const Endpoint from = transport_.endpoint_of(index);
    const auto is_neighbour = [&](const auto& other) {
        return !other.second.dismissed && transport_.endpoint_of(other.first).origin() == from.origin();
    };
    if (bans_->covers(from)) return DisconnectReason::Banned;
    if (!is_shared(from) && std::ranges::count_if(peers_, is_neighbour) > config_->max_per_address)
        return DisconnectReason::TooManyConnections;
    return {};
}

/// Of those who hold a place and are not playing, the address with the most gives up its oldest.
void Gateway::make_room() {
    std::size_t free = transport_.free_places();
    if (free >= places_kept_free) return;
    std::map<Endpoint, std::multimap<Seconds, PeerIndex>> loiterers;
    for (const PeerIndex index : transport_.half_open_peers())
        loiterers[transport_.endpoint_of(index).origin()].emplace(now_, index);
    for (const auto& [index, peer] : peers_)
        if (!peer.logged_in || peer.dismissed)
            loiterers[transport_.endpoint_of(index).origin()].emplace(peer.waiting_since, index);
    const auto claim = [](const auto& address) {
        return std::pair(address.second.size(), -address.second.begin()->first);
    };
    for (; free < places_kept_free && !loiterers.empty(); ++free) {
        const auto worst = std::ranges::max_element(loiterers, {}, claim);
        const PeerIndex index = worst->second.extract(worst->second.begin()).mapped();
        if (worst->second.empty()) loiterers.erase(worst);
        count(index, DisconnectReason::Busy);
        transport_.abandon(index, DisconnectReason::Busy);
        forget(index);
    }
}

std::span<Gateway::News> Gateway::poll(Seconds now) {
    now_ = now;
    transport_.advance(now);
    while (const std::optional<TransportEvent> event = transport_.poll()) {
        Peer* const peer = places_[event->peer];
        if (event->type == TransportEvent::Type::Connected) {
            accept(*event, now);
        } else if (event->type == TransportEvent::Type::Disconnected) {
            forget(event->peer, {event->code == index_of(DisconnectReason::Lost) &&
                                 transport_.endpoint_of(event->peer).kind == Endpoint::Kind::WebSocket});
        } else if (peer && !peer->dismissed) {
            try {
                receive(*peer, *event, now);
            } catch (const ProtocolError& error) {
                if (log_lines_.allows(now))
                    log_warning("{} sent {}", transport_.endpoint_of(event->peer).text(), error.what());
                drop(event->peer, DisconnectReason::Malformed);
            }
        }
    }
    if (std::exchange(has_new_callers_, false)) make_room();
    if (now >= next_sweep_) sweep(now);
    news_.swap(news_told_);
    news_.clear();
    return news_told_;
}

void Gateway::accept(const TransportEvent& event, Seconds now) {
    forget(event.peer);
    const ConnectionId id = ++connections_accepted_ * places_.size() + event.peer;
    places_[event.peer] =
        &peers_.emplace(event.peer, Peer{id, now, Handshake(Handshake::ChannelEnd::Server, *identity_)})
             .first->second;
    if (event.code != protocol_version) {
        if (log_lines_.allows(now))
            log_warning(
                "The game at {} speaks protocol {} and this server {}; both need the same version of Throng.",
                transport_.endpoint_of(event.peer).text(), event.code, protocol_version);
        drop(event.peer, DisconnectReason::OtherVersion);
    } else if (const std::optional<DisconnectReason> refusal = refusal_for(event.peer)) {
        drop(event.peer, *refusal);
    }
}

void Gateway::receive(Peer& peer, const TransportEvent& event, Seconds now) {
    const bool reliable = event.channel == Channel::Reliable;
    if (!reliable && !peer.inputs.allows(now)) return;
    if (reliable && !peer.messages.allows(now)) return drop(event.peer, DisconnectReason::Flooding);
    if (!reliable && !peer.logged_in) throw ProtocolError("input before logging in");

    if (!peer.channel) {
        if (const Bytes answer = peer.handshake.receive(event.bytes); !answer.empty())
            transport_.send(event.peer, Channel::Reliable, answer);
        if (peer.handshake.done())
            tickets_[peer.channel.emplace(peer.handshake.channel()).move_key().ticket()] = event.peer;
        return;
    }
    const std::optional<Bytes> plain = peer.channel->open(event.channel, event.bytes);
    if (!plain) return;
    if (!reliable) return news_.push_back({peer.id, peer.handshake.peer_key(), decode<InputPacket>(*plain)});

    auto message = decode<ClientMessage>(*plain);
    if ((std::holds_alternative<Login>(message) || std::holds_alternative<Browse>(message)) == peer.logged_in)
        throw ProtocolError("a message out of turn");
    peer.logged_in = true;
    news_.push_back({peer.id, peer.handshake.peer_key(), std::move(message)});
}

void Gateway::drop(PeerIndex index, DisconnectReason reason) {
    Peer& peer = peers_.at(index);
    if (std::exchange(peer.dismissed, true)) return;
    if (peer.logged_in) news_.push_back({peer.id, peer.handshake.peer_key(), Departure{}});
    peer.waiting_since = next_sweep_;
    count(index, reason);
    transport_.disconnect(index, reason);
}

void Gateway::count(PeerIndex index, DisconnectReason reason) {
    ++disconnects_[index_of(reason)];
    if (reason != DisconnectReason::Goodbye && log_lines_.allows(now_))
        log_info("Disconnecting {}: {}", transport_.endpoint_of(index).text(), name_of(reason));
}

void Gateway::forget(PeerIndex index, Departure departure) {
    const auto found = peers_.find(index);
    if (found == peers_.end()) return;
    const Peer& peer = found->second;
    if (peer.logged_in && !peer.dismissed) news_.push_back({peer.id, peer.handshake.peer_key(), departure});
    if (peer.channel) tickets_.erase(peer.channel->move_key().ticket());
    places_[index] = nullptr;
    peers_.erase(found);
}

void Gateway::sweep(Seconds now) {
    next_sweep_ = now + sweep_interval;
    for (auto next = peers_.begin(); next != peers_.end();) {
        const auto& [index, peer] = *next++;
        if (peer.logged_in && !peer.dismissed) {
            transport_.vouch_for(index);
            news_.push_back({peer.id, peer.handshake.peer_key(), RoundTrip{transport_.round_trip_ms(index)}});
        } else if (now - peer.waiting_since > login_deadline) {
            if (!peer.dismissed) count(index, DisconnectReason::TooSlow);
            transport_.abandon(index, DisconnectReason::TooSlow);
            forget(index);
        }
    }
}

std::optional<PeerIndex> Gateway::place_of(ConnectionId connection) const {
    const PeerIndex index = connection % places_.size();
    return places_[index] && places_[index]->id == connection ? std::optional(index) : std::nullopt;
}

void Gateway::send(const OutgoingPacket& packet) {
    const std::optional<PeerIndex> index = place_of(packet.to);
    if (!index) return;
    Peer& peer = *places_[*index];
    if (transport_.queued_bytes(*index) > most_queued_bytes) drop(*index, DisconnectReason::TooSlow);
    if (!peer.dismissed)
        transport_.send(*index, packet.channel, peer.channel->seal(packet.channel, packet.bytes));
}

std::optional<Endpoint> Gateway::endpoint_of(ConnectionId connection) const {
    const std::optional<PeerIndex> index = place_of(connection);
    return index ? std::optional(transport_.endpoint_of(*index)) : std::nullopt;
}

void Gateway::dismiss(const Disconnect& disconnect) {
    if (const std::optional<PeerIndex> index = place_of(disconnect.connection))
        drop(*index, disconnect.reason);
}

void Gateway::shut_down() {
    transport_.flush();
    for (const auto& [index, peer] : peers_) transport_.abandon(index, DisconnectReason::ShuttingDown);
    peers_.clear();
    std::ranges::fill(places_, nullptr);
    tickets_.clear();
}

} // namespace throng
