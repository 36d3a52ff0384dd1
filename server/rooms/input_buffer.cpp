#include "server/rooms/input_buffer.hpp"

#include <utility>

namespace throng {
namespace {

constexpr Tick longest_repeat_ticks = 30;

} // namespace

void InputBuffer::receive(std::span<const InputFrame> frames, Tick last_tick, Tick now) {
    const auto count = static_cast<Tick>(frames.size());
    if (last_tick < count || count == 0) return;
    const Tick first = last_tick - count + 1;
    const Tick horizon = now + static_cast<Tick>(ring_.size());
    for (Tick i = 0; i < count; ++i)
        if (const Tick tick = first + i;
            tick > now && tick <= horizon && ring_[tick % ring_.size()].tick != tick)
            ring_[tick % ring_.size()] = {tick, frames[i]};

    if (last_tick <= report_.newest) return;
    const Tick oldest_new = std::max(first, report_.newest + 1);
    if (const Tick spare = oldest_new - now - 1; report_.tightest == 0 || spare < report_.spare_ticks) {
        report_.tightest = oldest_new;
        report_.spare_ticks = spare;
    }
    report_.newest = std::min(last_tick, horizon);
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
