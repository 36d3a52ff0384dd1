#include "client/visit/visit.hpp"

#include "client/connection/pilot.hpp"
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
          const std::shared_ptr<Profile>& profile, const Settings& chosen)
        : settings(chosen), server(std::move(own)),
          session({.server = server ? Address{"localhost", server->port()} : venue.address,
                   .name = player_name(options, chosen),
                   .password = venue.password,
                   .room = venue.room,
                   .setup = options.setup,
                   .link = options.link,
                   .profile = profile,
                   .own_server = server ? server->network() : nullptr,
                   .wish = venue.wish,
                   .rejoins = venue.rejoins,
                   .returns = venue.returns},
                  profile->identity(), steady_now()) {}

    void keep_alive(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(15));
            const std::unique_lock held(mutex, std::try_to_lock);
            if (held && steady_now() - last_frame > stall_seconds) session.update(steady_now(), {});
        }
    }

    const Settings& settings;
    std::unique_ptr<OwnServer> server;
    Session session;
    std::optional<Pilot> pilot;
    std::uint64_t presented_run = 0;
    float view_half_width = 0;
    std::optional<bool> quick_time_events;
    Seconds last_played = -results_seconds;
    Seconds last_frame = steady_now();
    std::mutex mutex;
    std::jthread keeper;
};

Visit::Visit(Venue where, std::unique_ptr<OwnServer> server, const Options& options,
             const std::shared_ptr<Profile>& profile, const Looks& looks, const Settings& settings)
    : Presenter(looks, settings), venue(std::move(where)),
      parts_(std::make_unique<Parts>(venue, std::move(server), options, profile, settings)) {
    if (options.threading == Threading::Threads)
        parts_->keeper =
            std::jthread([parts = parts_.get()](const std::stop_token& stop) { parts->keep_alive(stop); });
    if (options.autopilot) parts_->pilot.emplace().wait_for_players = options.wait_for_players;
    if (parts_->server) venue.address.port = parts_->server->port();
}

Visit::~Visit() = default;

std::unique_lock<std::mutex> Visit::lock() {
    return std::unique_lock(parts_->mutex);
}

Session& Visit::session() {
    return parts_->session;
}

void Visit::send(Action action, int index, std::uint16_t serial, int value) {
    session().send({action, static_cast<std::uint16_t>(index), serial, {}, static_cast<float>(value)});
}

bool Visit::saves() const {
    return parts_->server && parts_->server->saves();
}

bool Visit::is_own() const {
    return parts_->server != nullptr;
}

std::vector<std::string> Visit::reach_troubles() const {
    return parts_->server ? parts_->server->reach_troubles() : std::vector<std::string>{};
}

void Visit::save() {
    if (parts_->server) parts_->server->save();
}

bool Visit::alone() const {
    return !scene || std::ranges::none_of(scene->players, [&](const PlayerView& player) {
        return &player != &scene->me() && player.present && player.voter;
    });
}

void Visit::update(const Input& input, float seconds, Vec2 window_px) {
    Parts& parts = *parts_;
    Session& session = parts.session;
    const Seconds now = parts.last_frame = steady_now();
    if (session.state() == SessionState::Playing) parts.last_played = now;
    const bool reading_results = session.results() && now - parts.last_played < results_seconds;
    Controls controls;
    if (std::exchange(takes_controls, false)) {
        controls = {steering.value_or(input.movement()), std::exchange(clicked_buttons, 0)};
        if (input.pressed(Verb::Dash) || input.mouse().right_clicked) controls.pressed |= DashButton;
        for (int i = 0; i < quick_time_buttons; ++i)
            if (input.pressed(nth(Verb::Quick1, i))) controls.pressed |= QuickTimeButton0 << i;
    }
    if (parts.pilot && session.state() == SessionState::Lobby)
        if (const DefIndex last = find_def(content().characters, parts.settings.character); last != no_def)
            parts.pilot->character = last;
    if (parts.pilot && !reading_results) controls = parts.pilot->drive(session, now);
    session.set_away(is_unseen && !alone());
    if (parts.server) parts.server->poll(now);
    session.update(now, controls);

    const bool playing = session.state() == SessionState::Playing;
    const float half_width = view_half_for(window_px).x;
    if ((playing || session.state() == SessionState::Lobby) &&
        std::exchange(parts.view_half_width, half_width) != half_width)
        session.set_view_half_width(half_width);

    if (std::exchange(parts.presented_run, session.run_id()) != session.run_id()) {
        clear();
        parts.quick_time_events.reset();
    }
    if (!playing && !presentation) return void(session.take_events());
    const bool wanted = parts.settings.quick_time_events;
    if (playing && std::exchange(parts.quick_time_events, wanted) != wanted)
        send(Action::QuickTimeEvents, wanted);
    present(session, seconds, window_px);
}

std::string player_name(const Options& options, const Settings& settings) {
    if (!options.name.empty()) return options.name;
    return settings.name.empty() ? Settings{}.name : settings.name;
}

} // namespace throng::client
