#include "server/replication/replicator.hpp"

namespace throng {
namespace {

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
constexpr float insured_distance = 130;
constexpr std::uint8_t insured_repeats = 2;
/// A link that loses less needs no insurance.
constexpr float insured_loss = 0.002f;

// A body in the wrong place misleads; a late HP change only delays a number.
constexpr float drift_urgency = 3;
constexpr float birth_urgency = 5;
constexpr float death_urgency = 6;
constexpr float change_urgency = 1;
constexpr float urgency_per_snapshot_waited = 0.4f;

constexpr std::size_t datagram_overhead_bytes = ip_and_udp_bytes + 12 + sealing_bytes;
constexpr std::size_t least_updates_per_snapshot = 8;
/// Past this a client is not answering, and gets only the small openings until it does.
constexpr std::size_t most_in_flight = 400;
constexpr std::size_t silence_limit = 4000;

float tolerance_at(float distance) {
    if (distance < touching_distance) return touching_tolerance;
    return mix(near_tolerance, far_tolerance,
               std::clamp((distance - near_distance) / (far_distance - near_distance), 0.f, 1.f));
}

} // namespace

void Replicator::set_view_half_width(float world_pixels) {
    window_half_width_ = std::clamp(world_pixels, view_half_size.x, widest_view_half_width);
}

void Replicator::settle(const Sent& sent, bool lost) {
    budget_.note_fate(lost);
    if (!lost && sent.records) base_records_ = *sent.records;
    for (const TrackUpdate& update : sent.updates) {
        Belief& belief = beliefs_[index_of(update.layer)][update.slot];
        if (!lost)
            base_tracks_[index_of(update.layer)][update.slot] = update.track;
        else if (belief.sent_in == sent.sequence)
            belief.lost = true;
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

void Replicator::find_candidates(const Picture& picture, Layer layer) {
    const std::vector<Picture::Slot>& slots = picture.layers[index_of(layer)];
    std::vector<Belief>& beliefs = beliefs_[index_of(layer)];
    beliefs.resize(slots.size());
    base_tracks_[index_of(layer)].resize(slots.size());

    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
        const Picture::Slot& body = slots[slot];
        Belief& belief = beliefs[slot];
        const Track& track = belief.track;
        const Vec2 offset = body.position - eye_;
        const float outside =
            std::max(std::abs(offset.x) - view_.x, std::abs(offset.y) - view_.y) - body.extent;
        const bool same_body = track.alive() && track.traits.generation == body.traits.generation;
        const bool in_view =
            body.alive && (body.always_seen || outside < (same_body ? exit_margin : entry_margin));
        const bool must_resend = belief.lost || belief.repeats_owed > 0;
        if (!in_view && !track.alive() && !must_resend) continue;

        const float distance = body.always_seen ? 0 : length(offset);
        float tolerance = outside > 0 && !body.always_seen ? mix(far_tolerance, off_screen_tolerance,
                                                                 std::min(outside / entry_margin, 1.f))
                                                           : tolerance_at(distance);
        const bool harmless = layer != Layer::Enemies && body.traits.owner < max_players;
        if (harmless) tolerance = std::max(tolerance, harmless_tolerance);

        bool is_news = in_view != track.alive() || (in_view && !same_body);
        float urgency = !in_view ? (body.alive ? 1 : death_urgency) : birth_urgency;
        if (in_view && same_body) {
            // What is close enough to touch is corrected before it drifts, not after.
            const float ahead = distance < touching_distance + body.extent ? ticks_per_snapshot : 0;
            const Vec2 drift = body.position + body.velocity * (ahead * tick_seconds) -
                               track.position_at(picture.time + static_cast<double>(ahead));

            is_news = length_squared(drift) > tolerance * tolerance;
            if (!is_news && !must_resend && track.traits == body.traits) continue;
            urgency = is_news ? drift_urgency * length(drift) / tolerance : change_urgency;
        }
        if (in_view && distance < near_distance && !harmless) urgency *= 3;
        urgency += urgency_per_snapshot_waited * static_cast<float>(belief.snapshots_waited++);
        const bool insured = is_news && !harmless && budget_.loss() > insured_loss && track.alive() &&
                             within(track.position_at(picture.time), eye_, insured_distance + body.extent);
        const auto repeats =
            static_cast<std::uint8_t>(insured ? insured_repeats : std::max(0, belief.repeats_owed - 1));
        // A coarse velocity would carry a fast, straight shot off its line.
        candidates_.push_back({urgency, slot, layer, in_view,
                               layer == Layer::Enemies && tolerance > 2 * near_tolerance, repeats});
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
    // The player's own come first, in case not all fit.
    for (const bool own : {true, false})
        for (const Event& event : events)
            if ((event.seat == seat_) == own && visible.size() < most &&
                inside(event.position - eye_, view_ + event.size + event.length))
                visible.push_back(event);
    return visible;
}

TrackUpdate Replicator::update_for(const Picture& picture, const Candidate& candidate) const {
    const Picture::Slot& body = picture.layers[index_of(candidate.layer)][candidate.slot];
    TrackUpdate update{candidate.layer, candidate.slot, {.traits = body.traits}, candidate.coarse};
    Track& track = update.track;
    if (candidate.in_view) {
        const Vec2 pace = body.velocity / static_cast<float>(track_speed_unit);
        track = {Track::State::Alive,
                 picture.time,
                 rounded(body.position.x),
                 rounded(body.position.y),
                 rounded(pace.x),
                 rounded(pace.y),
                 body.traits};
    } else if (const Track& believed = beliefs_[index_of(candidate.layer)][candidate.slot].track;
               !body.alive || (believed.alive() && believed.traits.generation != body.traits.generation)) {
        track.state = Track::State::Ended;
        // The slot has a new body already, and how the old one died is forgotten.
        if (body.alive) track.traits = {.owner = hostile_side};
    }
    return update;
}

std::vector<Bytes> Replicator::replicate(const Picture& picture, const InputReport& input,
                                         std::span<const Event> events) {
    if (in_flight_.size() > silence_limit) return {};
    eye_ = picture.records.players[seat_].motion.position;
    view_ = {std::max(window_half_width_, picture.sight.x), picture.sight.y};
    budget_.refill(picture.tick);
    candidates_.clear();
    for (std::size_t layer = 0; layer < count_of<Layer>; ++layer)
        find_candidates(picture, static_cast<Layer>(layer));

    Opening opening{input, picture.records, visible_events(events)};
    std::vector<Bytes> datagrams;
    std::size_t next = 0;
    std::size_t update_bytes = 0;
    do {
        const bool first = datagrams.empty();
        Sent& sent = in_flight_.emplace_back(Sent{++last_sequence_, picture.tick});
        DatagramWriter writer({epoch_, sent.sequence, base_, picture.tick, picture.time}, eye_,
                              first ? &opening : nullptr, base_records_);
        const std::size_t opening_bytes = first ? writer.size() + datagram_overhead_bytes : 0;
        if (first) {
            sent.records = opening.records;
            keep_affordable(budget_.available() - static_cast<float>(opening_bytes));
        }
        for (; next < candidates_.size() && writer.has_room(); ++next) {
            TrackUpdate& update = sent.updates.emplace_back(update_for(picture, candidates_[next]));
            writer.add(update, base_tracks_[index_of(update.layer)][update.slot]);
            beliefs_[index_of(update.layer)][update.slot] = {.track = update.track,
                                                             .sent_in = sent.sequence,
                                                             .repeats_owed = candidates_[next].repeats_owed};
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
