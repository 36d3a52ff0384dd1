#include "shared/net/carriers/impaired_carrier.hpp"

#include <limits>

namespace throng {

namespace {

/// A throttled link queues this much, like a home router, and drops the rest.
constexpr Seconds longest_queue = 0.5;

} // namespace

ImpairedCarrier::ImpairedCarrier(std::function<std::unique_ptr<Carrier>()> open,
                                 const LinkConditions& conditions, std::uint64_t seed, Seconds now)
    : open_(std::move(open)), within_(open_()), conditions_(conditions), random_{seed}, now_(now) {
    if (conditions.rebind_seconds > 0) rebinds_at_ = now + conditions.rebind_seconds;
}

ImpairedCarrier::~ImpairedCarrier() {
    let_out(std::numeric_limits<Seconds>::max());
}

void ImpairedCarrier::take_in(Direction& direction, const Endpoint& other_end, ByteView bytes) {
    const std::size_t on_wire = bytes.size() + ip_and_udp_bytes;
    direction.bytes += on_wire;
    largest_datagram_ = std::max(largest_datagram_, on_wire);
    if (conditions_.mtu_bytes > 0 && static_cast<double>(on_wire) > conditions_.mtu_bytes) return;
    if (direction.busy_until > now_ + longest_queue) return;
    const double rate = conditions_.kilobits_per_second * 1000 / 8;
    direction.busy_until =
        std::max(direction.busy_until, now_) + (rate > 0 ? static_cast<double>(on_wire) / rate : 0);
    if (random_.chance(static_cast<float>(conditions_.loss_percent / 100))) return;
    for (int copies = random_.chance(static_cast<float>(conditions_.duplicate_percent / 100)) ? 2 : 1;
         copies > 0; --copies) {
        const double delay_ms = (conditions_.rtt_ms + conditions_.jitter_ms * random_.between(-1, 1)) / 2;
        direction.in_flight.emplace(direction.busy_until + delay_ms / 1000,
                                    std::pair(other_end, Bytes(bytes.begin(), bytes.end())));
    }
}

void ImpairedCarrier::let_out(Seconds until) {
    auto& in_flight = outbound_.in_flight;
    for (auto next = in_flight.begin(); next != in_flight.end() && next->first <= until;
         next = in_flight.erase(next))
        within_->send(next->second.first, next->second.second);
}

void ImpairedCarrier::send(const Endpoint& to, ByteView bytes) {
    take_in(outbound_, to, bytes);
    let_out(now_);
}

std::optional<Datagram> ImpairedCarrier::receive() {
    auto& in_flight = inbound_.in_flight;
    if (in_flight.empty() || in_flight.begin()->first > now_) return {};
    auto [from, bytes] = std::move(in_flight.extract(in_flight.begin()).mapped());
    return Datagram{from, std::move(bytes)};
}

void ImpairedCarrier::advance(Seconds now) {
    now_ = now;
    if (rebinds_at_ && now >= *rebinds_at_) {
        rebinds_at_.reset();
        within_ = open_();
    }
    within_->advance(now);
    while (const std::optional<Datagram> datagram = within_->receive())
        take_in(inbound_, datagram->from, datagram->bytes);
    let_out(now);
}

} // namespace throng
