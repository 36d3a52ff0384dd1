#include "server/replication/replicator.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/view/observe.hpp"

#include <bit>

namespace throng {
namespace {

/// A client ignores what comes before it knows of the run, so waiting for its answer could last for ever.
constexpr Tick longest_skip_ticks = ticks_per_second / 2;
/// The camera follows the predicted player, who is ahead of this one; bodies are sent before it gets there.
constexpr float entry_margin = 110;
constexpr float exit_margin = 190;

constexpr float touching_distance = 60;
constexpr float touching_tolerance = 1.9f;
constexpr float near_distance = 202;
constexpr float near_tolerance = 2.85f;
constexpr float far_distance = 280;
constexpr float far_tolerance = 11;
constexpr float off_screen_tolerance = 24;
/// Nothing depends on exactly where a coin or a friendly shot is.
constexpr float harmless_tolerance = 7;

/// Waiting a round trip to learn of a loss would leave a false picture just where contact is judged, so
/// updates this near go out in several snapshots running.
constexpr float insured_distance = 210;
constexpr std::uint8_t insured_repeats = 2;
/// A link that loses less needs no insurance.
constexpr float insured_loss = 0.0002f;

// A body in the wrong place misleads; a late HP change only delays a number.
constexpr float drift_urgency = 3;
constexpr float birth_urgency = 5;
constexpr float death_urgency = 6;
constexpr float change_urgency = 1;
constexpr float urgency_per_snapshot_waited = 0.4f;

constexpr std::size_t datagram_overhead_bytes = ip_and_udp_bytes + 12 + sealing_bytes;
constexpr std::size_t least_updates_per_snapshot = 8;
constexpr std::size_t usual_updates_per_datagram = 400;
/// Past this a client is not answering, and gets only the small openings until it does.
constexpr std::size_t most_in_flight = 400;
constexpr std::size_t silence_limit = 4000;

constexpr FloatLanes zeros{};

FloatLanes greater(FloatLanes a, FloatLanes b) {
    return a > b ? a : b;
}

/// From 0 to 1 as the value goes from one bound to the other.
FloatLanes ramp(FloatLanes value, float from, float to) {
    const FloatLanes share = greater((value - from) * (1 / (to - from)), zeros);
    return share < 1 ? share : zeros + 1;
}

/// Bit `n` is set where lane `n` holds.
unsigned bits_of(IntLanes condition) {
    const IntLanes bits = condition & IntLanes{1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}

} // namespace

void Replicator::set_view(const SetView& view) {
    is_over_stream_ = view.is_over_stream;
    followed_ = view.follows % max_players;
    window_half_width_ = std::clamp(view.half_width, view_half_size.x, widest_view_half_width);
}

void Replicator::settle(const Sent& sent, bool lost) {
    budget_.note_fate(lost);
    if (!lost && sent.records) base_records_ = *sent.records;
    prefetch(sent.updates.data(), sent.updates.size());
    for (const TrackUpdate& update : sent.updates) prefetch(&bases_[index_of(update.layer)][update.slot]);
    for (const TrackUpdate& update : sent.updates) {
        Base& base = bases_[index_of(update.layer)][update.slot];
        if (!lost) {
            base.track = update.track;
        } else if (base.last_sent_in == sent.sequence) {
            IntLanes& owed = beliefs_[index_of(update.layer)][update.slot / slots_per_block].sends_owed;
            if (const std::uint32_t lane = update.slot % slots_per_block; owed[lane] == 0) owed[lane] = 1;
        }
    }
}

void Replicator::acknowledge(const Acknowledgement& acknowledgement, Tick now) {
    if (acknowledgement.newest > std::max(newest_heard_, base_) && acknowledgement.newest <= last_sequence_) {
        newest_heard_ = acknowledgement.newest;
        budget_.note_round_trip(now - in_flight_[newest_heard_ - base_ - 1].tick, now);
    }
    auto missing = acknowledgement.missing.begin();
    for (; !in_flight_.empty() && in_flight_.front().sequence <= acknowledgement.sealed;
         in_flight_.pop_front()) {
        base_ = in_flight_.front().sequence;
        while (missing != acknowledgement.missing.end() && missing->last < base_) ++missing;
        settle(in_flight_.front(), missing != acknowledgement.missing.end() && missing->first <= base_);
    }
}

[[gnu::always_inline]] inline Replicator::Comparison
Replicator::compare(const Picture::Block& bodies, const Beliefs& beliefs, Tick time) const {
    const FloatLanes dx = bodies.always_seen ? zeros : bodies.x - eye_.x;
    const FloatLanes dy = bodies.always_seen ? zeros : bodies.y - eye_.y;
    const FloatLanes squared = dx * dx + dy * dy;
    const FloatLanes outside =
        greater(greater(dx, -dx) - view_.x, greater(dy, -dy) - view_.y) - bodies.extent;
    const IntLanes same_body = beliefs.occupant == bodies.occupant;
    const IntLanes in_view =
        (bodies.occupant != 0) & (outside < (same_body ? zeros + exit_margin : zeros + entry_margin));

    const FloatLanes tolerance =
        greater((squared < touching_distance * touching_distance ? zeros + touching_tolerance
                                                                 : zeros + near_tolerance) +
                    (far_tolerance - near_tolerance) *
                        ramp(squared, near_distance * near_distance, far_distance * far_distance) +
                    (off_screen_tolerance - far_tolerance) * ramp(outside, 0, entry_margin),
                bodies.harmless ? zeros + harmless_tolerance : zeros);
    // What is close enough to touch is corrected before it drifts, not after.
    const FloatLanes reach = bodies.extent + touching_distance;
    const FloatLanes ahead = squared < reach * reach ? zeros + ticks_per_snapshot * tick_seconds : zeros;
    const FloatLanes age = __builtin_convertvector(time - beliefs.time, FloatLanes) * tick_seconds + ahead;
    const FloatLanes drift_x = bodies.x + bodies.vx * ahead - (beliefs.x + beliefs.vx * age);
    const FloatLanes drift_y = bodies.y + bodies.vy * ahead - (beliefs.y + beliefs.vy * age);
    const FloatLanes drift_squared = drift_x * drift_x + drift_y * drift_y;

    const IntLanes continues = in_view & same_body;
    const IntLanes is_news =
        (in_view | (beliefs.occupant != 0)) & (~continues | (drift_squared > tolerance * tolerance));
    const IntLanes is_due =
        is_news | (beliefs.sends_owed > 0) | (continues & (beliefs.digest != bodies.digest));
    return {squared, tolerance, drift_squared, in_view, continues, is_news, is_due};
}

void Replicator::nominate(const Picture& picture, Layer layer, std::uint32_t slot, const Comparison& found) {
    prefetch(&bases_[index_of(layer)][slot]);
    const Picture::Block& bodies = picture.layers[index_of(layer)][slot / slots_per_block];
    Beliefs& beliefs = beliefs_[index_of(layer)][slot / slots_per_block];
    const std::uint32_t lane = slot % slots_per_block;
    const bool in_view = found.in_view[lane] != 0, harmless = bodies.harmless[lane] != 0;

    float urgency = in_view ? birth_urgency : bodies.occupant[lane] != 0 ? 1 : death_urgency;
    if (found.continues[lane])
        urgency = std::max(change_urgency, static_cast<float>(-found.is_news[lane]) * drift_urgency *
                                               std::sqrt(found.drift_squared[lane]) / found.tolerance[lane]);
    if (found.distance_squared[lane] < near_distance * near_distance && in_view && !harmless) urgency *= 3;
    urgency += urgency_per_snapshot_waited * static_cast<float>(beliefs.snapshots_waited[lane]++);

    int repeats = std::max(0, beliefs.sends_owed[lane] - 1);
    if (budget_.loss() > insured_loss && found.is_news[lane] && !harmless && beliefs.occupant[lane] != 0) {
        const float age = static_cast<float>(picture.world->time - beliefs.time[lane]) * tick_seconds;
        const Vec2 shown =
            Vec2(beliefs.x[lane], beliefs.y[lane]) + Vec2(beliefs.vx[lane], beliefs.vy[lane]) * age;
        if (within(shown, eye_, insured_distance + bodies.extent[lane])) repeats = insured_repeats;
    }
    // A coarse velocity would carry a fast, straight shot off its line.
    const bool coarse = layer == Layer::Enemies && found.tolerance[lane] > 2 * near_tolerance;
    candidates_.push_back({urgency, slot, layer, in_view, coarse, static_cast<std::uint8_t>(repeats)});
}

void Replicator::find_candidates(const Picture& picture, Layer layer) {
    const std::vector<Picture::Block>& blocks = picture.layers[index_of(layer)];
    std::vector<Beliefs>& beliefs = beliefs_[index_of(layer)];
    beliefs.resize(blocks.size());
    bases_[index_of(layer)].resize(blocks.size() * slots_per_block);

    // Which slots are due cannot be predicted, so a batch is compared before any is looked at.
    constexpr std::uint32_t batch = 64 / slots_per_block;
    std::array<Comparison, batch> found;
    for (std::uint32_t first = 0; first < blocks.size(); first += batch) {
        const std::size_t count = std::min<std::size_t>(batch, blocks.size() - first);
        std::uint64_t due = 0;
        for (std::uint32_t block = 0; block < count; ++block) {
            if (first + block + batch < blocks.size()) prefetch(&beliefs[first + block + batch]);
            found[block] = compare(blocks[first + block], beliefs[first + block], picture.world->time);
            due |= std::uint64_t{bits_of(found[block].is_due)} << block * slots_per_block;
        }
        for (; due != 0; due &= due - 1) {
            const auto offset = static_cast<std::uint32_t>(std::countr_zero(due));
            nominate(picture, layer, first * slots_per_block + offset, found[offset / slots_per_block]);
        }
    }
}

void Replicator::keep_affordable(float bytes) {
    const std::size_t affordable =
        in_flight_.size() > most_in_flight
            ? 0
            : std::max(least_updates_per_snapshot,
                       static_cast<std::size_t>(std::max(0.f, bytes / bytes_per_update_)));
    if (candidates_.size() <= affordable) return;
    std::ranges::nth_element(candidates_, candidates_.begin() + static_cast<std::ptrdiff_t>(affordable),
                             std::greater{}, &Candidate::urgency);
    candidates_.resize(affordable);
    std::ranges::sort(candidates_, {}, [](const Candidate& candidate) {
        return index_of(candidate.layer) * max_slots + candidate.slot;
    });
}

std::vector<Event> Replicator::visible_events(std::span<const Event> events) const {
    constexpr float bytes_per_event = 7;
    constexpr float share_of_budget = 0.15f;
    const auto most = std::clamp<std::size_t>(
        static_cast<std::size_t>(std::max(0.f, budget_.available()) * share_of_budget / bytes_per_event), 4,
        max_events_per_snapshot);
    std::vector<Event> visible;
    visible.reserve(most);
    // The player's own come first, in case not all fit.
    for (const bool own : {true, false})
        for (const Event& event : events)
            if ((event.seat == followed_) == own && visible.size() < most &&
                inside(event.position - eye_, view_ + event.size + event.length))
                visible.push_back(event);
    return visible;
}

TrackUpdate Replicator::update_for(const Picture& picture, const Candidate& candidate) const {
    const std::uint32_t block = candidate.slot / slots_per_block, lane = candidate.slot % slots_per_block;
    const Picture::Block& bodies = picture.layers[index_of(candidate.layer)][block];
    TrackUpdate update{candidate.layer, candidate.slot, {}, candidate.coarse};
    Track& track = update.track;
    const bool alive = visit_layer(candidate.layer, [&]<class Traits>(Traits) {
        Body<Traits> body;
        const bool exists = read_body(*picture.world, candidate.slot, body);
        track.traits = packed(body.traits);
        return exists;
    });
    if (candidate.in_view) {
        track.state = Track::State::Alive;
        track.time = picture.world->time;
        track.x = rounded(bodies.x[lane]);
        track.y = rounded(bodies.y[lane]);
        track.vx = rounded(bodies.vx[lane] / track_speed_unit);
        track.vy = rounded(bodies.vy[lane] / track_speed_unit);
    } else if (const std::int32_t believed = beliefs_[index_of(candidate.layer)][block].occupant[lane];
               !alive || (believed != 0 && believed != bodies.occupant[lane])) {
        track.state = Track::State::Ended;
        // The slot has a new body already, and how the old one died is forgotten.
        if (alive) track.traits = packed(EnemyTraits{.last_hitter = hostile_side});
    }
    return update;
}

void Replicator::believe(const Picture& picture, const TrackUpdate& update, int sends_owed) {
    const std::uint32_t block = update.slot / slots_per_block, lane = update.slot % slots_per_block;
    const Picture::Block& bodies = picture.layers[index_of(update.layer)][block];
    Beliefs& beliefs = beliefs_[index_of(update.layer)][block];
    const Track& track = update.track;
    beliefs.x[lane] = static_cast<float>(track.x);
    beliefs.y[lane] = static_cast<float>(track.y);
    beliefs.vx[lane] = track.velocity().x;
    beliefs.vy[lane] = track.velocity().y;
    beliefs.time[lane] = track.time;
    beliefs.digest[lane] = bodies.digest[lane];
    beliefs.occupant[lane] = track.alive() ? bodies.occupant[lane] : 0;
    beliefs.sends_owed[lane] = sends_owed;
    beliefs.snapshots_waited[lane] = 0;
}

/// The acknowledgements tell, and not the socket, since the queue may be in a proxy or anywhere else on the
/// way.
bool Replicator::is_backed_up(Tick now) const {
    const Sequence heard = std::max(newest_heard_, base_);
    return is_over_stream_ && heard < last_sequence_ && now - in_flight_.back().tick < longest_skip_ticks &&
           budget_.is_overdue(static_cast<float>(now - in_flight_[heard - base_].tick));
}

std::vector<Bytes> Replicator::replicate(const Picture& picture, const InputReport& input,
                                         std::span<const Event> events) {
    if (in_flight_.size() > silence_limit || is_backed_up(picture.world->tick)) return {};
    const World& world = *picture.world;
    eye_ = picture.records.players[followed_].motion.position;
    view_ = {std::max(window_half_width_, world.arena.sight().x), world.arena.sight().y};
    budget_.refill(world.tick);
    candidates_.clear();
    for (std::size_t layer = 0; layer < count_of<Layer>; ++layer)
        find_candidates(picture, static_cast<Layer>(layer));

    Opening opening{input, picture.records, visible_events(events)};
    std::vector<Bytes> datagrams;
    std::size_t next = 0;
    std::size_t update_bytes = 0;
    do {
        const bool first = datagrams.empty();
        Sent& sent = in_flight_.emplace_back(Sent{++last_sequence_, world.tick});
        DatagramWriter writer({epoch_, sent.sequence, base_, world.tick, world.time}, eye_,
                              first ? &opening : nullptr, base_records_);
        const std::size_t opening_bytes = first ? writer.size() + datagram_overhead_bytes : 0;
        if (first) {
            sent.records = opening.records;
            keep_affordable(budget_.available() - static_cast<float>(opening_bytes));
        }
        sent.updates.reserve(std::min(candidates_.size() - next, usual_updates_per_datagram));
        for (; next < candidates_.size() && writer.has_room(); ++next) {
            TrackUpdate& update = sent.updates.emplace_back(update_for(picture, candidates_[next]));
            Base& base = bases_[index_of(update.layer)][update.slot];
            writer.add(update, base.track);
            base.last_sent_in = sent.sequence;
            believe(picture, update, candidates_[next].repeats_owed);
        }
        const std::size_t wire_bytes =
            datagrams.emplace_back(writer.finish()).size() + datagram_overhead_bytes;
        budget_.spend(wire_bytes);
        update_bytes += wire_bytes - std::min(wire_bytes, opening_bytes);
    } while (next < candidates_.size());

    if (next >= least_updates_per_snapshot)
        bytes_per_update_ =
            mix(bytes_per_update_, std::max(1.f, static_cast<float>(update_bytes) / static_cast<float>(next)),
                0.3f);
    return datagrams;
}

} // namespace throng
