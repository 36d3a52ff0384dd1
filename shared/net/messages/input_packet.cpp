#include "shared/net/messages/bit_coder.hpp"
#include "shared/net/messages/messages.hpp"

#include <cassert>
#include <limits>
#include <utility>

namespace throng {
namespace {

constexpr int seat_count_bits = 3;
constexpr int button_bits = 1 + quick_time_buttons;
constexpr int view_delay_bits = std::bit_width(unsigned{max_view_delay_ticks});
constexpr int counter_width = 14;

std::uint32_t up_to(std::int64_t most, std::uint32_t value) {
    if (value > most) throw ProtocolError("a number out of range");
    return value;
}

void write_small(BitWriter& out, std::uint32_t value) {
    code_golomb(out, value, 0);
}

std::uint32_t read_small(BitReader& in, std::int64_t most) {
    return up_to(most, code_golomb(in, 0, 0));
}

/// Small steps in either direction become small numbers. It wraps, so every step fits a byte.
std::uint32_t folded_step(std::int8_t from, std::int8_t to) {
    return zigzag(static_cast<std::int8_t>(to - from));
}

std::int8_t after_step(std::int8_t from, std::uint32_t folded) {
    return static_cast<std::int8_t>(from + unzigzag(folded));
}

/// One bit if it is what the server would have repeated.
void write_frame(BitWriter& out, InputFrame frame, InputFrame before) {
    const std::uint32_t x = folded_step(before.move_x, frame.move_x);
    const std::uint32_t y = folded_step(before.move_y, frame.move_y);
    const bool has_more = frame.buttons != 0 || frame.view_delay != before.view_delay;
    if (!out.raw((x | y) != 0 || has_more, 1)) return;
    const int width = static_cast<int>(std::bit_width(x | y | 1));
    out.raw(width - 1, 3);
    out.raw(x, width);
    out.raw(y, width);
    if (!out.raw(has_more, 1)) return;
    out.raw(frame.buttons, button_bits);
    out.raw(std::min<int>(frame.view_delay, max_view_delay_ticks), view_delay_bits);
}

InputFrame read_frame(BitReader& in, InputFrame before) {
    InputFrame frame{before.move_x, before.move_y, 0, before.view_delay};
    if (!in.raw(0, 1)) return frame;
    const int width = static_cast<int>(in.raw(0, 3)) + 1;
    frame.move_x = after_step(before.move_x, in.raw(0, width));
    frame.move_y = after_step(before.move_y, in.raw(0, width));
    if (!in.raw(0, 1)) return frame;
    frame.buttons = static_cast<std::uint8_t>(in.raw(0, button_bits));
    frame.view_delay = static_cast<std::uint8_t>(in.raw(0, view_delay_bits));
    return frame;
}

/// The ranges go backward from the sealed point, near which they lie.
void write_acknowledgement(BitWriter& out, const Acknowledgement& acknowledgement) {
    const auto& [newest, sealed, missing] = acknowledgement;
    assert(newest >= sealed && missing.size() <= max_missing_ranges);
    code_golomb(out, sealed, counter_width);
    write_small(out, newest - sealed);
    write_small(out, static_cast<std::uint32_t>(missing.size()));
    Sequence highest = sealed;
    for (auto range = missing.rbegin(); range != missing.rend(); ++range) {
        assert(range->first > 0 && range->first <= range->last && range->last <= highest);
        write_small(out, highest - range->last);
        write_small(out, range->last - range->first);
        highest = range->first - 1;
    }
}

Acknowledgement read_acknowledgement(BitReader& in) {
    Acknowledgement acknowledgement;
    auto& [newest, sealed, missing] = acknowledgement;
    sealed = code_golomb(in, 0, counter_width);
    newest = sealed + read_small(in, std::numeric_limits<Sequence>::max() - sealed);
    missing.resize(read_small(in, max_missing_ranges));
    Sequence highest = sealed;
    for (auto range = missing.rbegin(); range != missing.rend(); ++range) {
        // Sequences begin at 1.
        range->last = highest - read_small(in, std::int64_t{highest} - 1);
        range->first = range->last - read_small(in, range->last - 1);
        highest = range->first - 1;
    }
    return acknowledgement;
}

} // namespace

template <>
Bytes encode(const InputPacket& packet) {
    assert(packet.last_tick >= 0 && packet.frames.size() <= max_players && packet.pace.made_at_once > 0);
    BitWriter::Buffer buffer;
    BitWriter out(&buffer);
    out.raw(packet.epoch, 8);
    code_golomb(out, packet.last_tick, counter_width);
    out.raw(static_cast<std::uint32_t>(packet.frames.size()), seat_count_bits);
    for (const std::vector<InputFrame>& frames : packet.frames) {
        write_small(out, static_cast<std::uint32_t>(frames.size()));
        for (InputFrame before; const InputFrame frame : frames)
            write_frame(out, frame, std::exchange(before, frame));
    }
    write_small(out, packet.pace.made_at_once - 1);
    write_small(out, packet.pace.held_back);
    write_acknowledgement(out, packet.acknowledgement);
    return out.finish();
}

template <>
InputPacket decode(ByteView bytes) {
    BitReader in(bytes);
    InputPacket packet;
    packet.epoch = static_cast<std::uint8_t>(in.raw(0, 8));
    packet.last_tick =
        static_cast<Tick>(up_to(std::numeric_limits<Tick>::max(), code_golomb(in, 0, counter_width)));
    packet.frames.resize(up_to(max_players, in.raw(0, seat_count_bits)));
    for (std::vector<InputFrame>& frames : packet.frames) {
        frames.resize(read_small(in, max_frames_per_packet));
        for (InputFrame before; InputFrame & frame : frames) before = frame = read_frame(in, before);
    }
    packet.pace.made_at_once = static_cast<std::uint8_t>(1 + read_small(in, max_frames_per_packet - 1));
    packet.pace.held_back = static_cast<std::uint8_t>(read_small(in, max_frames_per_packet));
    packet.acknowledgement = read_acknowledgement(in);
    if (!in.is_at_end()) throw ProtocolError("bytes after a message");
    return packet;
}

} // namespace throng
