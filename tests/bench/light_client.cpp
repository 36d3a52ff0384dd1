#include "tests/bench/light_client.hpp"

#include "shared/content/load.hpp"
#include "shared/math/trig.hpp"

namespace throng {
namespace {

/// What a real client has unacknowledged on a link with a 100 ms round trip.
constexpr Tick frames_in_flight = 9;
/// A real client's clock does not follow each snapshot's jitter either.
constexpr Tick clock_leeway_ticks = 3;
constexpr Seconds seconds_in_shop = 2;

} // namespace

LightClient::LightClient(const Identity& identity, std::uint16_t port, int number, std::string watched)
    : identity_(identity), link_({.server = {"127.0.0.1", port}}, identity_, steady_now()), number_(number),
      watched_(std::move(watched)) {}

void LightClient::hear(const ServerMessage& message) {
    if (!watched_.empty()) {
        if (const auto* part = std::get_if<LogBytes>(&message)) log_bytes_ += part->bytes.size();
        return;
    }
    if (const auto* welcome = std::get_if<Welcome>(&message)) seat_ = welcome->seats.at(0);
    if (const auto* start = std::get_if<RunStart>(&message)) sender_ = {start->epoch, 1};
    if (const auto* update = std::get_if<KitUpdate>(&message);
        update && update->seat == seat_ && !update->kit.hand.cards.empty())
        send(SeatCommand{seat_, {Action::PickCard, 0, update->kit.hand.serial}});
}

void LightClient::hear_snapshot(ByteView datagram, Seconds now) {
    const Header header = DatagramReader(datagram).header();
    if (!arrivals_.wants(header.sequence)) return;
    arrivals_.note(header, now);
    if (header.tick <= snapshot_tick_) return;
    snapshot_tick_ = header.tick;
    snapshot_at_ = now;
    ++snapshots_;
}

/// Each seat walks a wide circle of its own, so the horde keeps turning after it.
void LightClient::send_input(Seconds now) {
    const Tick due =
        snapshot_tick_ + static_cast<Tick>((now - snapshot_at_) * ticks_per_second) + frames_in_flight;
    if (input_tick_ < due + clock_leeway_ticks) {
        input_tick_ = input_tick_ < due - clock_leeway_ticks ? due : input_tick_ + 1;
        const auto lap = static_cast<float>((input_tick_ + 97 * number_) % (600 + 60 * seat_)) /
                         static_cast<float>(600 + 60 * seat_);
        InputFrame frame = frame_of({unit_at(tau * lap)});
        frame.view_delay = frames_in_flight;
        sender_.add(0, input_tick_, frame);
    }
    if (const auto packet = sender_.take(now, input_tick_ - frames_in_flight, arrivals_))
        link_.send(Channel::Unreliable, encode(*packet));
}

void LightClient::frame(Seconds now) {
    if (is_stalled) return;
    link_.poll(now, {[&] {
                         send(Login{.name = "Light " + std::to_string(number_),
                                    .room = watched_,
                                    .content_fingerprint = built_in_content()->fingerprint,
                                    .seats = watched_.empty(),
                                    .records = true});
                     },
                     [&](Channel channel, ByteView bytes) {
                         channel == Channel::Reliable ? hear(decode<ServerMessage>(bytes))
                                                      : hear_snapshot(bytes, now);
                     }});
    if (snapshots_ > 0) send_input(now);
    if (snapshots_ > 0 && now >= next_ready_) {
        next_ready_ = now + seconds_in_shop;
        send(SeatCommand{seat_, {Action::Ready, 1}});
    }
    link_.flush(now);
}

} // namespace throng
