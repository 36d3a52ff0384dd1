#include "shared/net/messages/bits.hpp"
#include "shared/net/messages/messages.hpp"

#include <cassert>
#include <limits>
#include <utility>

namespace throng {
namespace {

constexpr int seat_count_bits = 3;
constexpr int button_bits = 1 + quick_time_buttons;
constexpr int view_delay_bits = std::bit_width(unsigned{max_view_delay_ticks});

/// Small steps in either direction become small numbers. It wraps, so every step fits a byte.
std::uint32_t folded_step(std::int8_t from, std::int8_t to) {
    const auto step = static_cast<std::int8_t>(to - from);
    return step < 0 ? -2 * step - 1 : 2 * step;
}

std::int8_t after_step(std::int8_t from, std::uint32_t folded) {
    return static_cast<std::int8_t>(from + static_cast<int>(folded % 2 != 0 ? ~(folded / 2) : folded / 2));
}

/// One bit if it is what the server would have repeated.
void write_frame(BitWriter& out, InputFrame frame, InputFrame before) {
    const std::uint32_t x = folded_step(before.move_x, frame.move_x);
    const std::uint32_t y = folded_step(before.move_y, frame.move_y);
    const bool has_more = frame.buttons != 0 || frame.view_delay != before.view_delay;
    if (!out.flag((x | y) != 0 || has_more)) return;
    const int width = static_cast<int>(std::bit_width(x | y | 1));
    out.bits(width - 1, 3);
    out.bits(x, width);
    out.bits(y, width);
    if (!out.flag(has_more)) return;
    out.bits(frame.buttons, button_bits);
    out.bits(std::min<int>(frame.view_delay, max_view_delay_ticks), view_delay_bits);
}

InputFrame read_frame(BitReader& in, InputFrame before) {
    InputFrame frame{before.move_x, before.move_y, 0, before.view_delay};
    if (!in.flag()) return frame;
    const int width = static_cast<int>(in.bits(3)) + 1;
    frame.move_x = after_step(before.move_x, in.bits(width));
    frame.move_y = after_step(before.move_y, in.bits(width));
    if (!in.flag()) return frame;
    frame.buttons = static_cast<std::uint8_t>(in.bits(button_bits));
    frame.view_delay = static_cast<std::uint8_t>(in.bits(view_delay_bits));
    return frame;
}

/// The ranges go backward from the sealed point, near which they lie.
void write_acknowledgement(BitWriter& out, const Acknowledgement& acknowledgement) {
    const auto& [newest, sealed, missing] = acknowledgement;
    assert(newest >= sealed && missing.size() <= max_missing_ranges);
    out.long_number(sealed);
    out.short_number(newest - sealed);
    out.short_number(static_cast<std::uint32_t>(missing.size()));
    Sequence highest = sealed;
    for (auto range = missing.rbegin(); range != missing.rend(); ++range) {
        assert(range->first > 0 && range->first <= range->last && range->last <= highest);
        out.short_number(highest - range->last);
        out.short_number(range->last - range->first);
        highest = range->first - 1;
    }
}

Acknowledgement read_acknowledgement(BitReader& in) {
    Acknowledgement acknowledgement;
    auto& [newest, sealed, missing] = acknowledgement;
    sealed = in.long_number();
    newest = sealed + in.short_number(std::numeric_limits<Sequence>::max() - sealed);
    missing.resize(in.short_number(max_missing_ranges));
    Sequence highest = sealed;
    for (auto range = missing.rbegin(); range != missing.rend(); ++range) {
        // Sequences begin at 1.
        range->last = highest - in.short_number(std::int64_t{highest} - 1);
        range->first = range->last - in.short_number(range->last - 1);
        highest = range->first - 1;
    }
    return acknowledgement;
}

} // namespace

template <>
Bytes encode(const InputPacket& packet) {
    assert(packet.last_tick >= 0 && packet.frames.size() <= max_players && packet.pace.made_at_once > 0);
    BitWriter out;
    out.bits(packet.epoch, 8);
    out.long_number(packet.last_tick);
    out.bits(static_cast<std::uint32_t>(packet.frames.size()), seat_count_bits);
    for (const std::vector<InputFrame>& frames : packet.frames) {
        out.short_number(static_cast<std::uint32_t>(frames.size()));
        for (InputFrame before; const InputFrame frame : frames)
            write_frame(out, frame, std::exchange(before, frame));
    }
    out.short_number(packet.pace.made_at_once - 1);
    out.short_number(packet.pace.held_back);
    write_acknowledgement(out, packet.acknowledgement);
    return std::move(out).finish();
}

template <>
InputPacket decode(ByteView bytes) {
    BitReader in(bytes);
    InputPacket packet;
    packet.epoch = static_cast<std::uint8_t>(in.bits(8));
    packet.last_tick =
        static_cast<Tick>(BitReader::up_to(std::numeric_limits<Tick>::max(), in.long_number()));
    packet.frames.resize(BitReader::up_to(max_players, in.bits(seat_count_bits)));
    for (std::vector<InputFrame>& frames : packet.frames) {
        frames.resize(in.short_number(max_frames_per_packet));
        for (InputFrame before; InputFrame & frame : frames) before = frame = read_frame(in, before);
    }
    packet.pace.made_at_once = static_cast<std::uint8_t>(1 + in.short_number(max_frames_per_packet - 1));
    packet.pace.held_back = static_cast<std::uint8_t>(in.short_number(max_frames_per_packet));
    packet.acknowledgement = read_acknowledgement(in);
    in.finish();
    return packet;
}

} // namespace throng
