#include "shared/net/snapshot/datagram.hpp"

#include "shared/math/trig.hpp"
#include "shared/net/snapshot/range_coder.hpp"

namespace throng {
namespace {

/// No update comes near this, even with every model against it.
constexpr std::size_t largest_update_bytes = 100;
constexpr std::int32_t coarse_step = 3;
constexpr std::int32_t farthest = 1 << 28;
constexpr std::int32_t fastest = 1 << 14;
constexpr Tick latest_tick = 1 << 30;
constexpr int status_bits = std::bit_width(unsigned{LastHitCritical}); // the last `EnemyStatus`
constexpr std::size_t trait_count = sizeof(PackedTraits) / sizeof(std::int32_t);
constexpr std::size_t hp_trait = offsetof(EnemyTraits, hp) / sizeof(std::int32_t);
constexpr std::size_t hitter_trait = offsetof(EnemyTraits, last_hitter) / sizeof(std::int32_t);
constexpr std::size_t status_trait = offsetof(EnemyTraits, status) / sizeof(std::int32_t);
using TraitValues = std::array<std::int32_t, trait_count>;

std::int32_t bounded(std::int64_t value, std::int32_t limit) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, -limit, limit));
}

std::int64_t divided(std::int64_t value, std::int64_t divisor) {
    return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

/// Visits the fields of a value beside those of its base.
template <class Value, class Visit>
void for_each_pair(Value& value, Value& base, Visit& visit) {
    if constexpr (HasFields<Value>) {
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
            value[axis] = static_cast<float>(bounded(visit(steps(value), steps(base)), farthest)) /
                          motion_steps_per_pixel;
        }
    } else {
        const std::int32_t coded = visit(static_cast<std::int32_t>(value), static_cast<std::int32_t>(base));
        if constexpr (std::is_enum_v<Value>)
            if (static_cast<std::size_t>(coded) >= count_of<Value>)
                throw ProtocolError("a choice out of range");
        value = static_cast<Value>(coded);
    }
}

struct TraitModels {
    BitModel any, any_rare;
    std::array<BitModel, trait_count> changed;
    std::array<NumberModel, trait_count> change;
    std::array<BitModel, status_bits> flipped;

    /// A datagram is too short to learn much in, so it starts from what usually changes.
    constexpr explicit TraitModels(float chance_of_rare_change) : any_rare(chance_of_rare_change) {
        changed.fill(BitModel(0.2f));
        changed[hp_trait] = changed[status_trait] = BitModel(0.5f);
        changed[hitter_trait] = BitModel(0.25f);
        change.fill({.usual_width = 2});
        change[hp_trait].usual_width = 5;
        flipped.fill(BitModel(0.03f));
        flipped[std::countr_zero(unsigned{Tumbling})] = BitModel(0.7f);
    }
};

/// Starts afresh with each layer, since shots move and change nothing like enemies.
struct LayerModels {
    NumberModel gap{.usual_width = 3};
    std::array<BitModel, 2> alive{BitModel(0.95f), BitModel(0.85f)};
    BitModel ended{0.7f}, continues{0.97f}, coarse;
    std::array<NumberModel, 2> drift_x{{{.usual_width = 2}, {.usual_width = 2}}};
    std::array<NumberModel, 4> drift_y{
        {{.usual_width = 2}, {.usual_width = 2}, {.usual_width = 2}, {.usual_width = 2}}};
    std::array<NumberModel, 2> swerve{{{.usual_width = 3}, {.usual_width = 2}}};
    NumberModel place{.usual_width = 8}, pace{.usual_width = 5}, last_hp{.usual_width = 4}, killer;
    TraitModels traits{0.1f}, birth_traits{0.6f};
    std::optional<PackedTraits> last_born;
};

constexpr LayerModels untaught_models;

/// Describes a datagram once, for both directions.
template <class Coder>
class Codec {
public:
    Coder coder;
    Header header;

    explicit Codec(Coder start) : coder(std::move(start)) {}

    void code_header(Vec2 eye) {
        header.epoch = static_cast<std::uint8_t>(coder.raw(header.epoch, 8));
        header.sequence = number(header.sequence, 12);
        header.base = header.sequence - 1 - number(header.sequence - 1 - header.base, 3);
        header.tick = static_cast<Tick>(number(header.tick, 13));
        const std::uint32_t paused = number(header.tick - header.time, 0);
        if (header.base >= header.sequence || header.tick < 0 || header.tick > latest_tick ||
            paused > static_cast<std::uint32_t>(header.tick))
            throw ProtocolError("a snapshot from an impossible time");
        header.time = header.tick - static_cast<Tick>(paused);
        NumberModel place{.usual_width = 3};
        constexpr int eye_step = 128;
        eye_x_ =
            bounded(code_signed(coder, place, rounded(eye.x / eye_step)), farthest / eye_step) * eye_step;
        eye_y_ =
            bounded(code_signed(coder, place, rounded(eye.y / eye_step)), farthest / eye_step) * eye_step;
    }

    void code_opening(Opening& opening, Records base) {
        InputReport& input = opening.input;
        NumberModel near_now{.usual_width = 2};
        input.newest = code_change(coder, near_now, input.newest, header.tick);
        if (coder.raw(input.tightest != 0, 1)) {
            input.tightest = code_change(coder, near_now, input.tightest, header.tick);
            input.spare_ticks = code_signed(coder, near_now, input.spare_ticks);
        }
        input.step_microseconds =
            static_cast<std::int32_t>(number(input.step_microseconds / 16, 3) % 65536 * 16);
        code_records(opening.records, base);
        opening.events.resize(
            std::min<std::size_t>(number(opening.events.size(), 1), max_events_per_snapshot));
        code_events(opening.events);
    }

    /// Moves on to the update's body; with none to write, to the end. False at the end.
    bool code_body(TrackUpdate* update) {
        while (layer_ < count_of<Layer> && !coder.bit(more_, update && index_of(update->layer) == layer_)) {
            ++layer_;
            next_slot_ = 0;
            models_.reset();
        }
        if (layer_ == count_of<Layer> || !update) return false;
        if (!models_) models_ = untaught_models;
        const std::uint32_t gap = code_unsigned(coder, models_->gap, update->slot - next_slot_);
        if (gap >= max_slots - next_slot_) throw ProtocolError("a body out of range");
        update->layer = static_cast<Layer>(layer_);
        update->slot = next_slot_ + gap;
        next_slot_ = update->slot + 1;
        return true;
    }

    void code_track(TrackUpdate& update, const Track& base) {
        LayerModels& models = *models_;
        Track& track = update.track;
        if (!coder.bit(models.alive[base.alive() ? 1 : 0], track.alive())) return code_departure(track, base);

        track.state = Track::State::Alive;
        track.time = header.time;
        const bool continues = base.alive() && coder.bit(models.continues, track.traits.generation() ==
                                                                               base.traits.generation());
        update.coarse = coder.bit(models.coarse, update.coarse);
        if (continues) {
            code_correction(track, base, update.coarse);
            code_traits(models.traits, track.traits, base.traits);
            return;
        }
        const std::int32_t step = update.coarse ? coarse_step : 1;
        track.x = stepped(models.place, track.x, eye_x_, step, farthest);
        track.y = stepped(models.place, track.y, eye_y_, step, farthest);
        track.vx = stepped(models.pace, track.vx, 0, step, fastest);
        track.vy = stepped(models.pace, track.vy, 0, step, fastest);
        // A new body is most like the last new one, or else like the one that had its slot.
        PackedTraits expected = models.last_born.value_or(base.traits);
        expected.values[0] = (base.traits.generation() + 1) & 255;
        if (layer_ == index_of(Layer::Enemies)) {
            auto enemy = expected.as<EnemyTraits>();
            enemy.hp = enemy.max_hp;
            enemy.last_hitter = neutral_side;
            enemy.status = 0;
            expected = packed(enemy);
        }
        code_traits(models.birth_traits, track.traits, expected);
        models.last_born = track.traits;
    }

private:
    std::uint32_t number(std::size_t value, int usual_width) {
        NumberModel model{.usual_width = usual_width};
        return code_unsigned(coder, model, static_cast<std::uint32_t>(value));
    }

    /// The value to the nearest whole step from what is expected.
    std::int32_t stepped(NumberModel& model, std::int32_t value, std::int64_t expected, std::int32_t step,
                         std::int32_t limit) {
        const std::int64_t steps =
            code_signed(coder, model, bounded(divided(value - expected, step), 2 * limit));
        return bounded(expected + steps * step, limit);
    }

    void code_records(Records& records, Records& base) {
        // The players share models, since the same few fields of each tend to change.
        std::array<BitModel, 64> changed;
        changed.fill(BitModel(0.06f));
        NumberModel change{.usual_width = 6};
        std::size_t field = 0;
        auto code_field = [&](std::int32_t value, std::int32_t known) {
            return coder.bit(changed[field++ % changed.size()], value != known)
                       ? code_change(coder, change, value, known)
                       : known;
        };
        for_each_pair(records.run, base.run, code_field);
        const std::size_t first_player_field = field;
        for (Seat seat = 0; seat < max_players; ++seat) {
            field = first_player_field;
            for_each_pair(records.players[seat], base.players[seat], code_field);
        }
    }

    void code_events(std::vector<Event>& events) {
        if (events.empty()) return;
        NumberModel type, seat{.usual_width = 1}, subject{.usual_width = 3}, place{.usual_width = 7};
        std::array<NumberModel, 3> figures{};
        Event last{.subject = 0, .position = Vec2(eye_x_, eye_y_)};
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
                last.position[axis] = event.position[axis] = static_cast<float>(
                    stepped(place, rounded(event.position[axis]), rounded(last.position[axis]), 2, farthest));
            if (!of_ability) {
                event.value = code_signed(coder, figures[0], event.value);
                continue;
            }
            event.angle = static_cast<float>(coder.raw(rounded(event.angle * (256 / tau)), 8)) * (tau / 256);
            event.size = static_cast<float>(code_unsigned(coder, figures[1], rounded(event.size)) % 8192);
            event.length = static_cast<float>(code_unsigned(coder, figures[2], rounded(event.length)) % 8192);
        }
    }

    void code_departure(Track& track, const Track& base) {
        Track gone{.traits = base.traits};
        if (coder.bit(models_->ended, track.state == Track::State::Ended)) gone.state = Track::State::Ended;
        if (gone.state == Track::State::Ended && layer_ == index_of(Layer::Enemies)) {
            // The last blow, so that it gets its number like any other.
            const auto last = track.traits.as<EnemyTraits>();
            auto known = base.traits.as<EnemyTraits>();
            known.hp =
                -static_cast<std::int32_t>(code_unsigned(coder, models_->last_hp, -last.hp) % farthest);
            const bool critical = (last.status & LastHitCritical) != 0;
            const std::uint32_t killer =
                code_unsigned(coder, models_->killer, last.last_hitter + (critical ? 8 : 0));
            known.last_hitter = static_cast<std::int32_t>(killer % 8);
            known.status = killer >= 8 ? LastHitCritical : 0;
            gone.traits = packed(known);
        }
        track = gone;
    }

    void code_correction(Track& track, const Track& base, bool coarse) {
        LayerModels& models = *models_;
        const std::int32_t step = coarse ? coarse_step : 1;
        const std::int64_t age = std::int64_t{header.time} - base.time;
        const auto expected = [&](std::int32_t place, std::int32_t pace) {
            return place + divided(age * pace * track_speed_unit, ticks_per_second);
        };
        const std::int64_t x = expected(base.x, base.vx);
        const std::int64_t y = expected(base.y, base.vy);
        track.x = stepped(models.drift_x[coarse], track.x, x, step, farthest);
        // A correction is sent when the drift reaches the tolerance, so a small one across means a large one
        // down.
        track.y = stepped(models.drift_y[2 * coarse + (std::abs(track.x - x) >= 2 * step)], track.y, y, step,
                          farthest);
        // Whatever carried it off its track is probably still carrying it.
        const auto likely = [&](std::int32_t pace, std::int64_t drift) {
            return pace +
                   divided(drift * ticks_per_second, track_speed_unit * std::max<std::int64_t>(age, 6));
        };
        track.vx = stepped(models.swerve[coarse], track.vx, bounded(likely(base.vx, track.x - x), fastest),
                           coarse ? 2 : 1, fastest);
        track.vy = stepped(models.swerve[coarse], track.vy, bounded(likely(base.vy, track.y - y), fastest),
                           coarse ? 2 : 1, fastest);
    }

    std::int32_t code_flips(TraitModels& models, std::int32_t flips) {
        std::int32_t coded = 0;
        for (int bit = 0; bit < status_bits; ++bit)
            coded |= coder.bit(models.flipped[bit], flips >> bit & 1) ? 1 << bit : 0;
        return coded;
    }

    void code_traits(TraitModels& models, PackedTraits& traits, const PackedTraits& base) {
        if (!coder.bit(models.any, traits != base)) {
            traits = base;
            return;
        }
        const auto values = std::bit_cast<TraitValues>(traits);
        const auto known = std::bit_cast<TraitValues>(base);
        TraitValues coded = known;
        const auto code_trait = [&](std::size_t i) {
            if (!coder.bit(models.changed[i], values[i] != known[i])) return;
            coded[i] = i == status_trait && layer_ == index_of(Layer::Enemies)
                           ? known[i] ^ code_flips(models, values[i] ^ known[i])
                           : code_change(coder, models.change[i], values[i], known[i]);
        };
        for (const std::size_t i : {hp_trait, hitter_trait, status_trait}) code_trait(i);
        if (coder.bit(models.any_rare, values != coded))
            for (std::size_t i = 0; i < trait_count; ++i)
                if (i != hp_trait && i != hitter_trait && i != status_trait) code_trait(i);
        traits = std::bit_cast<PackedTraits>(coded);
    }

    std::int32_t eye_x_ = 0;
    std::int32_t eye_y_ = 0;
    BitModel more_{0.85f};
    std::size_t layer_ = 0;
    std::uint32_t next_slot_ = 0;
    std::optional<LayerModels> models_;
};

} // namespace

struct DatagramWriter::Parts : Codec<RangeEncoder> {
    Parts() : Codec(RangeEncoder{}) {}
};

DatagramWriter::DatagramWriter(const Header& header, Vec2 eye, Opening* opening, const Records& base_records)
    : parts_(std::make_unique<Parts>()) {
    parts_->header = header;
    parts_->code_header(eye);
    if (parts_->coder.raw(opening != nullptr, 1)) parts_->code_opening(*opening, base_records);
}

DatagramWriter::~DatagramWriter() = default;

std::size_t DatagramWriter::size() const {
    return parts_->coder.size();
}

bool DatagramWriter::has_room() const {
    return size() + largest_update_bytes <= max_unreliable_payload_bytes;
}

void DatagramWriter::add(TrackUpdate& update, const Track& base) {
    parts_->code_body(&update);
    parts_->code_track(update, base);
}

Bytes DatagramWriter::finish() {
    parts_->code_body(nullptr);
    return std::move(parts_->coder).finish();
}

struct DatagramReader::Parts : Codec<RangeDecoder> {
    explicit Parts(ByteView bytes) : Codec(RangeDecoder(bytes)) {}
};

DatagramReader::DatagramReader(ByteView bytes) : parts_(std::make_unique<Parts>(bytes)) {
    parts_->code_header({});
}

DatagramReader::~DatagramReader() = default;

const Header& DatagramReader::header() const {
    return parts_->header;
}

std::optional<Opening> DatagramReader::read_opening(const Records& base_records) {
    std::optional<Opening> opening;
    if (parts_->coder.raw(0, 1)) parts_->code_opening(opening.emplace(), base_records);
    return opening;
}

bool DatagramReader::next_body(TrackUpdate& update) {
    update = {};
    return parts_->code_body(&update);
}

void DatagramReader::read_track(TrackUpdate& update, const Track& base) {
    parts_->code_track(update, base);
}

} // namespace throng
