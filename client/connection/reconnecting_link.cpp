#include "client/connection/reconnecting_link.hpp"
#include "client/connection/wording.hpp"

#include <utility>

namespace throng {
namespace {

constexpr Seconds seconds_between_tries = 1;
/// A try gets this long, and time for this many round trips besides.
constexpr Seconds handshake_patience = 4;
constexpr double handshake_round_trips = 8;
/// A longer gap between two polls is this program's own stall, and no sign that the link is dead.
constexpr Seconds longest_poll_gap = 0.25;

} // namespace

ReconnectingLink::ReconnectingLink(SessionOptions options, routing::Destination destination,
                                   const Identity& identity, Seconds now)
    : options_(std::move(options)), destination_(std::move(destination)), identity_(&identity),
      link_(std::in_place, options_, destination_, identity, now), polled_at_(now), dialled_at_(now) {}

void ReconnectingLink::poll(Seconds now, const ServerLink::Handlers& handlers) {
    silence_ += std::min(now - std::exchange(polled_at_, now), longest_poll_gap);
    if (gives_up_at_) try_again(now);
    if (!link_) return;
    try {
        link_->poll(now, {handlers.secured, [&](Channel channel, ByteView bytes) {
                              silence_ = 0;
                              handlers.received(channel, bytes);
                          }});
    } catch (const LinkClosed& closed) {
        const bool may_pass = closed.reason == DisconnectReason::Lost ||
                              closed.reason == DisconnectReason::TooSlow ||
                              closed.reason == DisconnectReason::Busy ||
                              (closed.reason == DisconnectReason::ShuttingDown && waits_for_restart);
        if (!established_ || !may_pass || options_.reconnect_seconds <= 0) throw;
        if (!gives_up_at_) cause_ = closed.reason;
        redial(now);
    }
}

void ReconnectingLink::try_again(Seconds now) {
    if (now >= *gives_up_at_) throw LinkClosed(cause_, explain(cause_));
    const Seconds patience = link_
                                 ? handshake_patience + handshake_round_trips * earlier_.round_trip_ms / 1000
                                 : seconds_between_tries;
    if ((link_ && link_->is_secured()) || now - dialled_at_ < patience) return;
    hang_up();
    dialled_at_ = now;
    try {
        link_.emplace(options_, destination_, *identity_, now);
    } catch (const std::runtime_error&) {
        link_.reset(); // there may be no socket to be had while the network is down
    }
}

void ReconnectingLink::established() {
    established_ = true;
    gives_up_at_.reset();
    cause_ = DisconnectReason::Lost;
}

void ReconnectingLink::hang_up() {
    measure(earlier_);
    if (link_) destination_ = link_->destination();
    link_.reset();
}

void ReconnectingLink::redial(Seconds now) {
    hang_up();
    if (!gives_up_at_) gives_up_at_ = now + options_.reconnect_seconds;
}

std::optional<Seconds> ReconnectingLink::seconds_left() const {
    return gives_up_at_ ? std::optional(std::max(0.0, *gives_up_at_ - polled_at_)) : std::nullopt;
}

void ReconnectingLink::expect_snapshots(bool expects) {
    if (link_) link_->expect_snapshots(expects);
}

void ReconnectingLink::send(Channel channel, ByteView plain) {
    if (link_) link_->send(channel, plain);
}

void ReconnectingLink::flush(Seconds now) {
    if (link_) link_->flush(now);
}

void ReconnectingLink::measure(SessionStats& stats) {
    if (!link_) return;
    SessionStats own;
    link_->measure(own);
    if (link_->is_secured()) {
        stats.round_trip_ms = own.round_trip_ms;
        stats.route = own.route;
    }
    stats.bytes_in = earlier_.bytes_in + own.bytes_in;
    stats.bytes_out = earlier_.bytes_out + own.bytes_out;
    stats.largest_datagram = std::max(earlier_.largest_datagram, own.largest_datagram);
}

} // namespace throng
