#include "shared/net/snapshot/replica.hpp"

#include "shared/content/ability.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/enemies.hpp"
#include "shared/math/trig.hpp"

namespace throng {
namespace {

/// Near the player the screen must be true soon; far away it matters more that it is calm.
constexpr float near_smoothing_ticks = 3;
constexpr float far_smoothing_ticks = 14;

constexpr float teleport_distance = 80;
/// An honest server holds no more than this unacknowledged; more would grow the histories without end.
constexpr Sequence most_unacknowledged = 1 << 14;

bool in_range(std::int64_t value, std::size_t count) {
    return value >= 0 && value < static_cast<std::int64_t>(count);
}

bool is_side(std::int32_t owner) {
    return in_range(owner, neutral_side + 1);
}

bool are_sizes(auto... values) {
    return (in_range(values, 1 << 24) && ...);
}

bool is_valid(const Content& content, const EnemyTraits& enemy) {
    return in_range(enemy.kind, content.enemies.size()) && is_side(enemy.last_hitter) &&
           in_range(enemy.elite, content.elites.size() + 1) && are_sizes(enemy.radius, enemy.lunge_length) &&
           in_range(enemy.hp, 1 << 30);
}

bool is_valid(const Content& content, const ShotTraits& shot) {
    return in_range(shot.ability, content.abilities.size()) && is_side(shot.owner) && are_sizes(shot.radius);
}

bool is_valid(const Content& content, const ZoneTraits& zone) {
    return in_range(zone.ability, content.abilities.size()) && is_side(zone.owner) &&
           are_sizes(zone.size, zone.length);
}

bool is_valid(const Content& /*content*/, const PickupTraits& pickup) {
    return in_range(pickup.kind, count_of<PickupKind>) && are_sizes(pickup.value);
}

bool is_valid(const Content& content, const FixtureTraits& fixture) {
    return in_range(fixture.def, content.fixtures.size()) && is_side(fixture.owner) &&
           are_sizes(fixture.level, fixture.percent_filled, fixture.place) && in_range(fixture.hp, 1 << 30);
}

bool is_valid(const Content& content, Layer layer, const PackedTraits& traits) {
    return in_range(traits.generation(), 256) &&
           visit_layer(layer, [&]<class Traits>(Traits) { return is_valid(content, traits.as<Traits>()); });
}

bool is_valid(const Content& content, const Records& records) {
    const auto is_sane = [](const PlayerView& player) {
        const QuickTime& event = player.quick_time;
        return in_range(player.mobility.speed, 1 << 12) && in_range(player.mobility.dash_speed, 1 << 12) &&
               event.dots_done <= quick_time_dots &&
               std::ranges::all_of(event.dots, [](int dot) { return dot < quick_time_buttons; });
    };
    return (records.run.boss == no_def || records.run.boss < content.enemies.size()) &&
           in_range(records.run.stage, 1 << 16) && in_range(records.run.final_stage, 1 << 8) &&
           in_range(records.run.train_gear, 1 << 10) && std::ranges::all_of(records.players, is_sane);
}

Event event_about(EventType type, std::uint32_t slot, const EnemyTraits& enemy, Vec2 position) {
    return {.type = type,
            .seat = static_cast<Seat>(enemy.last_hitter),
            .subject = static_cast<DefIndex>(enemy.kind),
            .position = position,
            .size = static_cast<float>(enemy.radius),
            .body = body_id(slot, enemy.generation)};
}

Event shot_ended(std::uint32_t slot, const Track& track, Vec2 position) {
    const auto shot = track.traits.as<ShotTraits>();
    return {.type = EventType::ShotEnded,
            .seat = static_cast<Seat>(shot.owner),
            .subject = static_cast<DefIndex>(shot.ability),
            .position = position,
            .angle = angle_of(track.velocity()),
            .size = static_cast<float>(shot.radius),
            .body = body_id(slot, shot.generation)};
}

/// Hits and deaths are not sent as events: they follow from what changed.
void derive_events(const TrackUpdate& update, const Track& before, Vec2 position, double view_time,
                   std::vector<Event>& events) {
    const Track& after = update.track;
    const bool same_body =
        before.alive() && after.alive() && before.traits.generation() == after.traits.generation();
    const bool ended = before.alive() && !same_body && after.state != Track::State::Unseen;
    if (update.layer == Layer::Shots && ended) events.push_back(shot_ended(update.slot, before, position));
    if (update.layer != Layer::Enemies) return;

    const auto was = before.traits.as<EnemyTraits>(), is = after.traits.as<EnemyTraits>();
    const bool struck = same_body || (ended && !after.alive() && is.last_hitter != hostile_side);
    if (struck && is.hp < was.hp) {
        Event& hit = events.emplace_back(event_about(EventType::EnemyHit, update.slot, was, position));
        hit.seat = std::min(static_cast<Seat>(is.last_hitter), neutral_side);
        hit.value = was.hp - is.hp;
        hit.critical = (is.status & LastHitCritical) != 0;
    }
    if (ended) events.push_back(event_about(EventType::EnemyDied, update.slot, was, position));
    if (after.alive() && !same_body)
        events.push_back(
            event_about(EventType::EnemyAppeared, update.slot, is, after.position_at(view_time)));
}

} // namespace

Vec2 ReplicaBody::drawn_at(double run_time) const {
    const auto age = static_cast<float>(run_time - corrected);
    return track.position_at(run_time) + correction * std::clamp(1 - age / smoothing_ticks, 0.f, 1.f);
}

std::optional<Replica::Snapshot> Replica::receive(ByteView bytes, Seconds now, double view_time,
                                                  std::vector<Event>& events) {
    DatagramReader reader(bytes);
    const Header& header = reader.header();
    if (header.epoch != epoch_ || !arrivals_.wants(header.sequence)) return {};
    if (header.base > arrivals_.sealed() || header.sequence - header.base > most_unacknowledged)
        throw ProtocolError("a snapshot coded against what was never acknowledged");

    const std::optional<Opening> opening = reader.read_opening(record_history_.as_of(header.base));
    const auto fits = [&](const Event& event) { return fits_content(*content_, event); };
    if (opening && !(is_valid(*content_, opening->records) && std::ranges::all_of(opening->events, fits)))
        throw ProtocolError("a snapshot that names unknown content");
    updates_.clear();
    for (TrackUpdate update; reader.next_body(update); updates_.push_back(update)) {
        auto& histories = histories_[index_of(update.layer)];
        if (update.slot >= histories.size()) histories.resize(update.slot + 1);
        reader.read_track(update, histories[update.slot].as_of(header.base));
        if (update.track.alive() && !is_valid(*content_, update.layer, update.track.traits))
            throw ProtocolError("a body that names unknown content");
    }

    if (opening) events.insert(events.end(), opening->events.begin(), opening->events.end());
    for (const TrackUpdate& update : updates_)
        if (histories_[index_of(update.layer)][update.slot].add(header.sequence, update.track,
                                                                arrivals_.oldest_base()))
            apply(update, view_time, events);
    const bool is_newest =
        opening && record_history_.add(header.sequence, opening->records, arrivals_.oldest_base());
    arrivals_.note(header, now);
    if (!is_newest) return {};
    records_ = opening->records;
    return Snapshot{header, opening->input};
}

void Replica::apply(const TrackUpdate& update, double view_time, std::vector<Event>& events) {
    std::vector<ReplicaBody>& bodies = bodies_[index_of(update.layer)];
    if (update.slot >= bodies.size()) bodies.resize(update.slot + 1);
    ReplicaBody& body = bodies[update.slot];
    const Vec2 drawn = body.drawn_at(view_time);
    derive_events(update, body.track, drawn, view_time, events);

    const bool same_body =
        body.track.alive() && body.track.traits.generation() == update.track.traits.generation();
    const Vec2 jump = drawn - update.track.position_at(view_time);
    body.correction = same_body && length(jump) < teleport_distance ? jump : Vec2{};
    body.corrected = view_time;
    body.smoothing_ticks = update.coarse ? far_smoothing_ticks : near_smoothing_ticks;
    if (!same_body) body.appeared = view_time;
    body.track = update.track;
}

bool fits_content(const Content& content, const Event& event) {
    if (event.type <= EventType::Link)
        return event.seat <= neutral_side && event.subject < content.abilities.size();
    if (event.seat >= max_players) return false;
    switch (event.type) {
    case EventType::Collected: return event.subject < count_of<PickupKind>;
    case EventType::Gained:
        return in_range(event.value, count_of<OfferKind>) &&
               fits_content(content, Kit{.hand = {{{static_cast<OfferKind>(event.value), event.subject}}}});
    case EventType::Evolved: return event.subject < content.weapons.size();
    case EventType::BossEntered:
    case EventType::BossDefeated: return event.subject < content.enemies.size();
    case EventType::FormationEntered: return event.subject < content.formations.size();
    default:
        return event.type < EventType::Discovered ||
               (event.type < EventType::Dashed && event.subject < content.fixtures.size());
    }
}

} // namespace throng
