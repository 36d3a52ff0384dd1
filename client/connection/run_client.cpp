#include "client/connection/run_client.hpp"
#include "shared/sim/state/setup.hpp"

namespace throng {
namespace {

constexpr std::size_t sightings_kept = 12;
/// Teammates are drawn a snapshot behind the horde, so that they are interpolated and not guessed.
constexpr double teammate_delay_ticks = 3;
constexpr double longest_teammate_guess_ticks = 6;
/// With no news for this long, the world stands still instead of flying on.
constexpr double longest_extrapolation_ticks = 60;
constexpr std::size_t most_pending_inputs = 180;
constexpr double own_shot_blend_ticks = 14;
constexpr float on_own_body_radius = 24;
/// A shot first seen further off than this left a turret or a car.
constexpr float own_shot_radius = 160;

} // namespace

RunClient::RunClient(const SharedContent& content, const RunStart& start, const std::vector<Seat>& seats)
    : arena_(arena_of(*content, start.setup)), replica_(content, start.epoch),
      sender_(start.epoch, seats.size()) {
    for (const Seat seat : seats) own_.push_back({seat, Prediction(arena_)});
}

double RunClient::run_time_at(double tick) const {
    const RunView& run = replica_.records().run;
    return run.paused || run.phase == Phase::Over
               ? snapshot_.time
               : snapshot_.time + std::min(tick - snapshot_.tick, longest_extrapolation_ticks);
}

void RunClient::receive(ByteView datagram, Seconds now, SessionStats& stats, std::vector<Event>& events) {
    clock_.advance(now);
    const std::size_t first_new_event = events.size();
    const auto snapshot = replica_.receive(datagram, now, run_time_at(clock_.view_tick()), events);
    stats.loss = replica_.arrivals().recent_loss();
    if (!snapshot) return;
    if (snapshot->header.tick <= snapshot_.tick) throw ProtocolError("a snapshot that goes back in time");

    snapshot_ = snapshot->header;
    last_heard_ = now;
    newest_input_received_ = snapshot->input.newest;
    clock_.note_snapshot(snapshot_.tick, snapshot->input, stats.round_trip_ms, now);
    const auto& players = replica_.records().players;
    Sighting& sighting = sightings_.emplace_back(Sighting{snapshot_.tick});
    for (Seat seat = 0; seat < max_players; ++seat) sighting.positions[seat] = players[seat].motion.position;
    if (sightings_.size() > sightings_kept) sightings_.pop_front();

    ++stats.snapshots;
    stats.server_tick_ms = snapshot->input.step_microseconds / 1000.0;
    stats.prediction_error_px = 0;
    for (OwnSeat& own : own_) {
        stats.prediction_error_px = std::max<double>(
            stats.prediction_error_px, own.prediction.reconcile(snapshot_.tick, players[own.seat]));
        // What a player casts from their own body should start at the body they see.
        for (Event& event : std::span(events).subspan(first_new_event))
            if (is_cosmetic(event.type) && event.seat == own.seat &&
                within(event.position, sighting.positions[own.seat], on_own_body_radius))
                event.position = drawn_position(own);
    }
    if (stats.prediction_error_px > 1) ++stats.corrections;
}

void RunClient::predict(std::size_t index, std::vector<Event>& events) {
    OwnSeat& own = own_[index];
    Prediction& prediction = own.prediction;
    const double due = std::floor(clock_.own_tick());
    while (prediction.tick() < due && prediction.pending().size() < most_pending_inputs) {
        InputFrame frame = frame_of(own.controls);
        frame.view_delay = static_cast<std::uint8_t>(
            std::clamp<long>(std::lround(clock_.own_tick() - clock_.view_tick()), 0, max_view_delay_ticks));
        // After a hitch the older ticks are too late to count, so a press goes into the newest.
        if (prediction.tick() + 1 < due)
            frame.buttons = 0;
        else
            own.controls.pressed = 0;
        const Vec2 from = prediction.motion().position;
        if (prediction.play(frame))
            events.push_back({.type = EventType::Dashed,
                              .seat = own.seat,
                              .position = from,
                              .angle = angle_of(prediction.motion().facing())});
        clock_.note_input(prediction.tick());
        sender_.add(index, prediction.tick(), frame);
    }
}

std::optional<InputPacket> RunClient::update(Seconds now, std::span<const Controls> controls,
                                             std::vector<Event>& events) {
    if (!started()) return {};
    clock_.advance(now);
    const Seconds elapsed = std::max(0.0, now - std::exchange(last_update_, now));
    for (std::size_t i = 0; i < own_.size(); ++i) {
        OwnSeat& own = own_[i];
        const Controls held = i < controls.size() ? controls[i] : Controls{};
        own.controls = {held.move, static_cast<std::uint8_t>(own.controls.pressed | held.pressed)};
        own.prediction.fade_correction(elapsed);
        predict(i, events);
    }
    return sender_.take(now, newest_input_received_, replica_.arrivals());
}

Vec2 RunClient::position_at(Seat seat, double tick) const {
    if (sightings_.size() == 1) return sightings_.front().positions[seat];
    const auto later = std::find_if(sightings_.begin() + 1, sightings_.end() - 1,
                                    [&](const Sighting& sighting) { return sighting.tick >= tick; });
    const Sighting& earlier = *(later - 1);
    const double share =
        (std::clamp<double>(tick, earlier.tick, later->tick + longest_teammate_guess_ticks) - earlier.tick) /
        (later->tick - earlier.tick);
    return earlier.positions[seat] +
           (later->positions[seat] - earlier.positions[seat]) * static_cast<float>(share);
}

Vec2 RunClient::drawn_position(const OwnSeat& own) const {
    return own.prediction.drawn_position(
        frame_of(own.controls),
        static_cast<float>(std::clamp(clock_.own_tick() - own.prediction.tick(), 0.0, 1.0)));
}

template <class Traits>
void RunClient::fill_bodies(Scene& scene, std::span<const Seat> predicted) const {
    std::vector<Body<Traits>>& bodies = scene.bodies<Traits>();
    bodies.clear();
    std::array<Vec2, max_players> true_positions{};
    for (const Seat seat : predicted) true_positions[seat] = position_at(seat, clock_.view_tick());
    const std::vector<ReplicaBody>& known = replica_.bodies(Traits::layer);
    for (std::uint32_t slot = 0; slot < known.size(); ++slot) {
        const Track& track = known[slot].track;
        if (!known[slot].alive) continue;
        Body<Traits>& body = bodies.emplace_back(known[slot].as_seen_at<Traits>(scene.time, slot));
        place_in_world(scene, body);
        // A predicted player's shots leave the body that is drawn, and ease onto their true line.
        if constexpr (Traits::layer == Layer::Shots)
            for (const Seat seat : predicted)
                if (body.traits.owner == seat &&
                    within(track.position_at(known[slot].appeared), true_positions[seat], own_shot_radius))
                    body.position +=
                        (scene.players[seat].motion.position - true_positions[seat]) *
                        static_cast<float>(std::clamp(
                            1 - (scene.time - known[slot].appeared) / own_shot_blend_ticks, 0.0, 1.0));
    }
}

void RunClient::fill(Scene& scene, Seat self, std::span<const RunClient* const> companions) const {
    scene.self = self;
    scene.couch = 0;
    scene.show_arena(arena_);
    scene.time = run_time_at(clock_.view_tick());
    scene.own_time = run_time_at(clock_.own_tick());
    scene.run = replica_.records().run;
    scene.players = replica_.records().players;
    for (Seat seat = 0; seat < max_players; ++seat)
        scene.players[seat].motion.position = position_at(seat, clock_.view_tick() - teammate_delay_ticks);
    std::vector<Seat> predicted;
    const auto place = [&](const RunClient& client) {
        for (const OwnSeat& own : client.own_) {
            scene.players[own.seat].motion = own.prediction.motion();
            scene.players[own.seat].motion.position = client.drawn_position(own);
            predicted.push_back(own.seat);
            if (own.seat != self) scene.couch |= 1 << own.seat;
        }
    };
    place(*this);
    for (const RunClient* companion : companions) place(*companion);
    for_each_layer([&]<class Traits>(Traits) { fill_bodies<Traits>(scene, predicted); });
}

} // namespace throng
