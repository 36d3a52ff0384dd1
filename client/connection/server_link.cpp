#include "client/connection/server_link.hpp"

#include "client/connection/wording.hpp"
#include "shared/math/hash.hpp"
#include "shared/net/carriers/udp_carrier.hpp"

namespace throng {
namespace {

constexpr Seconds answer_deadline = 8;
constexpr Seconds handshake_deadline = 20;

Endpoint endpoint_for(const SessionOptions& options) {
    if (options.own_server) return MemoryNetwork::server;
    return options.open_socket ? socket_end : resolve(options.server);
}

} // namespace

ServerLink::ServerLink(const SessionOptions& options, const Identity& identity, Seconds now)
    : address_(options.server.text()), server_(endpoint_for(options)), started_(now),
      transport_(Transport::connect(open_carrier(options, now), server_)),
      handshake_(Handshake::ChannelEnd::Client, identity) {}

std::unique_ptr<Carrier> ServerLink::open_carrier(const SessionOptions& options, Seconds now) {
    const auto open = [server = server_, memory = options.own_server, open_socket = options.open_socket,
                       address = options.server]() -> std::unique_ptr<Carrier> {
        switch (server.kind) {
        case Endpoint::Kind::Memory:
            return std::make_unique<MemoryCarrier>(memory, MemoryCarrier::End::Client);
        case Endpoint::Kind::WebSocket: return open_socket(address);
        case Endpoint::Kind::Udp: break;
        }
        return UdpCarrier::reaching({&server, 1});
    };
    if (!options.link) return open();
    auto impaired = std::make_unique<ImpairedCarrier>(
        open, *options.link, hash_bytes(options.name, std::llround(now * 1000)), now);
    impairment_ = impaired.get();
    return impaired;
}

ServerLink::~ServerLink() {
    transport_.flush();
    transport_.abandon(0, DisconnectReason::Goodbye);
}

void ServerLink::poll(Seconds now, const Handlers& handlers) {
    const auto unanswered = [&] {
        return LinkClosed(DisconnectReason::Lost,
                          explain_silence(address_, server_.kind == Endpoint::Kind::WebSocket));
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
            throw LinkClosed(reason, std::string(explain(reason)));
        } else if (!channel_) {
            transport_.send(0, Channel::Reliable, handshake_.receive(event->bytes));
            channel_ = handshake_.channel();
            handlers.secured();
        } else if (const std::optional<Bytes> plain = channel_->open(event->channel, event->bytes)) {
            handlers.received(event->channel, *plain);
        }
    }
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
    stats.bytes_in = impairment_ ? impairment_->bytes_in() : traffic.bytes_in;
    stats.bytes_out = traffic.bytes_out;
    stats.largest_datagram = impairment_ ? impairment_->largest_datagram() : 0;
}

} // namespace throng
