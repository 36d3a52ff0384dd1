#include "server/hub/hub.hpp"

#include "shared/base/log.hpp"

namespace throng::hub {
namespace {

using Reason = routing::Refusal::Reason;

/// Until its hosts have had time to come back, a hub that has just started does not say that one is missing.
constexpr Seconds warming_up = routing::refresh_interval + 2;
/// A small datagram costs the hub as much as a larger one.
constexpr std::size_t least_counted_bytes = 200;
/// What a whole list may need at once.
constexpr double list_requests = 200;

/// ENet's request to connect has no peer's number in its first twelve bits.
bool is_dialling(ByteView datagram) {
    constexpr std::size_t least_bytes = 48;
    return datagram.size() >= least_bytes && (datagram[0] & 0x4f) == 0x0f && datagram[1] == 0xff;
}

} // namespace

Hub::Hub(const Config& config, std::uint16_t page_port, std::function<void(const Endpoint&, ByteView)> send,
         Seconds now)
    : config_(&config), page_port_(page_port), send_(std::move(send)),
      shared_(parse_blocks(config.shared_addresses)), registry_(config), circuits_(config),
      quick_play_(config, registry_),
      requests_({2.0 * config.max_per_address, 4.0 * config.max_per_address + list_requests}), started_(now),
      now_(now) {}

bool Hub::is_proven(const Datagram& datagram, routing::Secret secret, routing::Cookie cookie) {
    const Endpoint& from = datagram.from;
    // TCP's own handshake has proved a browser's address.
    if (from.kind == Endpoint::Kind::WebSocket || proof_.accepts_cookie(from, cookie, now_)) return true;
    answer_stranger(datagram, write(routing::Challenge{secret, proof_.cookie_for(from, now_)}));
    return false;
}

bool Hub::is_within_rate(const Endpoint& from) {
    if (is_shared(from) || requests_.allows(from, now_)) return true;
    drop(Drop::OverRate);
    return false;
}

void Hub::answer_stranger(const Datagram& datagram, ByteView answer) {
    if (answer.size() <= datagram.bytes.size()) send_(datagram.from, answer);
}

void Hub::answer(const Endpoint& to, routing::Message message) {
    if (auto* refusal = std::get_if<routing::Refusal>(&message)) {
        if (now_ - started_ < warming_up &&
            (refusal->reason == Reason::NoSuchHost || refusal->reason == Reason::NoGame))
            refusal->reason = Reason::Wait;
        ++totals_.refusals[index_of(refusal->reason)];
    }
    send_(to, write(message));
}

void Hub::hear(const Datagram& datagram, Seconds now) {
    now_ = now;
    if (const std::optional<routing::Frame> frame = routing::read_frame(datagram.bytes))
        return relay(datagram, frame->circuit);
    if (datagram.is_end()) return hang_up(datagram.from);
    if (is_dialling(datagram.bytes)) return answer_stranger(datagram, write(routing::IsHub{}));
    if (const std::optional<routing::Message> message = routing::read(datagram.bytes))
        return std::visit([&](const auto& request) { handle(datagram, request); }, *message);
    if (!routing::is_of_other_version(datagram.bytes)) return drop(Drop::Malformed);
    drop(Drop::OtherVersion);
    if (datagram.bytes.size() == routing::version_notice().size()) return;
    answer_stranger(datagram, routing::version_notice());
    if (log_lines_.allows(now))
        log_warning("The game at {} speaks hub protocol {} and this hub {}; one of the two needs updating.",
                    datagram.from.text(), int{datagram.bytes[2]}, int{routing::version});
}

void Hub::relay(const Datagram& datagram, routing::CircuitId id) {
    Circuit* circuit = circuits_.find(id);
    const bool is_open = circuit && circuit->relays && circuit->accepted_at;
    const bool is_from_guest = is_open && circuit->guest == datagram.from;
    // The host's end must still be the host's.
    if (!is_open || !circuit->host->is_at(is_from_guest ? *circuit->accepted_at : datagram.from)) {
        drop(Drop::Unasked);
        return answer_stranger(datagram, write(routing::Hangup{id}));
    }
    if (is_from_guest) circuit->guest_heard_at = now_;
    const std::size_t bytes = datagram.bytes.size() + ip_and_udp_bytes;
    if (!(is_from_guest ? circuit->to_host : circuit->to_guest)
             .allows(now_, static_cast<double>(std::max(bytes, least_counted_bytes))))
        return drop(Drop::OverRate);
    ++totals_.relayed_datagrams;
    totals_.relayed_bytes += bytes;
    send_(is_from_guest ? *circuit->accepted_at : circuit->guest, datagram.bytes);
}

void Hub::hang_up(const Endpoint& guest) {
    const std::optional<Circuit> circuit = circuits_.close(guest);
    if (circuit && circuit->accepted_at && circuit->host->is_at(*circuit->accepted_at))
        answer(*circuit->accepted_at, routing::Hangup{circuit->id, true});
}

void Hub::handle(const Datagram& datagram, const routing::Register& request) {
    const Endpoint& from = datagram.from;
    if (from.kind != Endpoint::Kind::Udp) return drop(Drop::Malformed);
    if (!registry_.refresh(from, request, now_)) {
        if (!is_proven(datagram, request.secret, request.cookie) || !is_within_rate(from)) return;
        if (!signatures_.allows(now_)) return drop(Drop::OverRate);
        if (!is_host_id(request.host_id) || !request.host_id.starts_with(routing::host_id_of(request.key)) ||
            !verify(request.key, claim_of(request), request.signature))
            return drop(Drop::FalseProof);
        if (const std::optional<Reason> refusal = registry_.add(from, is_shared(from), request, now_))
            return answer(from, routing::Refusal{request.secret, *refusal});
    }
    answer(from, routing::Registered{request.secret, page_port_, config_->web_url});
}

void Hub::handle(const Datagram& datagram, const routing::Unregister& request) {
    registry_.remove(datagram.from, request);
}

void Hub::handle(const Datagram& datagram, const routing::Call& call) {
    const Endpoint& guest = datagram.from;
    if (!is_proven(datagram, call.secret, call.cookie) || !is_within_rate(guest)) return;
    const std::shared_ptr<Host> host = registry_.find(call.host_id);
    if (!host) return answer(guest, routing::Refusal{call.secret, Reason::NoSuchHost});
    const auto circuit = circuits_.call(guest, is_shared(guest), call.secret, host, now_);
    if (const Reason* refusal = std::get_if<Reason>(&circuit))
        return answer(guest, routing::Refusal{call.secret, *refusal});
    host->note_call(now_);
    for (const Host::Line& line : host->lines)
        answer(line.endpoint, routing::Incoming{host->secret,
                                                std::get<Circuit*>(circuit)->id,
                                                {guest.host, guest.port},
                                                guest.kind == Endpoint::Kind::WebSocket});
}

void Hub::handle(const Datagram& datagram, const routing::Accept& consent) {
    Circuit* circuit = circuits_.find(consent.circuit);
    if (!circuit || circuit->host->secret != consent.secret || !circuit->host->is_at(datagram.from))
        return drop(Drop::Unasked);
    // It counts as relayed, or a host could have the hub say this without end.
    if (!circuit->to_guest.allows(now_, max_datagram_bytes)) return drop(Drop::OverRate);
    totals_.introductions += circuit->accepted_at ? 0 : 1;
    circuits_.accept(*circuit, datagram.from);
    routing::Introduction introduction{circuit->guest_secret, circuit->id, circuit->relays};
    if (circuit->guest.kind == Endpoint::Kind::Udp)
        introduction.addresses = circuit->host->addresses_for(circuit->guest);
    answer(circuit->guest, introduction);
}

void Hub::handle(const Datagram& datagram, const routing::Hangup& request) {
    if (const Circuit* circuit = circuits_.find(request.circuit); circuit && circuit->guest == datagram.from)
        circuits_.close(datagram.from);
}

void Hub::handle(const Datagram& datagram, const routing::AskList& request) {
    if (!is_proven(datagram, request.secret, request.cookie) || !is_within_rate(datagram.from)) return;
    routing::ListPage page = list_.page(registry_, request.page, now_);
    page.secret = request.secret;
    ++totals_.list_pages;
    answer(datagram.from, std::move(page));
}

void Hub::handle(const Datagram& datagram, const routing::AskGame& request) {
    const Endpoint& guest = datagram.from;
    if (request.avoided.size() > routing::max_avoided) return drop(Drop::Malformed);
    if (is_proven(datagram, request.secret, request.cookie) && is_within_rate(guest))
        answer(guest, quick_play_.answer(guest, is_shared(guest), request, now_));
}

void Hub::handle(const Datagram& datagram, const routing::Probe& /*probe*/) {
    answer_stranger(datagram, write(routing::IsHub{}));
}

void Hub::update(Seconds now) {
    constexpr Seconds update_interval = 0.05, sweep_interval = 2;
    if (now < next_update_) return;
    next_update_ = now + update_interval;
    quick_play_.update(now);
    registry_.sweep(now);
    if (now < next_sweep_) return;
    next_sweep_ = now + sweep_interval;
    circuits_.sweep(now);
}

} // namespace throng::hub
