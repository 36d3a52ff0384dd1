#include "server/replication/beliefs.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/view/read_body.hpp"

#include <bit>

namespace throng {
namespace {

/// The camera follows the predicted player, who is ahead of this one; bodies are sent before it gets there.
constexpr float entry_margin = 110;
constexpr float exit_margin = 190;

/// How far a body may drift, by how far it is from the player.
constexpr float touching_distance = 60, touching_tolerance = 1.9f;
constexpr float near_distance = 204, near_tolerance = 2.85f;
constexpr float far_tolerance = 10.9f;
/// Beyond the edge of the view, where the camera may already be.
constexpr float unseen_distance = 30, unseen_tolerance = 22;
/// Nothing depends on exactly where a coin or a friendly shot is.
constexpr float harmless_tolerance = 7;

/// A body that differs from the flow by less is only being jostled.
constexpr float flowing_speed = 30;
/// A far track lasts a second or two, so it does better with some of the mean velocity since the last.
constexpr float share_of_past_velocity = 0.25f;

/// The player that the client shows is ahead of this one, by as much as a dash.
constexpr float repeated_distance = 140;

// A body in the wrong place misleads more than one in the wrong colour. Three snapshots of waiting add one.
constexpr float urgency_at_tolerance = 7, most_drift_counted = 3.5f, drift_after_loss = 1.5f;
constexpr int birth_urgency = 50, unseen_birth_urgency = 4, death_urgency = 30, slight_urgency = 3,
              near_factor = 6;
constexpr int longest_wait_counted = 72;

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

FloatLanes magnitude(FloatLanes value) {
    return only(IntLanes{} + INT32_MAX, value);
}

constexpr float square(float value) {
    return value * value;
}

Grade first_of(Grade grade) {
    return grade == Grade::Far ? Grade::FirstFar : grade == Grade::Flowing ? Grade::FirstFlowing : grade;
}

/// Bit `n` is set where lane `n` holds.
unsigned bits_of(IntLanes condition) {
#ifdef __SSE2__
    return __builtin_ia32_movmskps(reinterpret_cast<FloatLanes>(condition));
#else
    const IntLanes bits = condition & IntLanes{1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
#endif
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

template <bool are_enemies>
[[gnu::always_inline]] inline Beliefs::Comparison
Beliefs::compare(const Picture::Block& bodies, const Block& beliefs, const Viewport& viewport, Tick time) {
    const FloatLanes dx = bodies.x - viewport.eye.x, dy = bodies.y - viewport.eye.y;
    const FloatLanes squared = dx * dx + dy * dy;
    const FloatLanes outside =
        greater(magnitude(dx) - viewport.half_size.x, magnitude(dy) - viewport.half_size.y) - bodies.extent;
    const IntLanes is_unknown = beliefs.marks == 0;
    const IntLanes in_view = ~(bodies.marks == 0) &
                             (outside < exit_margin - only(is_unknown, zeros + (exit_margin - entry_margin)));

    const auto from = [](IntLanes condition, float tolerance) {
        return only(condition, zeros + square(tolerance));
    };
    FloatLanes tolerance_squared = greater(greater(from(outside > unseen_distance, unseen_tolerance),
                                                   from(squared > square(near_distance), far_tolerance)),
                                           greater(from(squared > square(touching_distance), near_tolerance),
                                                   zeros + square(touching_tolerance)));
    if (!are_enemies)
        tolerance_squared =
            greater(tolerance_squared, from((bodies.qualities & Picture::harmless) != 0, harmless_tolerance));
    // What is close enough to touch is corrected before it drifts, not after.
    const FloatLanes reach = bodies.extent + touching_distance;
    const FloatLanes ahead = only(squared < reach * reach, zeros + ticks_per_snapshot * tick_seconds);
    const FloatLanes age = __builtin_convertvector(time - beliefs.time, FloatLanes) * tick_seconds + ahead;
    FloatLanes travel = age;
    if (are_enemies) {
        const FloatLanes slowed = lesser(age, zeros + tumble_seconds_to_stop);
        const IntLanes tumbles = (beliefs.state & gait_bits) == static_cast<std::int32_t>(Gait::Tumbling);
        travel = tumbles ? slowed - slowed * slowed * (0.5f / tumble_seconds_to_stop) : age;
    }
    const FloatLanes drift_x = bodies.x + bodies.vx * ahead - (beliefs.x + beliefs.vx * travel);
    const FloatLanes drift_y = bodies.y + bodies.vy * ahead - (beliefs.y + beliefs.vy * travel);
    const FloatLanes drift_squared = drift_x * drift_x + drift_y * drift_y;

    const IntLanes agrees = (drift_squared <= tolerance_squared) &
                            (((beliefs.marks ^ bodies.marks) | (beliefs.digest ^ bodies.digest)) == 0);
    const IntLanes is_settled =
        ((in_view & agrees) | (~in_view & is_unknown)) & ((beliefs.state & debt_bits) == 0);
    return {tolerance_squared, drift_squared, in_view, ~is_settled};
}

Grade Beliefs::grade_of(const Picture::Block& bodies, std::uint32_t lane, bool is_near) const {
    if (bodies.qualities[lane] & Picture::tumbling) return is_near ? Grade::NearTumble : Grade::FarTumble;
    if (is_near) return Grade::Near;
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
    if (waited < longest_wait_counted) beliefs.state[lane] += 1 << waited_shift;

    const bool matters = !(bodies.qualities[lane] & Picture::harmless);
    const auto add = [&](Topic topic, Grade grade, int urgency, bool is_news) {
        Candidate& candidate = round.due.emplace_back(
            Candidate{static_cast<std::uint16_t>(slot),
                      {layer, topic, grade},
                      static_cast<std::uint8_t>(std::min(urgency + waited / 3, Candidate::most_urgent))});
        if (!round.insurance.repeats || !matters || known == 0) return;
        const Vec2 shown = beliefs.track(lane).position_at(round.picture.world->time);
        const float gap = distance(shown, round.viewport.eye) - std::min(bodies.extent[lane], near_distance);
        candidate.goes_first = round.insurance.puts_first && gap < near_distance;
        const bool is_jolt = topic == Topic::Died || topic == Topic::Successor ||
                             grade == Grade::NearTumble || layer != Layer::Enemies;
        candidate.is_repeated = is_news && gap < repeated_distance && (is_jolt || !candidate.goes_first);
    };

    const bool is_same = (known ^ marks) >> occupant_shift == 0;
    if (!found.in_view[lane]) {
        const bool died = known != 0 ? !is_same : (state & ended) != 0;
        return add(died ? Topic::Died : Topic::Left, Grade::Exact, died ? death_urgency : slight_urgency,
                   known != 0);
    }

    const float tolerance_squared = found.tolerance_squared[lane];
    const bool is_near = tolerance_squared <= square(near_tolerance);
    const Grade grade = layer == Layer::Enemies ? grade_of(bodies, lane, is_near) : Grade::Exact;
    const int factor = is_near ? near_factor : 1;
    if (!is_same || (state & owes_all) || beliefs.digest[lane] != bodies.digest[lane])
        return add(is_same || known == 0 ? Topic::Whole : Topic::Successor, is_same ? grade : first_of(grade),
                   factor * (tolerance_squared > square(far_tolerance) && known == 0 ? unseen_birth_urgency
                                                                                     : birth_urgency),
                   true);

    if (known != marks) add(Topic::Status, Grade::Exact, factor * slight_urgency, false);
    const bool has_drifted = found.drift_squared[lane] > tolerance_squared;
    if (!has_drifted && !(state & debt_bits)) return;
    float drift = state & owes_track ? drift_after_loss : 0;
    if (has_drifted)
        drift = std::min(std::sqrt(found.drift_squared[lane] / tolerance_squared), most_drift_counted);
    const float urgency = urgency_at_tolerance * drift;
    add(state & debt_bits ? Topic::Motion : Topic::Correction, grade,
        factor * std::max(static_cast<int>(urgency), slight_urgency), has_drifted);
}

template <bool are_enemies>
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
    const std::size_t size = blocks.size();
    const Picture::Block* const truth = blocks.data();
    const Block* const held = beliefs.data();
    prefetch(held, std::min<std::size_t>(size, batch));
    for (std::uint32_t first = 0; first < size; first += batch) {
        const std::size_t count = std::min<std::size_t>(batch, size - first);
        std::uint64_t due = 0;
        for (std::uint32_t block = 0; block < count; ++block) {
            const std::size_t index = first + block;
            if (index + batch < size) prefetch(held + index + batch);
            if (bits_of((truth[index].marks | held[index].marks | (held[index].state & debt_bits)) == 0) ==
                15)
                continue;
            found[block] = compare<are_enemies>(truth[index], held[index], viewport, time);
            seen -= found[block].in_view;
            due |= std::uint64_t{bits_of(found[block].is_due)} << block * slots_per_block;
        }
        for (; due != 0; due &= due - 1) {
            const auto offset = static_cast<std::uint32_t>(std::countr_zero(due));
            nominate_body(round, layer, first * slots_per_block + offset, found[offset / slots_per_block]);
        }
    }
    if (are_enemies) enemies_ = seen[0] + seen[1] + seen[2] + seen[3];
}

void Beliefs::nominate(const Picture& picture, const Viewport& viewport, Insurance insurance,
                       std::vector<Candidate>& due) {
    const Round round{picture, viewport, insurance, due};
    nominate_layer<true>(round, Layer::Enemies);
    for (const Layer layer : {Layer::Shots, Layer::Zones, Layer::Pickups, Layer::Fixtures})
        nominate_layer<false>(round, layer);
}

void Beliefs::tell(const Picture& picture, Vec2 origin, const Candidate& candidate, Entry& entry) {
    const auto [layer, topic, grade] = candidate.section;
    const std::uint32_t slot = entry.slot = candidate.slot, lane = slot % slots_per_block;
    if (topic == Topic::Wound) entry.wound = picture.hits[candidate.hit].wound;
    if (is_hit(topic)) return;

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
        topic == Topic::Correction ? expectation_of(before, now) : expectation_near(origin, slot);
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
    if (!has_traits(topic)) return;

    beliefs.marks[lane] = bodies.marks[lane];
    beliefs.digest[lane] = bodies.digest[lane];
    entry.traits = visit_layer(candidate.section.layer, [&]<class Traits>(Traits) {
        Body<Traits> body;
        read_body(*picture.world, slot, body);
        if constexpr (Traits::layer == Layer::Enemies) {
            body.traits.status = bodies.marks[lane] & status_marks;
            body.traits.radius -= usual_radius(*picture.world->content, body.traits);
        }
        return packed(body.traits);
    });
}

void Beliefs::doubt(const Candidate& lost) {
    const Topic topic = lost.section.topic;
    std::vector<Block>& blocks = layers_[index_of(lost.section.layer)];
    if (is_hit(topic) || lost.slot / slots_per_block >= blocks.size()) return;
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
