#include "server/reach/hub_carrier.hpp"

namespace throng {
namespace {

constexpr Seconds circuit_lifetime = 20;
constexpr std::size_t most_circuits = 16000;
/// The first punch waits too, so that a guest who can get through without one knows its route for direct.
constexpr Seconds punch_interval = 0.4;
constexpr int punches_per_call = 4;

} // namespace

void HubCarrier::send(const Endpoint& to, ByteView bytes) {
    if (to.circuit == 0) return udp_->send(to, bytes);
    if (const auto circuit = circuits_.find(to.circuit); circuit != circuits_.end())
        udp_->send(circuit->second.hub, write(routing::Frame{to.circuit, bytes}));
}

std::optional<Datagram> HubCarrier::receive() {
    std::optional<Datagram> datagram = udp_->receive();
    if (!datagram || !registration_.is_hub(datagram->from)) return datagram;
    // An empty one is skipped by the caller, which so keeps count of what it has read.
    return hear_hub(*datagram).value_or(Datagram{});
}

std::optional<Datagram> HubCarrier::hear_hub(const Datagram& datagram) {
    if (const std::optional<routing::Frame> frame = routing::read_frame(datagram.bytes)) {
        const auto circuit = circuits_.find(frame->circuit);
        if (circuit == circuits_.end()) return {};
        circuit->second.heard_at = now_;
        circuit->second.hub = datagram.from;
        return Datagram{circuit->second.guest, {frame->payload.begin(), frame->payload.end()}};
    }
    if (routing::is_of_other_version(datagram.bytes)) registration_.hear_other_version();
    const std::optional<routing::Message> message = routing::read(datagram.bytes);
    if (!message) return {};
    if (const auto* incoming = std::get_if<routing::Incoming>(&*message)) {
        accept(datagram.from, *incoming);
    } else if (const auto* hangup = std::get_if<routing::Hangup>(&*message)) {
        const auto circuit = circuits_.find(hangup->circuit);
        if (circuit == circuits_.end()) return {};
        if (hangup->has_guest_gone) return Datagram{circuits_.extract(circuit).mapped().guest};
        registration_.repeat_soon();
    } else {
        registration_.hear(datagram.from, *message);
    }
    return {};
}

void HubCarrier::accept(const Endpoint& hub, const routing::Incoming& incoming) {
    if (incoming.secret != registration_.secret() || incoming.circuit == 0 || !calls_.allows(now_) ||
        (circuits_.size() >= most_circuits && !circuits_.contains(incoming.circuit)))
        return;
    const Endpoint guest{.host = incoming.guest.host,
                         .port = incoming.guest.port,
                         .kind = incoming.is_browser ? Endpoint::Kind::WebSocket : Endpoint::Kind::Udp,
                         .circuit = incoming.circuit};
    Circuit& circuit = circuits_.try_emplace(incoming.circuit, Circuit{guest, hub}).first->second;
    circuit.heard_at = now_;
    if (!incoming.is_browser && !guest.host.is_multicast() &&
        std::exchange(circuit.punches_left, punches_per_call) == 0)
        punches_.push_back({now_ + punch_interval, incoming.circuit});
    udp_->send(hub, write(routing::Accept{incoming.secret, incoming.circuit}));
}

void HubCarrier::punch() {
    for (; !punches_.empty() && punches_.front().at <= now_; punches_.pop_front()) {
        const auto found = circuits_.find(punches_.front().circuit);
        if (found == circuits_.end()) continue;
        auto& [id, circuit] = *found;
        udp_->send({circuit.guest.host, circuit.guest.port}, write(routing::Punch{id}));
        if (--circuit.punches_left > 0) punches_.push_back({now_ + punch_interval, id});
    }
}

void HubCarrier::advance(Seconds now) {
    now_ = now;
    registration_.update(now);
    punch();
    if (now < next_sweep_) return;
    next_sweep_ = now + 1;
    std::erase_if(circuits_,
                  [&](const auto& entry) { return now - entry.second.heard_at > circuit_lifetime; });
}

} // namespace throng
