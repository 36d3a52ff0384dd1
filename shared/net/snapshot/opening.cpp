#include "shared/net/snapshot/opening.hpp"

#include "shared/math/trig.hpp"
#include "shared/net/snapshot/range_coder.hpp"

namespace throng {
namespace {

constexpr std::int32_t farthest = 1 << 28;
constexpr float event_step_px = 2;

std::int32_t bounded(std::int32_t value) {
    return std::clamp(value, -farthest, farthest);
}

/// Visits the fields of a value beside those of its base.
template <class Value, class Visit>
void for_each_pair(Value& value, Value& base, Visit& visit) {
    if constexpr (HasFields<Value>) {
        // These seldom change, so one flag stands for all their fields.
        if constexpr (std::is_same_v<Value, Mobility> || std::is_same_v<Value, Votes> ||
                      std::is_same_v<Value, QuickTime>)
            if (!visit.differs(value != base)) {
                value = base;
                return;
            }
        value.fields([&](const char*, auto&... members) {
            base.fields([&](const char*, auto&... base_members) {
                (for_each_pair(members, base_members, visit), ...);
            });
        });
    } else if constexpr (requires { value.size(); }) {
        for (std::size_t i = 0; i < value.size(); ++i) for_each_pair(value[i], base[i], visit);
    } else if constexpr (std::is_same_v<Value, Vec2>) {
        for (int axis = 0; axis < 2; ++axis) {
            const auto steps = [&](Vec2 position) {
                return rounded(position[axis] * motion_steps_per_pixel);
            };
            value[axis] =
                static_cast<float>(bounded(visit(steps(value), steps(base)))) / motion_steps_per_pixel;
        }
    } else {
        const std::int32_t coded = visit(static_cast<std::int32_t>(value), static_cast<std::int32_t>(base));
        if constexpr (std::is_enum_v<Value>)
            if (static_cast<std::size_t>(coded) >= count_of<Value>)
                throw ProtocolError("a choice out of range");
        value = static_cast<Value>(coded);
    }
}

/// Describes an opening once, for both directions.
template <class Coder>
class OpeningCodec {
public:
    Coder coder;

    explicit OpeningCodec(Coder start) : coder(std::move(start)) {}

    void code(Opening& opening, const OpeningContext& context) {
        InputReport& input = opening.input;
        NumberModel near_now{.usual_width = 2};
        input.newest = code_change(coder, near_now, input.newest, context.tick);
        if (coder.raw(input.tightest != 0, 1)) {
            input.tightest = code_change(coder, near_now, input.tightest, context.tick);
            input.spare_ticks = code_signed(coder, near_now, input.spare_ticks);
        }
        input.step_microseconds =
            static_cast<std::int32_t>(number(input.step_microseconds / 16, 3) % 65536 * 16);
        code_records(opening.records, context.base);
        opening.events.resize(
            std::min<std::size_t>(number(opening.events.size(), 1), max_events_per_snapshot));
        code_events(opening.events, context.origin);
    }

private:
    std::uint32_t number(std::size_t value, int usual_width) {
        NumberModel model{.usual_width = usual_width};
        return code_unsigned(coder, model, static_cast<std::uint32_t>(value));
    }

    /// The players share models, since the same few fields of each tend to change.
    struct FieldCodec {
        Coder& coder;
        std::array<BitModel, 64> changed{};
        BitModel part_changed{0.03f};
        NumberModel change{.usual_width = 3}, movement{.usual_width = 9}, turn{.usual_width = 6};
        std::size_t field = 0;
        std::size_t position_field = changed.size();

        bool differs(bool value) { return coder.bit(part_changed, value); }

        std::int32_t operator()(std::int32_t value, std::int32_t known) {
            const std::size_t past_position = field - position_field;
            if (!coder.bit(changed[field++ % changed.size()], value != known)) return known;
            return code_change(coder,
                               past_position < 2   ? movement
                               : past_position < 4 ? turn
                                                   : change,
                               value, known);
        }
    };

    void code_records(Records& records, Records base) {
        FieldCodec fields{coder};
        fields.changed.fill(BitModel(0.06f));
        for_each_pair(records.run, base.run, fields);
        const std::size_t first_player_field = fields.field;
        // A player's position and heading follow five flags.
        fields.position_field = first_player_field + 5;
        std::fill_n(&fields.changed[fields.position_field], 4, BitModel(0.8f));
        for (Seat seat = 0; seat < max_players; ++seat) {
            fields.field = first_player_field;
            for_each_pair(records.players[seat], base.players[seat], fields);
        }
    }

    void code_events(std::vector<Event>& events, Vec2 origin) {
        if (events.empty()) return;
        NumberModel type, seat{.usual_width = 1}, subject{.usual_width = 3}, place{.usual_width = 7};
        std::array<NumberModel, 3> figures{};
        Event last{.subject = 0, .position = origin};
        for (Event& event : events) {
            const std::uint32_t kind = code_unsigned(coder, type, index_of(event.type));
            if (kind >= index_of(EventType::Hurt)) throw ProtocolError("an event out of range");
            event.type = static_cast<EventType>(kind);
            event.seat = static_cast<Seat>(code_unsigned(coder, seat, event.seat));
            const bool of_ability = event.type <= EventType::Link;
            if (of_ability || event.type == EventType::Collected)
                last.subject = event.subject =
                    static_cast<DefIndex>(code_change(coder, subject, event.subject, last.subject));
            for (int axis = 0; axis < 2; ++axis)
                last.position[axis] = event.position[axis] =
                    event_step_px * static_cast<float>(bounded(code_change(
                                        coder, place, rounded(event.position[axis] / event_step_px),
                                        rounded(last.position[axis] / event_step_px))));
            if (!of_ability) {
                event.value = code_signed(coder, figures[0], event.value);
                continue;
            }
            event.angle = static_cast<float>(coder.raw(rounded(event.angle * (256 / tau)), 8)) * (tau / 256);
            event.size = static_cast<float>(code_unsigned(coder, figures[1], rounded(event.size)) % 8192);
            event.length = static_cast<float>(code_unsigned(coder, figures[2], rounded(event.length)) % 8192);
        }
    }
};

} // namespace

Bytes write_opening(Opening& opening, const OpeningContext& context) {
    OpeningCodec codec{RangeEncoder{}};
    codec.code(opening, context);
    return std::move(codec.coder).finish();
}

Opening read_opening(ByteView bytes, const OpeningContext& context) {
    Opening opening;
    OpeningCodec(RangeDecoder(bytes)).code(opening, context);
    return opening;
}

} // namespace throng
