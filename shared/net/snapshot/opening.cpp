#include "shared/net/snapshot/opening.hpp"

#include "shared/math/trig.hpp"
#include "shared/net/messages/bit_coder.hpp"

namespace throng {
namespace {

constexpr std::int32_t farthest = 1 << 28;
constexpr float event_step_px = 2;
constexpr int seat_bits = std::bit_width(unsigned{std::max(hostile_side, neutral_side)});
constexpr int event_type_bits = std::bit_width(index_of(EventType::Hurt) - 1);

std::int32_t bounded(std::int32_t value) {
    return std::clamp(value, -farthest, farthest);
}

/// The fields of a run's or a player's record, as whole numbers.
struct Numbers {
    std::array<std::uint32_t, 56> values;
    std::uint32_t count = 0;
};

/// With `stores`, it sets the fields from the numbers.
template <bool stores, class Value>
[[gnu::always_inline]] inline void convert(Value& value, Numbers& numbers) {
    if constexpr (HasFields<Value>) {
        value.fields([&](const char*, auto&... members) { (convert<stores>(members, numbers), ...); });
    } else if constexpr (requires { value.size(); }) {
        for (auto& element : value) convert<stores>(element, numbers);
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        for (int axis = 0; axis < 2; ++axis) {
            std::int32_t steps = rounded(value[axis] * motion_steps_per_pixel);
            convert<stores>(steps, numbers);
            if (stores) value[axis] = static_cast<float>(bounded(steps)) / motion_steps_per_pixel;
        }
    } else if constexpr (stores) {
        const std::uint32_t number = numbers.values[numbers.count++];
        if constexpr (std::is_enum_v<Value>)
            if (number >= count_of<Value>) throw ProtocolError("a choice out of range");
        value = static_cast<Value>(number);
    } else {
        numbers.values.at(numbers.count++) = static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
    }
}

template <class Record>
[[gnu::flatten]] Numbers numbers_of(Record record) {
    Numbers numbers;
    convert<false>(record, numbers);
    return numbers;
}

/// A player's position and heading follow five flags.
constexpr int position_field = 5, heading_field = position_field + 2;

int usual_change_width(int field) {
    return field == position_field || field == position_field + 1 ? 9
           : field == heading_field || field == heading_field + 1 ? 5
                                                                  : 3;
}

/// Describes an opening once, for both directions.
template <class Coder>
class OpeningCodec {
public:
    Coder coder;

    explicit OpeningCodec(Coder start) : coder(start) {}

    void code(Opening& opening, const OpeningContext& context) {
        InputReport& input = opening.input;
        input.newest = change(input.newest, context.tick, 3);
        if (coder.raw(input.tightest != 0, 1)) {
            input.tightest = change(input.tightest, context.tick, 3);
            input.spare_ticks = change(input.spare_ticks, 0, 2);
        }
        input.step_microseconds =
            static_cast<std::int32_t>(code_golomb(coder, input.step_microseconds / 16, 3) % 65536 * 16);

        code_record(opening.records.run, context.base.run, 0);
        std::uint64_t usual = 0xfU << position_field;
        for (Seat seat = 0; seat < max_players; ++seat)
            usual = code_record(opening.records.players[seat], context.base.players[seat], usual) &
                    0xfU << position_field;

        opening.events.resize(
            std::min<std::size_t>(code_golomb(coder, static_cast<std::uint32_t>(opening.events.size()), 1),
                                  max_events_per_snapshot));
        Event last{.subject = 0, .position = context.origin};
        for (Event& event : opening.events) code_event(event, last);
    }

private:
    /// It wraps instead of overflowing.
    std::int32_t change(std::uint32_t value, std::uint32_t known, int width) {
        return static_cast<std::int32_t>(
            known + unzigzag(code_golomb(coder, zigzag(static_cast<std::int32_t>(value - known)), width)));
    }

    /// A set of fields is told as the gaps between its members.
    std::uint64_t code_set(std::uint64_t fields, std::uint32_t count) {
        std::uint64_t coded = 0;
        for (std::uint32_t next = 0; coder.raw(fields != 0, 1); fields &= fields - 1) {
            const std::uint32_t gap = code_rice(coder, std::countr_zero(fields) - next, 2);
            if (gap >= count - next) throw ProtocolError("a field out of range");
            coded |= std::uint64_t{1} << (next + gap);
            next += gap + 1;
        }
        return coded;
    }

    /// Returns the fields that differ from the base's, which are cheapest to tell when they are the usual
    /// ones.
    template <class Record>
    std::uint64_t code_record(Record& record, const Record& base, std::uint64_t usual) {
        const Numbers known = numbers_of(base);
        Numbers numbers = Coder::writing ? numbers_of(record) : known;
        std::uint64_t changed = 0;
        for (std::uint32_t field = 0; field < known.count; ++field)
            changed |= std::uint64_t{numbers.values[field] != known.values[field]} << field;
        changed = usual ^ code_set(changed ^ usual, known.count);
        for (std::uint64_t left = changed; left != 0; left &= left - 1) {
            const int field = std::countr_zero(left);
            numbers.values[field] =
                change(numbers.values[field], known.values[field],
                       std::is_same_v<Record, PlayerView> ? usual_change_width(field) : 3);
        }
        numbers.count = 0;
        if constexpr (!Coder::writing) convert<true>(record, numbers);
        return changed;
    }

    std::uint32_t repeated(std::uint32_t value, std::uint32_t last, int width) {
        return coder.raw(value != last, 1) ? code_golomb(coder, value, width) : last;
    }

    /// Events come in runs of one attack.
    void code_event(Event& event, Event& last) {
        if (coder.raw(event.type != last.type || event.seat != last.seat, 1)) {
            const std::uint32_t type = coder.raw(index_of(event.type), event_type_bits);
            if (type >= index_of(EventType::Hurt)) throw ProtocolError("an event out of range");
            last.type = static_cast<EventType>(type);
            last.seat = static_cast<Seat>(coder.raw(event.seat, seat_bits));
        }
        event.type = last.type;
        event.seat = last.seat;
        const bool of_ability = is_of_ability(event.type);
        if (of_ability || event.type == EventType::Collected)
            last.subject = event.subject =
                static_cast<DefIndex>(repeated(event.subject, last.subject, of_ability ? 6 : 1));
        for (int axis = 0; axis < 2; ++axis)
            last.position[axis] = event.position[axis] =
                event_step_px *
                static_cast<float>(bounded(change(rounded(event.position[axis] / event_step_px),
                                                  rounded(last.position[axis] / event_step_px), 7)));
        if (!of_ability) {
            event.value = change(event.value, 0, 3);
            return;
        }
        event.angle = static_cast<float>(coder.raw(rounded(event.angle * (256 / tau)), 8)) * (tau / 256);
        for (const auto figure : {&Event::size, &Event::length})
            last.*figure =
                event.*figure =
                    static_cast<float>(repeated(rounded(event.*figure), rounded(last.*figure), 6) % 8192);
    }
};

} // namespace

Bytes write_opening(Opening opening, const OpeningContext& context) {
    BitWriter::Buffer buffer;
    OpeningCodec codec{BitWriter(&buffer)};
    codec.code(opening, context);
    return codec.coder.finish();
}

Opening read_opening(ByteView bytes, const OpeningContext& context) {
    Opening opening;
    OpeningCodec(BitReader(bytes)).code(opening, context);
    return opening;
}

} // namespace throng
