#include "shared/net/snapshot/datagram.hpp"

#include "shared/content/enemies.hpp"

namespace throng {
namespace {

constexpr Tick latest_tick = 1 << 30;
constexpr float origin_step = Flow::spacing;
constexpr std::int32_t farthest_node = 1 << 20;
constexpr int status_bits = std::bit_width(unsigned{Turned}); // the last `EnemyStatus` that is sent

// With every code against them.
constexpr std::size_t longest_section_start_bytes = 8;
constexpr std::size_t longest_entry_bytes = 50, longest_traits_bytes = 90;
constexpr std::size_t longest_flow_bytes_per_node = 3;
static_assert(longest_flow_bytes_per_node * Flow::most_columns * Flow::most_rows + 100 <
              max_unreliable_payload_bytes);

/// A correction is sent when the drift reaches the tolerance, which is about two steps. So drifts are
/// numbered from that ring outward and inward.
class DriftRanks {
public:
    static constexpr int reach = 7, side = 2 * reach + 1;
    static constexpr std::uint32_t beyond = side * side;

    constexpr DriftRanks() {
        for (std::size_t cell = 0; cell < beyond; ++cell) cells_[cell] = static_cast<std::uint8_t>(cell);
        std::ranges::sort(cells_, {}, [](int cell) {
            const int x = cell % side - reach, y = cell / side - reach, squared = x * x + y * y;
            return std::pair(squared < 4 ? 14 - 2 * squared : squared, cell);
        });
        for (std::size_t rank = 0; rank < beyond; ++rank)
            ranks_[cells_[rank]] = static_cast<std::uint8_t>(rank);
    }

    std::uint32_t rank_of(const Steps& steps) const {
        const std::uint32_t x = static_cast<std::uint32_t>(steps.x) + reach;
        const std::uint32_t y = static_cast<std::uint32_t>(steps.y) + reach;
        return x < side && y < side ? ranks_[y * side + x] : beyond;
    }

    void place(std::uint32_t rank, Steps& steps) const {
        steps.x = cells_[rank] % side - reach;
        steps.y = cells_[rank] / side - reach;
    }

private:
    std::array<std::uint8_t, beyond> cells_{}, ranks_{};
};

constexpr DriftRanks drift_ranks;

/// The last few different values, the latest first.
template <class Value>
struct Recent {
    static constexpr std::uint32_t most = 10;
    std::array<Value, most> values{};
    std::uint32_t count = 1;

    /// `count` if none matches.
    template <class Matches>
    std::uint32_t find(Matches matches) const {
        return static_cast<std::uint32_t>(std::find_if(values.begin(), values.begin() + count, matches) -
                                          values.begin());
    }

    /// In place of the one at `index`, or as a new one from `count` on.
    void bring_forward(std::uint32_t index, Value value) {
        if (index >= count) index = (count = std::min(count + 1, most)) - 1;
        std::move_backward(values.begin(), values.begin() + index, values.begin() + index + 1);
        values[0] = value;
    }
};

/// What the numbers of a section are like, until it has shown its own.
struct Codes {
    AdaptiveRice x, y, speed;
};

Codes usual_codes(const Section& section) {
    const GradeSteps& size = grade_steps[index_of(section.grade)];
    const bool tumbles = size.gait == Gait::Tumbling;
    const auto code = [](float mean) { return AdaptiveRice(static_cast<std::uint32_t>(mean)); };
    if (section.topic == Topic::Correction)
        return {code(section.grade == Grade::Exact ? 20 : 12), code(20),
                code(section.grade == Grade::Exact ? 100
                     : tumbles                     ? 6
                                                   : 3)};
    const float width = size.is_far ? 1200 : 300;
    return {code(width / size.pixels), code(0.7f * width / size.pixels),
            code((tumbles ? 300 : 90) / std::max(size.pixels_per_second, 1.f))};
}

/// Describes a datagram once, for both directions.
template <class Coder>
class DatagramCodec {
public:
    Coder coder;
    Header header;
    Section section;
    std::uint32_t entries_left = 0;

    template <class... Arguments>
    explicit DatagramCodec(Arguments... arguments) : coder(arguments...) {}

    void code_header() {
        header.epoch = static_cast<std::uint8_t>(coder.raw(header.epoch, 8));
        header.sequence = code_golomb(coder, header.sequence, 12);
        header.base = header.sequence - 1 - code_golomb(coder, header.sequence - 1 - header.base, 3);
        header.tick = static_cast<Tick>(code_golomb(coder, header.tick, 14));
        const std::uint32_t paused = code_golomb(coder, header.tick - header.time, 0);
        if (header.base >= header.sequence || header.tick < 0 || header.tick > latest_tick ||
            paused > static_cast<std::uint32_t>(header.tick))
            throw ProtocolError("a snapshot from an impossible time");
        header.time = header.tick - static_cast<Tick>(paused);
        for (int axis = 0; axis < 2; ++axis)
            header.origin[axis] =
                static_cast<float>(node(rounded(header.origin[axis] / origin_step))) * origin_step;
    }

    std::size_t code_opening_size(std::size_t size) {
        if (!coder.raw(size != 0, 1)) return 0;
        size = code_golomb(coder, static_cast<std::uint32_t>(size), 6);
        if (size > max_datagram_bytes) throw ProtocolError("an opening longer than its snapshot");
        return size;
    }

    /// Each node is told from those before it in its row and its column.
    void code_flow(Flow& flow) {
        flow.left = node(flow.left);
        flow.top = node(flow.top);
        flow.columns = static_cast<std::int32_t>(coder.raw(flow.columns, 5));
        flow.rows = static_cast<std::int32_t>(coder.raw(flow.rows, 4));
        if (flow.columns < 2 || flow.rows < 2) throw ProtocolError("a flow with no area");
        flow.velocities.resize(static_cast<std::size_t>(flow.columns) * flow.rows);
        AdaptiveRice code(4);
        for (std::int32_t i = 0; i < flow.columns * flow.rows; ++i) {
            const std::int32_t before = i % flow.columns > 0 ? 1 : flow.columns,
                               above = i >= flow.columns ? flow.columns : 1;
            const Vec2 likely =
                i == 0 ? Vec2{} : (flow.velocities[i - before] + flow.velocities[i - above]) / 2.f;
            for (int axis = 0; axis < 2; ++axis) {
                // No two honest nodes differ by more than a byte holds.
                const std::int32_t expected = rounded(likely[axis] / Flow::speed_step);
                const std::int32_t steps =
                    expected + static_cast<std::int8_t>(code.code_signed(
                                   coder, rounded(flow.velocities[i][axis] / Flow::speed_step) - expected));
                flow.velocities[i][axis] = static_cast<float>(steps) * Flow::speed_step;
            }
        }
    }

    /// By place, a slot takes one bit more than `gap_width`.
    void code_section(Section next, std::uint32_t count, int gap_width, bool is_by_place) {
        if (coder.raw(next.layer != section.layer, 1)) {
            section.layer = choice(next.layer);
            // Zones have times among their traits.
            traits_ = {};
            if (section.layer == Layer::Zones)
                traits_.values[0] = packed(ZoneTraits{.starts = header.time, .ends = header.time});
        }
        section.topic = choice(next.topic);
        section.grade =
            has_track(section.topic) && section.layer == Layer::Enemies ? choice(next.grade) : Grade::Exact;
        if (section.layer != Layer::Enemies && (is_hit(section.topic) || section.topic == Topic::Status))
            throw ProtocolError("a section that only enemies have");
        entries_left = 1 + code_golomb(coder, count - 1, 2) % max_slots;
        gap_width_ = static_cast<int>(coder.raw(gap_width, 4));
        next_slot_ = 0;
        is_by_place_ = has_traits(section.topic) && coder.raw(is_by_place, 1);
        codes_ =
            is_by_place_ ? Codes{AdaptiveRice(8), AdaptiveRice(2), AdaptiveRice(4)} : usual_codes(section);
        last_steps_ = {};
    }

    /// The writer's entry is const, and comes out the same.
    template <class AnEntry>
    void code_entry(AnEntry& entry) {
        const auto take = []([[maybe_unused]] auto& member, [[maybe_unused]] const auto& coded) {
            if constexpr (!Coder::writing) member = coded;
        };
        --entries_left;
        const std::uint32_t gap = is_by_place_ ? coder.raw(entry.slot, gap_width_ + 1)
                                               : code_rice(coder, entry.slot - next_slot_, gap_width_);
        if (gap >= max_slots - next_slot_) throw ProtocolError("a body out of range");
        take(entry.slot, next_slot_ + gap);
        next_slot_ = is_by_place_ ? 0 : entry.slot + 1;
        if (has_track(section.topic))
            take(entry.steps, is_by_place_ ? code_steps_after_last(entry.steps) : code_steps(entry.steps));
        if (has_traits(section.topic))
            take(entry.traits,
                 section.layer == Layer::Enemies ? code_enemy(entry.traits) : code_traits(entry.traits));
        if (section.topic == Topic::Status) take(entry.status, code_status(entry.status));
        if (section.topic == Topic::Wound) take(entry.wound, code_wound(entry.wound));
    }

private:
    std::int32_t node(std::int32_t place) {
        return std::clamp(unzigzag(code_golomb(coder, zigzag(place), 3)), -farthest_node, farthest_node);
    }

    template <class Enum>
    Enum choice(Enum value) {
        const std::uint32_t index = coder.raw(index_of(value), std::bit_width(count_of<Enum> - 1));
        if (index >= count_of<Enum>) throw ProtocolError("a section out of range");
        return static_cast<Enum>(index);
    }

    Steps code_steps(Steps steps) {
        const bool is_ranked = section.topic == Topic::Correction && section.grade != Grade::Exact;
        if (!is_ranked) {
            steps.x = codes_.x.code_signed(coder, steps.x);
            steps.y = codes_.y.code_signed(coder, steps.y);
        } else if (const std::uint32_t rank = codes_.x.code(coder, drift_ranks.rank_of(steps));
                   rank < DriftRanks::beyond) {
            drift_ranks.place(rank, steps);
        } else {
            steps.x = unzigzag(code_golomb(coder, zigzag(steps.x), 4));
            steps.y = unzigzag(code_golomb(coder, zigzag(steps.y), 4));
        }
        if (grade_steps[index_of(section.grade)].gait == Gait::Flowing) return {steps.x, steps.y};
        steps.vx = codes_.speed.code_signed(coder, steps.vx);
        steps.vy = codes_.speed.code_signed(coder, steps.vy);
        return steps;
    }

    /// The sums wrap instead of overflowing.
    Steps code_steps_after_last(const Steps& steps) {
        const auto plus = [](const Steps& a, const Steps& b, std::uint32_t sign) {
            const auto sum = [&](std::uint32_t x, std::uint32_t y) {
                return static_cast<std::int32_t>(x + sign * y);
            };
            return Steps{sum(a.x, b.x), sum(a.y, b.y), sum(a.vx, b.vx), sum(a.vy, b.vy)};
        };
        return last_steps_ = plus(last_steps_, code_steps(plus(steps, last_steps_, UINT32_MAX)), 1);
    }

    template <class Value>
    std::uint32_t index_in(const Recent<Value>& recent, std::uint32_t index) {
        index = code_golomb(coder, index, 0);
        if (index > recent.count) throw ProtocolError("a repeat of what was never said");
        return index;
    }

    PackedTraits code_changes(PackedTraits traits, const PackedTraits& like) {
        for (std::size_t i = 1; i < like.values.size(); ++i) {
            const auto known = static_cast<std::uint32_t>(like.values[i]);
            const auto change = static_cast<std::int32_t>(traits.values[i] - known);
            traits.values[i] = static_cast<std::int32_t>(
                known + (coder.raw(change != 0, 1) ? unzigzag(code_golomb(coder, zigzag(change), 3)) : 0));
        }
        return traits;
    }

    /// Kinds, affixes and statuses mix too freely for whole sets of traits to recur, but for the last.
    PackedTraits code_enemy(PackedTraits traits) {
        traits.set_generation(0);
        PackedTraits& last = traits_.values[0];
        if (!coder.raw(traits != last, 1)) return last;
        const auto given = traits.as<EnemyTraits>();
        EnemyTraits enemy{.kind = static_cast<std::int32_t>(kinds_.code(coder, given.kind))};
        if (!coder.raw(traits != packed(enemy), 1)) return last = packed(enemy);
        enemy.elite = static_cast<std::int32_t>(code_golomb(coder, given.elite, 1));
        enemy.status = code_status(given.status);
        return last = coder.raw(traits != packed(enemy), 1) ? code_changes(traits, packed(enemy))
                                                            : packed(enemy);
    }

    /// As those of an earlier body, or as they differ from one of the same kind.
    PackedTraits code_traits(PackedTraits traits) {
        traits.set_generation(0);
        std::uint32_t index = 0;
        if constexpr (Coder::writing)
            index = traits_.find([&](const PackedTraits& other) { return other == traits; });
        index = index_in(traits_, index);
        if (index < traits_.count) {
            traits = traits_.values[index];
        } else {
            const std::uint32_t kin =
                traits_.find([&](const PackedTraits& other) { return other.values[1] == traits.values[1]; });
            traits =
                code_changes(traits, traits_.values[index_in(traits_, kin % traits_.count) % traits_.count]);
        }
        if (index > 0) traits_.bring_forward(index, traits);
        return traits;
    }

    std::int32_t code_status(std::int32_t status) {
        const std::uint32_t index =
            index_in(statuses_, statuses_.find([&](std::int32_t other) { return other == status; }));
        status = index < statuses_.count ? statuses_.values[index]
                                         : static_cast<std::int32_t>(coder.raw(status, status_bits));
        statuses_.bring_forward(index, status);
        return status;
    }

    /// One attack deals most of its victims the same.
    Wound code_wound(Wound wound) {
        if (coder.raw(wound.damage != wound_.damage || wound.hitter != wound_.hitter ||
                          wound.critical != wound_.critical,
                      1)) {
            const int width = std::clamp(
                static_cast<int>(std::bit_width(static_cast<std::uint32_t>(wound_.damage))), 5, 15);
            wound_.damage = static_cast<std::int32_t>(code_golomb(coder, wound.damage, width) & INT32_MAX);
            wound_.hitter = std::min(static_cast<Seat>(coder.raw(wound.hitter, 3)), neutral_side);
            wound_.critical = coder.raw(wound.critical, 1) != 0;
        }
        wound_.health =
            static_cast<std::uint8_t>(coder.raw(wound.health, std::bit_width(unsigned{Wound::health_steps})));
        return wound_;
    }

    int gap_width_ = 0;
    std::uint32_t next_slot_ = 0;
    bool is_by_place_ = false;
    Steps last_steps_;
    Codes codes_;
    Recent<PackedTraits> traits_;
    AdaptiveRice kinds_{8};
    Recent<std::int32_t> statuses_;
    Wound wound_;
};

} // namespace

Vec2 origin_near(Vec2 eye) {
    return rounded(eye / origin_step) * origin_step;
}

std::int32_t usual_radius(const Content& content, const EnemyTraits& enemy) {
    return rounded(content.enemies[enemy.kind].radius *
                   (enemy.elite > 0 ? content.elites[enemy.elite - 1].size : 1));
}

struct DatagramWriter::Parts : DatagramCodec<BitWriter> {
    using DatagramCodec::DatagramCodec;
    bool may_have_flow = true;

    bool fits(std::size_t bytes) const {
        return coder.bits() / 8 + 1 + bytes <= max_unreliable_payload_bytes;
    }
    void do_without_flow() {
        if (std::exchange(may_have_flow, false)) coder.raw(0, 1);
    }
};

DatagramWriter::DatagramWriter(const Header& header, ByteView opening)
    : parts_(std::make_unique<Parts>(&buffer_)) {
    parts_->header = header;
    parts_->code_header();
    parts_->code_opening_size(opening.size());
    for (const std::uint8_t byte : opening) parts_->coder.raw(byte, 8);
}

DatagramWriter::~DatagramWriter() = default;

bool DatagramWriter::add_flow(const Flow& flow) {
    if (!parts_->fits(longest_flow_bytes_per_node * flow.velocities.size() + 20)) return false;
    parts_->may_have_flow = false;
    parts_->coder.raw(1, 1);
    Flow copy = flow;
    parts_->code_flow(copy);
    return true;
}

void DatagramWriter::begin_section(const Section& section, std::uint32_t count, std::uint32_t slots) {
    assert(parts_->entries_left == 0 && count > 0 && slots >= count);
    parts_->do_without_flow();
    parts_->code_section(section, count, rice_width((slots - count) / count), false);
}

void DatagramWriter::begin_section_by_place(const Section& section, std::uint32_t count,
                                            std::uint32_t slots) {
    assert(parts_->entries_left == 0 && count > 0 && has_traits(section.topic));
    parts_->do_without_flow();
    parts_->code_section(section, count, static_cast<int>(std::bit_width((slots - 1) >> 1)), true);
}

void DatagramWriter::add(const Entry& entry) {
    parts_->code_entry(entry);
}

bool DatagramWriter::has_room(Topic topic) const {
    return parts_->fits(longest_section_start_bytes + longest_entry_bytes +
                        (has_traits(topic) ? longest_traits_bytes : 0));
}

std::size_t DatagramWriter::size() const {
    return parts_->coder.bits() / 8;
}

Bytes DatagramWriter::finish() {
    parts_->do_without_flow();
    return parts_->coder.finish();
}

struct DatagramReader::Parts : DatagramCodec<BitReader> {
    using DatagramCodec::DatagramCodec;
    Bytes opening;
    Flow flow;
};

DatagramReader::DatagramReader(ByteView bytes) : parts_(std::make_unique<Parts>(bytes)) {
    parts_->code_header();
    parts_->opening.resize(parts_->code_opening_size(0));
    for (std::uint8_t& byte : parts_->opening) byte = static_cast<std::uint8_t>(parts_->coder.raw(0, 8));
    if (parts_->coder.raw(0, 1)) parts_->code_flow(parts_->flow);
}

DatagramReader::~DatagramReader() = default;

const Header& DatagramReader::header() const {
    return parts_->header;
}

ByteView DatagramReader::opening() const {
    return parts_->opening;
}

const Flow& DatagramReader::flow() const {
    return parts_->flow;
}

bool DatagramReader::next(Entry& entry) {
    if (parts_->coder.is_at_end()) return false;
    if (parts_->entries_left == 0) parts_->code_section({}, 0, 0, false);
    parts_->code_entry(entry);
    return true;
}

const Section& DatagramReader::section() const {
    return parts_->section;
}

} // namespace throng
