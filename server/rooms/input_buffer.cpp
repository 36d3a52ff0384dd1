#include "server/rooms/input_buffer.hpp"

#include <utility>

namespace throng {
namespace {

constexpr Tick longest_repeat_ticks = 30;

} // namespace

/// The client sets its clock by this one. Frames that it held back because they could wait must not put that
/// clock further ahead, so a packet counts as if the client had sent one whenever it made frames.
Tick InputBuffer::tick_to_time(std::span<const InputFrame> unheard, Tick last_tick, Pace pace) const {
    const auto count = static_cast<Tick>(unheard.size());
    const bool follows_loss = count > pace.made_at_once + pace.held_back;
    const Tick usual = std::max(count - (follows_loss ? 2 : 1) * pace.made_at_once, 0);
    Tick urgent = 0;
    while (urgent < usual && !is_urgent(unheard[urgent], urgent > 0 ? unheard[urgent - 1] : newest_))
        ++urgent;
    // An urgent frame that was later still does count, but the clock's own margin covers a tick of that.
    return last_tick - count + 1 + (urgent < usual - 1 ? urgent + 1 : urgent);
}

void InputBuffer::receive(std::span<const InputFrame> frames, Tick last_tick, Tick now, Pace pace) {
    const auto count = static_cast<Tick>(frames.size());
    if (last_tick < count || count == 0) return;
    const Tick first = last_tick - count + 1;
    const Tick horizon = now + static_cast<Tick>(ring_.size());
    for (Tick i = 0; i < count; ++i) {
        const Tick tick = first + i;
        if (Entry& entry = ring_[tick % ring_.size()]; tick > now && tick <= horizon && entry.tick != tick)
            entry = {tick, frames[i]};
        // Too late to be played, but a better one to repeat.
        if (tick <= now && tick > last_real_tick_) {
            last_real_tick_ = tick;
            last_ = frames[i];
        }
    }
    if (last_tick <= report_.newest) return;

    const Tick timed =
        tick_to_time(frames.last(std::min(count, last_tick - report_.newest)), last_tick, pace);
    if (const Tick spare = timed - now - 1; report_.tightest == 0 || spare < report_.spare_ticks) {
        report_.tightest = timed;
        report_.spare_ticks = spare;
    }
    report_.newest = std::min(last_tick, horizon);
    newest_ = frames.back();
}

InputFrame InputBuffer::take(Tick tick) {
    if (const Entry& entry = ring_[tick % ring_.size()]; entry.tick == tick) {
        last_real_tick_ = tick;
        return last_ = entry.frame;
    }
    last_.buttons = 0;
    if (tick - last_real_tick_ > longest_repeat_ticks) last_.move_x = last_.move_y = 0;
    return last_;
}

InputReport InputBuffer::take_report() {
    return std::exchange(report_, {.newest = report_.newest});
}

} // namespace throng
