#include "server/rooms/input_buffer.hpp"
#include "tests/fuzz/target.hpp"

// The input packet alone, which a room in between would slow a thousandfold.
namespace throng::fuzz {
namespace {

void read_inputs(ByteView input) {
    InputPacket packet;
    try {
        packet = decode<InputPacket>(input);
    } catch (const ProtocolError&) {
        return;
    }
    const auto& [newest, sealed, missing] = packet.acknowledgement;
    expect(packet.frames.size() <= max_players && missing.size() <= max_missing_ranges, "lists are bounded");
    Sequence below = 0;
    for (const SequenceRange& range : missing) {
        expect(range.first > below && range.last >= range.first, "missing ranges rise");
        below = range.last;
    }
    expect(below <= sealed && sealed <= newest, "only what is sealed is missing");

    const Bytes tidy = encode(packet);
    const InputPacket again = decode<InputPacket>(tidy);
    expect(again.frames == packet.frames && encode(again) == tidy, "a packet survives the wire");
    InputBuffer buffer;
    for (const std::vector<InputFrame>& frames : packet.frames) {
        expect(frames.size() <= max_frames_per_packet, "frames are bounded");
        buffer.receive(frames, packet.last_tick, 100, packet.pace);
        expect(buffer.take(101).view_delay <= max_view_delay_ticks, "a view delay is within its limit");
    }
}

std::vector<Bytes> input_seeds() {
    return {encode(InputPacket{}),
            encode(InputPacket{1,
                               103,
                               {{{127, 0, 1, 3}, {127, 0, 0, 3}, {120, -9, 0, 4}}, {{}}},
                               {70'002, 70'000, {{5, 9}, {69'990, 69'990}}}})};
}

} // namespace

const Target inputs{"inputs", read_inputs, input_seeds};

} // namespace throng::fuzz
