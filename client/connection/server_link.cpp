#include "client/connection/server_link.hpp"

#include "client/connection/wording.hpp"
#include "shared/math/hash.hpp"
#include "shared/net/carriers/udp_carrier.hpp"

namespace throng {
namespace {

constexpr Seconds answer_deadline = 8;
constexpr Seconds handshake_deadline = 20;

} // namespace

routing::Destination destination_of(const SessionOptions& options) {
    if (options.own_server) return {options.server, {MemoryNetwork::server}};
    return {.address = options.server,
            .dialled = options.open_socket ? std::vector{socket_end} : resolve_all(options.server),
            .takes_any_game = options.password.empty() && options.room.empty() && !options.rejoins};
}

ServerLink::ServerLink(const SessionOptions& options, const routing::Destination& destination,
                       const Identity& identity, Seconds now)
    : started_(now), transport_(connect(options, destination, now)),
      handshake_(Handshake::ChannelEnd::Client, identity) {}

Transport ServerLink::connect(const SessionOptions& options, const routing::Destination& destination,
                              Seconds now) {
    const auto open = [destination, memory = options.own_server,
                       open_socket = options.open_socket]() -> std::unique_ptr<Carrier> {
        if (memory) return std::make_unique<MemoryCarrier>(memory, MemoryCarrier::End::Client);
        if (open_socket) return open_socket(destination.address);
        return UdpCarrier::reaching(destination.dialled);
    };
    std::unique_ptr<Carrier> carrier;
    if (options.link) {
        auto impaired = std::make_unique<ImpairedCarrier>(
            open, *options.link, hash_bytes(options.name, std::llround(now * 1000)), now);
        impairment_ = impaired.get();
        carrier = std::move(impaired);
    }
    auto routed =
        std::make_unique<routing::RoutedCarrier>(carrier ? std::move(carrier) : open(), destination, now);
    routed_ = routed.get();
    return Transport::connect(std::move(routed), routed_->local());
}

void ServerLink::secure() {
    const std::string& id = destination().address.host_id;
    if (!id.empty() && !id.starts_with(routing::host_id_of(server_key())))
        throw LinkClosed(
            DisconnectReason::Goodbye,
            tr_later(
                "The game that answered is not the one in the invitation, so nothing was sent to it. Its hub "
                "may be posing as the host; ask the host for an invitation that does without it."));
    routed_->secure(channel_.emplace(handshake_.channel()).move_key());
}

ServerLink::~ServerLink() {
    transport_.flush();
    transport_.abandon(0, DisconnectReason::Goodbye);
}

void ServerLink::poll(Seconds now, const Handlers& handlers) {
    const auto unanswered = [&] {
        return LinkClosed(DisconnectReason::Lost, explain_silence(destination(), routed_->attempts()));
    };
    transport_.advance(now);
    while (const std::optional<TransportEvent> event = transport_.poll()) {
        if (event->type == TransportEvent::Type::Connected) {
            answered_ = true;
            transport_.send(0, Channel::Reliable, handshake_.hello());
        } else if (event->type == TransportEvent::Type::Disconnected) {
            if (!answered_ && event->code == 0) throw unanswered();
            const auto reason =
                static_cast<DisconnectReason>(std::min<std::size_t>(event->code, count_of<DisconnectReason>));
            throw LinkClosed(reason, explain(reason));
        } else if (!channel_) {
            const Bytes proof = handshake_.receive(event->bytes);
            secure();
            transport_.send(0, Channel::Reliable, proof);
            handlers.secured();
        } else if (const std::optional<Bytes> plain = channel_->open(event->channel, event->bytes)) {
            handlers.received(event->channel, *plain);
        }
    }
    if (routed_->is_refused()) throw unanswered();
    if (!channel_ && now - started_ > (answered_ ? handshake_deadline : answer_deadline)) throw unanswered();
}

void ServerLink::send(Channel channel, ByteView plain) {
    if (channel_) transport_.send(0, channel, channel_->seal(channel, plain));
}

void ServerLink::flush(Seconds now) {
    transport_.advance(now);
    transport_.flush();
}

void ServerLink::measure(SessionStats& stats) {
    const Traffic& traffic = transport_.traffic();
    stats.round_trip_ms = transport_.round_trip_ms(0);
    stats.route = routed_->route();
    stats.bytes_in = impairment_ ? impairment_->bytes_in() : traffic.bytes_in;
    stats.bytes_out = traffic.bytes_out;
    stats.largest_datagram = impairment_ ? impairment_->largest_datagram() : 0;
}

} // namespace throng
