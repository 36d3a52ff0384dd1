#include "shared/net/snapshot/replica.hpp"

#include "shared/content/ability.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/enemies.hpp"
#include "shared/math/trig.hpp"
#include "shared/view/body_events.hpp"

namespace throng {
namespace {

/// Near the player the screen must be true soon; far away it matters more that it is calm.
constexpr float near_smoothing_ticks = 3;
constexpr float far_smoothing_ticks = 14;

constexpr float teleport_distance = 80;
/// An honest server holds no more than this unacknowledged; more would grow the history without end.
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
    return in_range(enemy.kind, content.enemies.size()) && in_range(enemy.elite, content.elites.size() + 1) &&
           are_sizes(std::int64_t{enemy.radius} + usual_radius(content, enemy), enemy.lunge_length);
}

bool is_valid(const Content& content, const ShotTraits& shot) {
    return in_range(shot.ability, content.abilities.size()) && is_side(shot.owner) && are_sizes(shot.radius);
}

bool is_valid(const Content& content, const ZoneTraits& zone) {
    return in_range(zone.ability, content.abilities.size()) && is_side(zone.owner) &&
           are_sizes(zone.size, zone.length) &&
           in_range(zone.guise, 1 + (content.abilities[zone.ability].delivery == Delivery::Tether
                                         ? max_players
                                         : content.enemies.size()));
}

bool is_valid(const Content& /*content*/, const PickupTraits& pickup) {
    return in_range(pickup.kind, count_of<PickupKind>) && are_sizes(pickup.value);
}

bool is_valid(const Content& content, const FixtureTraits& fixture) {
    return in_range(fixture.def, content.fixtures.size()) && is_side(fixture.owner) &&
           are_sizes(fixture.level, fixture.percent_filled, fixture.place) && in_range(fixture.hp, 1 << 30);
}

bool is_valid(const Content& content, Layer layer, const PackedTraits& traits) {
    return visit_layer(layer, [&]<class Traits>(Traits) { return is_valid(content, traits.as<Traits>()); });
}

bool is_valid(const Content& content, Records& records) {
    const auto is_bounded = []<class Value>(const Value& value) {
        if constexpr (std::is_same_v<Value, std::int32_t>)
            return value >= least_in_record && value <= most_in_record;
        else
            return true;
    };
    const auto is_sane = [](const PlayerView& player) {
        const QuickTime& event = player.quick_time;
        return in_range(player.mobility.speed, 1 << 12) && in_range(player.mobility.dash_speed, 1 << 12) &&
               in_range(player.mobility.leash, 1 << 12) && inside(player.mobility.push, Vec2(1 << 12)) &&
               in_range(player.gold, 1 << 30) && event.dots_done <= quick_time_dots &&
               std::ranges::all_of(event.dots, [](int dot) { return dot < quick_time_buttons; });
    };
    const auto may_be_raid = [&](DefIndex raid) { return raid == no_def || raid < content.raids.size(); };
    return all_leaves(records, is_bounded) &&
           (records.run.event == no_def || records.run.event < content.events.size()) &&
           may_be_raid(records.run.raid) && may_be_raid(records.run.next_raid) &&
           (records.run.boss == no_def || records.run.boss < content.enemies.size()) &&
           in_range(records.run.stage, 1 << 16) && in_range(records.run.level, 1 << 16) &&
           in_range(records.run.final_stage, 1 << 8) && in_range(records.run.train_gear, 1 << 10) &&
           std::ranges::all_of(records.players, is_sane);
}

template <class Traits>
Body<Traits> as_drawn(std::uint32_t slot, const ReplicaBody& body, double view_time) {
    const auto traits = body.traits.as<Traits>();
    return {body_id(slot, traits.generation), body.drawn_at(view_time), body.track.velocity, traits};
}

} // namespace

std::optional<Replica::Snapshot> Replica::receive(ByteView bytes, Seconds now, double view_time,
                                                  std::vector<Event>& events) {
    DatagramReader reader(bytes);
    const Header& header = reader.header();
    if (header.epoch != epoch_ || !arrivals_.wants(header.sequence) || header.tick < newest_.tick) return {};
    if (header.base > arrivals_.sealed() || header.sequence - header.base > most_unacknowledged)
        throw ProtocolError("a snapshot coded against what was never acknowledged");

    std::optional<Opening> opening;
    if (!reader.opening().empty()) {
        opening =
            read_opening(reader.opening(), {record_history_.as_of(header.base), header.tick, header.origin});
        const auto fits = [&](const Event& event) { return fits_content(*content_, event); };
        if (!is_valid(*content_, opening->records) || !std::ranges::all_of(opening->events, fits))
            throw ProtocolError("a snapshot that names unknown content");
        events.insert(events.end(), opening->events.begin(), opening->events.end());
    }
    if (header.tick > newest_.tick) follow_new_flow();
    newest_ = header;
    if (!reader.flow().is_empty()) new_flow_ = reader.flow();
    for (Entry entry; reader.next(entry);) apply(entry, {header, reader.section(), view_time, events});

    const bool is_newest =
        opening && record_history_.add(header.sequence, opening->records, arrivals_.oldest_base());
    arrivals_.note(header, now);
    if (!is_newest) return {};
    records_ = opening->records;
    return Snapshot{header, opening->input};
}

void Replica::follow_new_flow() {
    if (new_flow_.is_empty()) return;
    flow_ = std::exchange(new_flow_, {});
    for (ReplicaBody& body : bodies_[index_of(Layer::Enemies)])
        if (body.alive && body.track.gait == Gait::Flowing) body.track.follow(flow_, newest_.time);
}

void Replica::apply(const Entry& entry, const Delivery& delivery) {
    const auto& [header, section, view_time, events] = delivery;
    std::vector<ReplicaBody>& bodies = bodies_[index_of(section.layer)];
    if (has_traits(section.topic) && entry.slot >= bodies.size()) bodies.resize(entry.slot + 1);
    if (entry.slot >= bodies.size()) return;
    ReplicaBody& body = bodies[entry.slot];
    // Its first datagram was lost, and it will be sent again.
    if (!body.alive && !has_traits(section.topic)) return;

    switch (section.topic) {
    case Topic::Wound: {
        Event& hit = events.emplace_back(
            enemy_event(EventType::EnemyHit, as_drawn<EnemyTraits>(entry.slot, body, view_time)));
        hit.seat = entry.wound.hitter;
        hit.value = entry.wound.damage;
        hit.critical = entry.wound.critical;
        hit.length = static_cast<float>(entry.wound.health) / Wound::health_steps;
        break;
    }
    case Topic::Graze:
        events.push_back(
            enemy_event(EventType::EnemyHit, as_drawn<EnemyTraits>(entry.slot, body, view_time)));
        break;
    case Topic::Left: body.alive = false; break;
    case Topic::Died: end(body, entry.slot, delivery); break;
    case Topic::Successor:
        end(body, entry.slot, delivery);
        retrack(body, entry, delivery);
        break;
    case Topic::Status: {
        auto enemy = body.traits.as<EnemyTraits>();
        enemy.status = entry.status;
        body.traits = packed(enemy);
        break;
    }
    default: retrack(body, entry, delivery);
    }
}

void Replica::end(ReplicaBody& body, std::uint32_t slot, const Delivery& delivery) {
    const auto& [header, section, view_time, events] = delivery;
    if (!std::exchange(body.alive, false)) return;
    if (section.layer == Layer::Enemies)
        events.push_back(enemy_event(EventType::EnemyDied, as_drawn<EnemyTraits>(slot, body, view_time)));
    if (section.layer == Layer::Shots)
        events.push_back(shot_ended(as_drawn<ShotTraits>(slot, body, view_time)));
}

void Replica::retrack(ReplicaBody& body, const Entry& entry, const Delivery& delivery) {
    const auto& [header, section, view_time, events] = delivery;
    if (has_traits(section.topic) && !is_valid(*content_, section.layer, entry.traits))
        throw ProtocolError("a body that names unknown content");
    const Vec2 drawn = body.drawn_at(view_time);
    body.track = track_from(section.topic == Topic::Correction ? expectation_of(body.track, header.time)
                                                               : expectation_near(header.origin, entry.slot),
                            entry.steps, section.grade, header.time, flow_);
    const Vec2 jump = drawn - body.track.position_at(view_time);
    const bool continues = body.alive && within(jump, {}, teleport_distance);
    // A blow is a jolt anyway, and an enemy that lingered would seem to touch.
    body.correction = continues && section.grade != Grade::NearTumble ? jump : Vec2{};
    body.corrected = view_time;
    body.smoothing_ticks =
        grade_steps[index_of(section.grade)].is_far ? far_smoothing_ticks : near_smoothing_ticks;
    if (!has_traits(section.topic)) return;

    // One that is alive and far from here is the slot's last body, whose end was lost.
    const std::int32_t generation = (body.traits.generation() + (continues ? 0 : 1)) % 256;
    body.traits = entry.traits;
    if (auto enemy = entry.traits.as<EnemyTraits>(); section.layer == Layer::Enemies) {
        enemy.radius += usual_radius(*content_, enemy);
        body.traits = packed(enemy);
    }
    body.traits.set_generation(generation);
    body.alive = true;
    if (continues) return;
    body.appeared = view_time;
    if (section.layer == Layer::Enemies)
        events.push_back(
            enemy_event(EventType::EnemyAppeared, as_drawn<EnemyTraits>(entry.slot, body, view_time)));
}

bool fits_content(const Content& content, const Event& event) {
    if (event.type == EventType::Reacted)
        return event.seat < max_players && event.subject < content.abilities.size() &&
               content.abilities[event.subject].reaction != no_def;
    if (is_of_ability(event.type))
        return event.seat <= neutral_side && event.subject < content.abilities.size();
    if (event.seat >= max_players) return false;
    switch (event.type) {
    case EventType::Collected: return event.subject < count_of<PickupKind>;
    case EventType::Gained:
        return in_range(event.value, count_of<OfferKind>) &&
               fits_content(content, Kit{.hand = {{{static_cast<OfferKind>(event.value), event.subject}}}});
    case EventType::Gave: return event.subject < max_players;
    case EventType::Evolved: return event.subject < content.weapons.size();
    case EventType::EventBegan:
    case EventType::EventWon:
    case EventType::EventLost: return event.subject < content.events.size();
    case EventType::BossPhase:
        return event.subject < content.enemies.size() && event.value >= 2 &&
               event.value <= std::ssize(content.enemies[event.subject].phases) + 1;
    case EventType::BossEntered:
    case EventType::BossDefeated: return event.subject < content.enemies.size();
    case EventType::FormationEntered: return event.subject < content.formations.size();
    default:
        return event.type < EventType::Discovered ||
               (event.type < EventType::Dashed && event.subject < content.fixtures.size());
    }
}

} // namespace throng
