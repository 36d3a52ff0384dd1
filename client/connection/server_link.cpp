#include "client/connection/server_link.hpp"

#include "shared/math/hash.hpp"

namespace throng {
namespace {

constexpr Seconds answer_deadline = 8;
constexpr Seconds handshake_deadline = 20;

std::unique_ptr<LinkSimulator> simulator_for(const SessionOptions& options, Endpoint server, Seconds now) {
    if (!options.link) return nullptr;
    return std::make_unique<LinkSimulator>(*options.link, server,
                                           hash_bytes(options.name, std::llround(now * 1000)), now);
}

} // namespace

ServerLink::ServerLink(const SessionOptions& options, const Identity& identity, Seconds now)
    : address_(options.server.text()), server_(resolve(options.server)), started_(now),
      simulator_(simulator_for(options, server_, now)),
      transport_(Transport::connect(simulator_ ? simulator_->entrance() : server_)),
      handshake_(Handshake::ChannelEnd::Client, identity) {}

ServerLink::~ServerLink() {
    transport_.flush();
    transport_.abandon(0, DisconnectReason::Goodbye);
    if (simulator_) simulator_->drain();
}

void ServerLink::poll(Seconds now, const Handlers& handlers) {
    const auto unanswered = [&] {
        return LinkClosed(DisconnectReason::Lost, "No Throng server answers at " + address_ +
                                                      "; check the address, and that its UDP port is open.");
    };
    if (simulator_) simulator_->pump(now);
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
    transport_.flush();
    if (simulator_) simulator_->pump(now);
}

void ServerLink::measure(SessionStats& stats) {
    const Traffic& traffic = transport_.traffic();
    stats.round_trip_ms = transport_.round_trip_ms(0);
    stats.bytes_in = simulator_ ? simulator_->bytes_from_server() : traffic.bytes_in;
    stats.bytes_out = traffic.bytes_out;
    stats.largest_datagram = simulator_ ? simulator_->largest_datagram() : 0;
}

} // namespace throng
