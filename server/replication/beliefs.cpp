#include "server/replication/beliefs.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/view/read_body.hpp"

#include <bit>

namespace throng {
namespace {

/// The camera follows the predicted player, who is ahead of this one; bodies are sent before it gets there.
constexpr float entry_margin = 110;
constexpr float exit_margin = 190;

constexpr float touching_distance = 60;
constexpr float touching_tolerance = 1.9f;
constexpr float near_distance = 202;
constexpr float near_tolerance = 2.85f;
constexpr float far_distance = 220;
constexpr float far_tolerance = 10.9f;
constexpr float off_screen_tolerance = 24;
/// Nothing depends on exactly where a coin or a friendly shot is.
constexpr float harmless_tolerance = 7;

/// A body that differs from the flow by less is only being jostled.
constexpr float flowing_speed = 30;
/// A far track lasts a second or two, so it does better with some of the mean velocity since the last.
constexpr float share_of_past_velocity = 0.25f;

/// The player that the client shows is ahead of this one, by as much as a dash.
constexpr float repeated_distance = 140;

// A body in the wrong place misleads more than one in the wrong colour. Each snapshot waited adds one.
constexpr float urgency_at_tolerance = 7;
constexpr int birth_urgency = 12, unseen_birth_urgency = 6, death_urgency = 15, slight_urgency = 3,
              near_factor = 3;

// The bits of a belief's state.
constexpr std::int32_t gait_bits = 3;
constexpr std::int32_t owes_repeat = 1 << 3;
constexpr std::int32_t owes_track = 1 << 4;       ///< a correction was lost, so the next must not build on it
constexpr std::int32_t owes_all = 1 << 5;         ///< its coming, its going or a trait was lost
constexpr std::int32_t may_have_strayed = 1 << 6; ///< a flow was lost, which moves it by a few pixels
constexpr std::int32_t debt_bits = owes_repeat | owes_track | owes_all | may_have_strayed;
constexpr std::int32_t ended = 1 << 7; ///< the body that the client last had died, and did not just leave
constexpr int waited_shift = 8;

constexpr FloatLanes zeros{};

FloatLanes greater(FloatLanes a, FloatLanes b) {
    return a > b ? a : b;
}
FloatLanes lesser(FloatLanes a, FloatLanes b) {
    return a < b ? a : b;
}
FloatLanes only(IntLanes condition, FloatLanes value) {
    return reinterpret_cast<FloatLanes>(reinterpret_cast<IntLanes>(value) & condition);
}

/// From 0 to 1 as the value goes from one bound to the other.
FloatLanes ramp(FloatLanes value, float from, float to) {
    return lesser(greater((value - from) * (1 / (to - from)), zeros), zeros + 1);
}

/// Bit `n` is set where lane `n` holds.
unsigned bits_of(IntLanes condition) {
    IntLanes bits = condition & IntLanes{1, 2, 4, 8};
    bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    return bits[0] | bits[1];
}

} // namespace

Track Beliefs::Block::track(std::uint32_t lane) const {
    return {{x[lane], y[lane]}, {vx[lane], vy[lane]}, time[lane], static_cast<Gait>(state[lane] & gait_bits)};
}

void Beliefs::Block::set_track(std::uint32_t lane, const Track& track) {
    x[lane] = track.position.x;
    y[lane] = track.position.y;
    vx[lane] = track.velocity.x;
    vy[lane] = track.velocity.y;
    time[lane] = track.time;
    state[lane] = (state[lane] & ~gait_bits) | static_cast<std::int32_t>(track.gait);
}

[[gnu::always_inline]] inline Beliefs::Comparison
Beliefs::compare(const Picture::Block& bodies, const Block& beliefs, const Viewport& viewport, Tick time) {
    const IntLanes can_be_missed = (bodies.qualities & Picture::always_seen) == 0;
    const FloatLanes dx = only(can_be_missed, bodies.x - viewport.eye.x);
    const FloatLanes dy = only(can_be_missed, bodies.y - viewport.eye.y);
    const FloatLanes squared = dx * dx + dy * dy;
    const FloatLanes outside =
        greater(greater(dx, -dx) - viewport.half_size.x, greater(dy, -dy) - viewport.half_size.y) -
        bodies.extent;
    const IntLanes is_known = beliefs.marks != 0;
    const IntLanes in_view =
        (bodies.marks != 0) & (outside < entry_margin + only(is_known, zeros + (exit_margin - entry_margin)));

    const FloatLanes tolerance =
        greater(near_tolerance -
                    only(squared < touching_distance * touching_distance,
                         zeros + (near_tolerance - touching_tolerance)) +
                    (far_tolerance - near_tolerance) *
                        ramp(squared, near_distance * near_distance, far_distance * far_distance) +
                    (off_screen_tolerance - far_tolerance) * ramp(outside, 0, entry_margin),
                only((bodies.qualities & Picture::harmless) != 0, zeros + harmless_tolerance));
    // What is close enough to touch is corrected before it drifts, not after.
    const FloatLanes reach = bodies.extent + touching_distance;
    const FloatLanes ahead = only(squared < reach * reach, zeros + ticks_per_snapshot * tick_seconds);
    const FloatLanes age = __builtin_convertvector(time - beliefs.time, FloatLanes) * tick_seconds + ahead;
    const FloatLanes slowed = lesser(age, zeros + tumble_seconds_to_stop);
    const FloatLanes travel = (beliefs.state & gait_bits) == static_cast<std::int32_t>(Gait::Tumbling)
                                  ? slowed - slowed * slowed * (0.5f / tumble_seconds_to_stop)
                                  : age;
    const FloatLanes drift_x = bodies.x + bodies.vx * ahead - (beliefs.x + beliefs.vx * travel);
    const FloatLanes drift_y = bodies.y + bodies.vy * ahead - (beliefs.y + beliefs.vy * travel);
    const FloatLanes drift_squared = drift_x * drift_x + drift_y * drift_y;

    const IntLanes differs = (drift_squared > tolerance * tolerance) | (beliefs.marks != bodies.marks) |
                             (beliefs.digest != bodies.digest);
    return {squared, tolerance, drift_squared, in_view,
            (in_view ? differs : is_known) | ((beliefs.state & debt_bits) != 0)};
}

Grade Beliefs::grade_of(const Picture::Block& bodies, std::uint32_t lane, float tolerance) const {
    const bool is_far = tolerance > 2 * near_tolerance;
    if (bodies.qualities[lane] & Picture::tumbling) return is_far ? Grade::FarTumble : Grade::NearTumble;
    if (!is_far) return Grade::Near;
    return !flow_.is_empty() && within(flow_.velocity_at({bodies.x[lane], bodies.y[lane]}),
                                       {bodies.vx[lane], bodies.vy[lane]}, flowing_speed)
               ? Grade::Flowing
               : Grade::Far;
}

void Beliefs::nominate_body(const Round& round, Layer layer, std::uint32_t slot, const Comparison& found) {
    const std::uint32_t lane = slot % slots_per_block;
    const Picture::Block& bodies = round.picture.layers[index_of(layer)][slot / slots_per_block];
    Block& beliefs = layers_[index_of(layer)][slot / slots_per_block];
    const std::int32_t state = beliefs.state[lane], known = beliefs.marks[lane], marks = bodies.marks[lane];
    const std::int32_t waited = state >> waited_shift;
    if (waited < Candidate::most_urgent) beliefs.state[lane] += 1 << waited_shift;

    const bool matters = !(bodies.qualities[lane] & Picture::harmless);
    const auto add = [&](Topic topic, Grade grade, int urgency, bool is_news) {
        Candidate& candidate = round.due.emplace_back(
            Candidate{static_cast<std::uint16_t>(slot),
                      {layer, topic, grade},
                      static_cast<std::uint8_t>(std::min(urgency + waited, Candidate::most_urgent))});
        if (!round.insurance.repeats || !matters || known == 0) return;
        const Vec2 shown = beliefs.track(lane).position_at(round.picture.world->time);
        const float gap = distance(shown, round.viewport.eye) - bodies.extent[lane];
        candidate.goes_first = round.insurance.puts_first && gap < near_distance;
        const bool is_jolt = topic == Topic::Died || grade == Grade::NearTumble || layer != Layer::Enemies;
        candidate.is_repeated = is_news && gap < repeated_distance && (is_jolt || !candidate.goes_first);
    };

    // A slot's next body waits for the next snapshot, since a snapshot's datagrams come in any order.
    const bool is_same = (known ^ marks) >> occupant_shift == 0;
    if (!found.in_view[lane] || (known != 0 && !is_same)) {
        const bool died = known != 0 ? !is_same : (state & ended) != 0;
        return add(died ? Topic::Died : Topic::Left, Grade::Exact, died ? death_urgency : slight_urgency,
                   known != 0);
    }

    const float tolerance = found.tolerance[lane];
    const Grade grade = layer == Layer::Enemies ? grade_of(bodies, lane, tolerance) : Grade::Exact;
    const int factor =
        matters && found.distance_squared[lane] < near_distance * near_distance ? near_factor : 1;
    if (known == 0 || (state & owes_all) || beliefs.digest[lane] != bodies.digest[lane])
        return add(Topic::Whole, grade,
                   factor * (tolerance > far_tolerance ? unseen_birth_urgency : birth_urgency), true);

    if (known != marks) add(Topic::Status, Grade::Exact, factor * slight_urgency, false);
    const float drift = std::sqrt(found.drift_squared[lane]) / tolerance;
    const bool has_drifted = found.drift_squared[lane] > tolerance * tolerance;
    if (!has_drifted && !(state & debt_bits)) return;
    const float urgency = urgency_at_tolerance * std::min(has_drifted          ? drift
                                                          : state & owes_track ? 1.5f
                                                                               : 0.f,
                                                          10.f);
    add(state & debt_bits ? Topic::Motion : Topic::Correction, grade,
        factor * std::max(static_cast<int>(urgency), slight_urgency), has_drifted);
}

void Beliefs::nominate_layer(const Round& round, Layer layer) {
    const std::vector<Picture::Block>& blocks = round.picture.layers[index_of(layer)];
    std::vector<Block>& beliefs = layers_[index_of(layer)];
    beliefs.resize(blocks.size());
    const Viewport viewport = round.viewport;
    const Tick time = round.picture.world->time;

    // Which slots are due cannot be predicted, so a batch is compared before any is looked at.
    constexpr std::uint32_t batch = 64 / slots_per_block;
    std::array<Comparison, batch> found;
    IntLanes seen{};
    for (std::uint32_t first = 0; first < blocks.size(); first += batch) {
        const std::size_t count = std::min<std::size_t>(batch, blocks.size() - first);
        std::uint64_t due = 0;
        for (std::uint32_t block = 0; block < count; ++block) {
            if (first + block + batch < blocks.size()) prefetch(&beliefs[first + block + batch]);
            found[block] = compare(blocks[first + block], beliefs[first + block], viewport, time);
            seen -= found[block].in_view;
            due |= std::uint64_t{bits_of(found[block].is_due)} << block * slots_per_block;
        }
        for (; due != 0; due &= due - 1) {
            const auto offset = static_cast<std::uint32_t>(std::countr_zero(due));
            nominate_body(round, layer, first * slots_per_block + offset, found[offset / slots_per_block]);
        }
    }
    if (layer == Layer::Enemies) enemies_ = seen[0] + seen[1] + seen[2] + seen[3];
}

void Beliefs::nominate(const Picture& picture, const Viewport& viewport, Insurance insurance,
                       std::vector<Candidate>& due) {
    for (std::size_t layer = 0; layer < count_of<Layer>; ++layer)
        nominate_layer({picture, viewport, insurance, due}, static_cast<Layer>(layer));
}

void Beliefs::tell(const Picture& picture, Vec2 origin, const Candidate& candidate, Entry& entry) {
    const auto [layer, topic, grade] = candidate.section;
    const std::uint32_t slot = entry.slot = candidate.slot, lane = slot % slots_per_block;
    if (topic == Topic::Wound) entry.wound = picture.hits[candidate.hit].wound;
    if (topic <= Topic::Graze) return;

    const Picture::Block& bodies = picture.layers[index_of(layer)][slot / slots_per_block];
    Block& beliefs = layers_[index_of(layer)][slot / slots_per_block];
    if (topic == Topic::Status) {
        beliefs.marks[lane] = bodies.marks[lane];
        beliefs.state[lane] &= (1 << waited_shift) - 1;
        entry.status = bodies.marks[lane] & status_marks;
        return;
    }
    const Tick now = picture.world->time;
    const Track before = beliefs.track(lane);
    const Expectation expected =
        topic == Topic::Correction ? expectation_of(before, now) : Expectation{origin};
    beliefs.state[lane] = (candidate.is_repeated ? owes_repeat : 0) | (topic == Topic::Died ? ended : 0);
    if (!has_track(topic)) {
        beliefs.marks[lane] = 0;
        return;
    }
    const Vec2 position{bodies.x[lane], bodies.y[lane]};
    Vec2 velocity{bodies.vx[lane], bodies.vy[lane]};
    if (topic == Topic::Correction && grade == Grade::Far && before.gait == Gait::Steady)
        velocity +=
            (expected.velocity + (position - expected.position) * expected.speed_per_drift - velocity) *
            share_of_past_velocity;
    entry.steps = steps_to(position, velocity, expected, grade);
    beliefs.set_track(lane, track_from(expected, entry.steps, grade, now, flow_));
    if (topic != Topic::Whole) return;

    beliefs.marks[lane] = bodies.marks[lane];
    beliefs.digest[lane] = bodies.digest[lane];
    entry.traits = visit_layer(candidate.section.layer, [&]<class Traits>(Traits) {
        Body<Traits> body;
        read_body(*picture.world, slot, body);
        if constexpr (Traits::layer == Layer::Enemies) body.traits.status = bodies.marks[lane] & status_marks;
        return packed(body.traits);
    });
}

void Beliefs::doubt(const Candidate& lost) {
    const Topic topic = lost.section.topic;
    std::vector<Block>& blocks = layers_[index_of(lost.section.layer)];
    if (topic <= Topic::Graze || lost.slot / slots_per_block >= blocks.size()) return;
    blocks[lost.slot / slots_per_block].state[lost.slot % slots_per_block] |=
        topic == Topic::Correction || topic == Topic::Motion ? owes_track : owes_all;
}

void Beliefs::doubt_all_enemies() {
    for (Block& block : layers_[index_of(Layer::Enemies)])
        block.state |= (block.marks != 0) & may_have_strayed;
}

void Beliefs::follow(Flow flow, Tick now) {
    flow_ = std::move(flow);
    for (Block& block : layers_[index_of(Layer::Enemies)])
        for (unsigned lanes = bits_of((block.state & gait_bits) == static_cast<std::int32_t>(Gait::Flowing));
             lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
            Track track = block.track(lane);
            track.follow(flow_, now);
            block.set_track(lane, track);
        }
}

bool Beliefs::has(const Picture::Hit& hit) const {
    const Block& block = layers_[index_of(Layer::Enemies)][hit.slot / slots_per_block];
    return block.marks[hit.slot % slots_per_block] >> occupant_shift == hit.occupant;
}

} // namespace throng
