#include "client/visit/visit.hpp"

#include "client/connection/playback.hpp"
#include "client/visit/recorder.hpp"
#include "client/visit/shared_view.hpp"
#include "shared/storage/profile.hpp"

#include <thread>

namespace throng::client {
namespace {

/// Longer than a slow frame, and far shorter than the server waits.
constexpr Seconds stall_seconds = 0.25;

/// How long the autopilot leaves the results on the screen.
constexpr Seconds results_seconds = 10;

} // namespace

struct Visit::Parts {
    Parts(const Venue& venue, std::unique_ptr<OwnServer> own, const Options& options,
          const std::shared_ptr<Profile>& profile, ReplayLibrary& replays,
          std::shared_ptr<ContentCache> cache, const Settings& chosen)
        : settings(chosen), server(std::move(own)),
          session({.server = server ? Address{"localhost", server->port()} : venue.address,
                   .name = player_name(options, chosen),
                   .password = venue.password,
                   .room = venue.room,
                   .setup = venue.setup ? venue.setup : options.setup,
                   .link = options.link,
                   .profile = profile,
                   .own_server = server ? server->network() : nullptr,
                   .wish = venue.wish,
                   .seats = static_cast<std::uint8_t>(venue.spectates ? 0 : 1),
                   .party = static_cast<std::uint8_t>(options.seats),
                   .records = true,
                   .rejoins = venue.rejoins,
                   .returns = venue.returns,
                   .cache = std::move(cache)},
                  profile->identity(), steady_now()),
          couch(options, chosen, profile), recorder(session, replays) {}

    void keep_alive(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(15));
            const std::unique_lock held(mutex, std::try_to_lock);
            if (!held || steady_now() - last_frame <= stall_seconds) continue;
            session.update(steady_now(), {});
            couch.keep_alive(steady_now());
        }
    }

    const Settings& settings;
    std::unique_ptr<OwnServer> server;
    Session session;
    Couch couch;
    Recorder recorder;
    std::optional<Pilot> pilot;
    std::uint64_t presented_run = 0;
    Vec2 view_half = view_half_size;
    std::optional<bool> quick_time_events;
    Seconds last_played = -results_seconds;
    Seconds last_frame = steady_now();
    std::mutex mutex;
    std::jthread keeper;
};

Visit::Visit(Venue where, std::unique_ptr<OwnServer> server, const Options& options,
             const std::shared_ptr<Profile>& profile, ReplayLibrary& replays,
             std::shared_ptr<ContentCache> cache, const Looks& looks, const Settings& settings)
    : Presenter(looks, settings), venue(std::move(where)),
      parts_(std::make_unique<Parts>(venue, std::move(server), options, profile, replays, std::move(cache),
                                     settings)) {
    if (options.threading == Threading::Threads)
        parts_->keeper =
            std::jthread([parts = parts_.get()](const std::stop_token& stop) { parts->keep_alive(stop); });
    if (options.autopilot)
        parts_->pilot.emplace().wait_for_players = std::max(options.wait_for_players, options.seats);
    if (parts_->server) venue.address.port = parts_->server->port();
}

Visit::~Visit() = default;

std::unique_lock<std::mutex> Visit::lock() {
    return std::unique_lock(parts_->mutex);
}

Session& Visit::session() {
    return parts_->session;
}

Couch& Visit::couch() {
    return parts_->couch;
}

void Visit::send_for_all(Action action, int index) {
    const Command command{action, static_cast<std::uint16_t>(index)};
    session().send(command);
    for (const Companion& companion : couch().companions)
        if (companion.is_in()) companion.session->send(command);
}

Vec2 Visit::view_half() const {
    return parts_->view_half;
}

const std::filesystem::path& Visit::replay_file() const {
    return parts_->recorder.file();
}

bool Visit::saves() const {
    return parts_->server && parts_->server->saves();
}

bool Visit::is_own() const {
    return parts_->server != nullptr;
}

std::vector<Sentence> Visit::reach_troubles() const {
    return parts_->server ? parts_->server->reach_troubles() : std::vector<Sentence>{};
}

void Visit::save() {
    if (parts_->server) parts_->server->save();
    parts_->recorder.save(true);
}

bool Visit::has_strangers() const {
    for (Seat seat = 0; scene && seat < max_players; ++seat)
        if (!scene->is_own(seat) && scene->players[seat].present && scene->players[seat].voter) return true;
    return false;
}

Aim Visit::aim() {
    Session& first = session();
    if (Playback* watched = first.playback()) {
        watched->sight().half_size = view_half();
        return {watched->sight().eye};
    }
    const Scene& now = first.scene();
    if (followed && !now.players[*followed].present) followed.reset();
    const std::uint8_t seats = followed ? 1 << *followed : seats_in_view(now, view_half());
    const Aim wanted = aim_at(now, seats, view_half());
    first.follow(static_cast<Seat>(std::countr_zero(seats)));
    first.widen_view(std::has_single_bit(seats) ? 0 : seats, wanted.zoom);
    return wanted;
}

void Visit::update(Input& input, float seconds, Vec2 window_px) {
    Parts& parts = *parts_;
    Session& session = parts.session;
    const Seconds now = parts.last_frame = steady_now();
    if (session.state() == SessionState::Playing) parts.last_played = now;
    const bool reading_results = session.results() && now - parts.last_played < results_seconds;
    parts.view_half = view_half_for(window_px);

    Controls controls = steering.take(input);
    if (parts.pilot && session.state() == SessionState::Lobby)
        if (const DefIndex last = find_def(content().characters, parts.settings.character); last != no_def)
            parts.pilot->character = last;
    if (parts.pilot && !reading_results) controls = parts.pilot->drive(session, now);
    const bool has_couch = !parts.couch.companions.empty(), is_away = is_unseen && has_strangers();
    if (has_couch && session.state() == SessionState::Playing)
        controls.move = tethered(controls.move, strain_on(session.scene(), session.seat(), parts.view_half));
    session.set_away(is_away || (input.has_lost_pad() && !parts.pilot && (has_couch || has_strangers())));
    if (parts.server) parts.server->poll(now);
    parts.couch.update(session, input, {now, parts.view_half, is_away, !reading_results});
    session.update(now, controls);
    session.set_view_half_width(parts.view_half.x);

    const bool playing = session.state() == SessionState::Playing;
    if (std::exchange(parts.presented_run, session.run_id()) != session.run_id() ||
        (session.is_spectator() && !session.playback())) {
        clear();
        names = {};
        followed.reset();
        parts.quick_time_events.reset();
    }
    for (Seat seat = 0; playing && seat < max_players; ++seat)
        if (session.scene().players[seat].present && session.lobby().seats[seat].taken)
            names[seat] = session.lobby().seats[seat].name;
    parts.recorder.update(names, now);
    if (!playing && !presentation) return void(session.take_events());

    const bool wanted = parts.settings.quick_time_events;
    if (playing && std::exchange(parts.quick_time_events, wanted) != wanted)
        session.send({Action::QuickTimeEvents, wanted});
    present(session, seconds, window_px, aim());
}

std::string player_name(const Options& options, const Settings& settings) {
    if (!options.name.empty()) return options.name;
    return settings.name.empty() ? Settings{}.name : settings.name;
}

} // namespace throng::client
