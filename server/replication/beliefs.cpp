#include "server/replication/beliefs.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/view/read_body.hpp"

#include <bit>

namespace throng {
namespace {

static_assert(BeliefBlock::tumble_seconds == tumble_seconds_to_stop &&
              BeliefBlock::tumbling_gait == index_of(Gait::Tumbling));

/// A body that differs from the flow by less is only being jostled. A first track is rougher.
constexpr float flowing_speed = 30, first_flowing_speed = 45;
/// A far track lasts a second or two, so it does better with some of the mean velocity since the last.
constexpr float share_of_past_velocity = 0.25f;

/// The player that the client shows is ahead of this one, by as much as a dash.
constexpr float repeated_distance = 140;

// A body in the wrong place misleads more than one in the wrong colour. Three snapshots of waiting add one.
constexpr float urgency_at_tolerance = 7, most_drift_counted = 3.5f, drift_after_loss = 1.5f;
constexpr int birth_urgency = 50, edge_birth_urgency = 40, unseen_birth_urgency = 4, death_urgency = 30,
              slight_urgency = 3, near_factor = 6;
constexpr int longest_wait_counted = 72;

constexpr float square(float value) {
    return value * value;
}

Grade first_of(Grade grade) {
    return grade == Grade::Far ? Grade::FirstFar : grade == Grade::Flowing ? Grade::FirstFlowing : grade;
}

Track track_in(const BeliefBlock& block, std::uint32_t lane) {
    return {{block.x[lane], block.y[lane]},
            {block.vx[lane], block.vy[lane]},
            block.time[lane],
            static_cast<Gait>(block.state[lane] & BeliefBlock::gait_bits)};
}

void set_track(BeliefBlock& block, std::uint32_t lane, const Track& track) {
    block.x[lane] = track.position.x;
    block.y[lane] = track.position.y;
    block.vx[lane] = track.velocity.x;
    block.vy[lane] = track.velocity.y;
    block.time[lane] = track.time;
    block.state[lane] = (block.state[lane] & ~BeliefBlock::gait_bits) | static_cast<std::int32_t>(track.gait);
}

} // namespace

Compare* best_comparison() {
#ifdef THRONG_HAS_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2")) return compare_with_avx2;
#endif
    return compare_portably;
}

Grade Beliefs::grade_of(const BodyBlock& bodies, std::uint32_t lane, bool is_near, bool is_first) const {
    if (bodies.qualities[lane] & BodyBlock::tumbling) return is_near ? Grade::NearTumble : Grade::FarTumble;
    if (is_near) return Grade::Near;
    return !flow_.is_empty() &&
                   within(flow_.velocity_at({bodies.x[lane], bodies.y[lane]}),
                          {bodies.vx[lane], bodies.vy[lane]}, is_first ? first_flowing_speed : flowing_speed)
               ? Grade::Flowing
               : Grade::Far;
}

void Beliefs::nominate_body(const Round& round, Layer layer, std::uint32_t slot, const Comparison& found) {
    const std::uint32_t lane = slot % slots_per_block, place = slot % Comparison::slots;
    const BodyBlock& bodies = round.picture.layers[index_of(layer)][slot / slots_per_block];
    BeliefBlock& beliefs = layers_[index_of(layer)][slot / slots_per_block];
    const std::int32_t state = beliefs.state[lane], known = beliefs.marks[lane], marks = bodies.marks[lane];
    const std::int32_t waited = state >> BeliefBlock::waited_shift;
    if (waited < longest_wait_counted) beliefs.state[lane] += 1 << BeliefBlock::waited_shift;

    // Of a body that has gone, the picture says nothing.
    const bool is_same = (known ^ marks) >> occupant_shift == 0;
    const bool matters = !(state & BeliefBlock::harmless) ||
                         (!is_same && marks != 0 && !(bodies.qualities[lane] & BodyBlock::harmless));
    const auto add = [&](Topic topic, Grade grade, int urgency, bool is_news) {
        Candidate& candidate = round.due.emplace_back(
            Candidate{static_cast<std::uint16_t>(slot),
                      {layer, topic, grade},
                      static_cast<std::uint8_t>(std::min(urgency + waited / 3, Candidate::most_urgent))});
        if (!round.insurance.repeats || !matters || known == 0) return;
        const Vec2 shown = track_in(beliefs, lane).position_at(round.picture.world->time);
        const float gap = round.viewport.distance_to_player(shown) -
                          (marks != 0 ? std::min(bodies.extent[lane], near_distance) : 0);
        candidate.goes_first = round.insurance.puts_first && gap < near_distance;
        const bool is_jolt = topic == Topic::Died || topic == Topic::Successor ||
                             grade == Grade::NearTumble || layer != Layer::Enemies;
        candidate.is_repeated = is_news && gap < repeated_distance && (is_jolt || !candidate.goes_first);
    };

    if ((found.in_view >> place & 1) == 0) {
        const bool died = known != 0 ? !is_same : (state & BeliefBlock::ended) != 0;
        return add(died ? Topic::Died : Topic::Left, Grade::Exact, died ? death_urgency : slight_urgency,
                   known != 0);
    }

    const float tolerance_squared = found.tolerance_squared[place];
    const bool is_near = tolerance_squared <= square(near_tolerance);
    const Grade grade = layer == Layer::Enemies ? grade_of(bodies, lane, is_near, !is_same) : Grade::Exact;
    const int factor = is_near ? near_factor : 1;
    if (!is_same || (state & BeliefBlock::owes_all) || beliefs.digest[lane] != bodies.digest[lane]) {
        const Vec2 offset = Vec2(bodies.x[lane], bodies.y[lane]) - round.viewport.eye;
        const bool can_wait = tolerance_squared > square(far_tolerance) && known == 0;
        const int urgency = inside(offset, round.viewport.half_size + bodies.extent[lane])
                                ? birth_urgency
                                : edge_birth_urgency;
        return add(is_same || known == 0 ? Topic::Whole : Topic::Successor, is_same ? grade : first_of(grade),
                   factor * (can_wait ? unseen_birth_urgency : urgency), true);
    }

    if (known != marks) add(Topic::Status, Grade::Exact, factor * slight_urgency, false);
    const bool has_drifted = found.drift_squared[place] > tolerance_squared;
    if (!has_drifted && !(state & BeliefBlock::debt_bits)) return;
    float drift = state & BeliefBlock::owes_track ? drift_after_loss : 0;
    if (has_drifted)
        drift = std::min(std::sqrt(found.drift_squared[place] / tolerance_squared), most_drift_counted);
    const float urgency = urgency_at_tolerance * drift;
    add(state & BeliefBlock::debt_bits ? Topic::Motion : Topic::Correction, grade,
        factor * std::max(static_cast<int>(urgency), slight_urgency), has_drifted);
}

void Beliefs::nominate_layer(const Round& round, Layer layer) {
    const std::vector<BodyBlock>& bodies = round.picture.layers[index_of(layer)];
    std::vector<BeliefBlock>& beliefs = layers_[index_of(layer)];
    const auto blocks = static_cast<std::uint32_t>(bodies.size());
    beliefs.resize(blocks);
    const auto& [eye, half_size, players] = round.viewport;
    Outlook outlook{eye.x,
                    eye.y,
                    half_size.x,
                    half_size.y,
                    round.picture.world->time,
                    ticks_per_snapshot * tick_seconds,
                    layer == Layer::Enemies};
    for (const Vec2 player : players) {
        outlook.player_x[outlook.players] = player.x;
        outlook.player_y[outlook.players++] = player.y;
    }
    Comparison found;
    for (std::uint32_t first = 0; first < blocks; first += Comparison::blocks) {
        compare_(&bodies[first], &beliefs[first], blocks - first, outlook, found);
        if (outlook.is_at_enemies) enemies_ += std::popcount(found.in_view);
        for (std::uint64_t due = found.due; due != 0; due &= due - 1)
            nominate_body(round, layer, first * slots_per_block + std::countr_zero(due), found);
    }
}

void Beliefs::prefetch_start() const {
    for (const std::vector<BeliefBlock>& blocks : layers_)
        prefetch(blocks.data(), std::min<std::size_t>(blocks.size(), Comparison::blocks));
}

void Beliefs::nominate(const Picture& picture, const Viewport& viewport, Insurance insurance,
                       std::vector<Candidate>& due) {
    enemies_ = 0;
    for (std::size_t layer = 0; layer < layers_.size(); ++layer)
        nominate_layer({picture, viewport, insurance, due}, static_cast<Layer>(layer));
}

void Beliefs::tell(const Picture& picture, Vec2 origin, const Candidate& candidate, Entry& entry) {
    const auto [layer, topic, grade] = candidate.section;
    const std::uint32_t slot = entry.slot = candidate.slot, lane = slot % slots_per_block;
    if (topic == Topic::Wound) entry.wound = picture.hits[candidate.hit].wound;
    if (is_hit(topic)) return;

    const BodyBlock& bodies = picture.layers[index_of(layer)][slot / slots_per_block];
    BeliefBlock& beliefs = layers_[index_of(layer)][slot / slots_per_block];
    if (topic == Topic::Status) {
        beliefs.marks[lane] = bodies.marks[lane];
        beliefs.state[lane] &= (1 << BeliefBlock::waited_shift) - 1;
        entry.status = bodies.marks[lane] & status_marks;
        return;
    }
    const Tick now = picture.world->time;
    const Track before = track_in(beliefs, lane);
    const Expectation expected =
        topic == Topic::Correction ? expectation_of(before, now) : expectation_near(origin, slot);
    // A status that is still owed goes on waiting.
    const bool owes_status =
        has_track(topic) && !has_traits(topic) && beliefs.marks[lane] != bodies.marks[lane];
    beliefs.state[lane] = (owes_status ? beliefs.state[lane] & -(1 << BeliefBlock::waited_shift) : 0) |
                          (candidate.is_repeated ? BeliefBlock::owes_repeat : 0) |
                          (topic == Topic::Died ? BeliefBlock::ended : 0);
    if (!has_track(topic)) {
        beliefs.marks[lane] = 0;
        return;
    }
    if (bodies.qualities[lane] & BodyBlock::harmless) beliefs.state[lane] |= BeliefBlock::harmless;
    const Vec2 position{bodies.x[lane], bodies.y[lane]};
    Vec2 velocity{bodies.vx[lane], bodies.vy[lane]};
    if (topic == Topic::Correction && grade == Grade::Far && before.gait == Gait::Steady)
        velocity +=
            (expected.velocity + (position - expected.position) * expected.speed_per_drift - velocity) *
            share_of_past_velocity;
    entry.steps = steps_to(position, velocity, expected, grade);
    set_track(beliefs, lane, track_from(expected, entry.steps, grade, now, flow_));
    if (!has_traits(topic)) return;

    beliefs.marks[lane] = bodies.marks[lane];
    beliefs.digest[lane] = bodies.digest[lane];
    entry.traits = visit_layer(candidate.section.layer, [&]<class Traits>(Traits) {
        Body<Traits> body;
        read_body(*picture.world, slot, body);
        if constexpr (Traits::layer == Layer::Enemies) {
            body.traits.status = bodies.marks[lane] & status_marks;
            body.traits.radius -= usual_radius(*content_, body.traits);
        }
        return packed(body.traits);
    });
}

void Beliefs::doubt(const Candidate& lost) {
    const Topic topic = lost.section.topic;
    std::vector<BeliefBlock>& blocks = layers_[index_of(lost.section.layer)];
    if (is_hit(topic) || lost.slot / slots_per_block >= blocks.size()) return;
    blocks[lost.slot / slots_per_block].state[lost.slot % slots_per_block] |=
        topic == Topic::Correction || topic == Topic::Motion ? BeliefBlock::owes_track
                                                             : BeliefBlock::owes_all;
}

void Beliefs::doubt_all_enemies() {
    for (BeliefBlock& block : layers_[index_of(Layer::Enemies)])
        for (std::uint32_t lane = 0; lane < slots_per_block; ++lane)
            block.state[lane] |= block.marks[lane] != 0 ? BeliefBlock::may_have_strayed : 0;
}

void Beliefs::follow(Flow flow, Tick now) {
    flow_ = std::move(flow);
    for (BeliefBlock& block : layers_[index_of(Layer::Enemies)]) {
        unsigned flowing = 0;
        for (std::uint32_t lane = 0; lane < slots_per_block; ++lane)
            flowing |= unsigned{track_in(block, lane).gait == Gait::Flowing} << lane;
        for (; flowing != 0; flowing &= flowing - 1) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(flowing));
            Track track = track_in(block, lane);
            track.follow(flow_, now);
            set_track(block, lane, track);
        }
    }
}

bool Beliefs::has(const Picture::Hit& hit) const {
    const BeliefBlock& block = layers_[index_of(Layer::Enemies)][hit.slot / slots_per_block];
    return block.marks[hit.slot % slots_per_block] >> occupant_shift == hit.occupant;
}

} // namespace throng
