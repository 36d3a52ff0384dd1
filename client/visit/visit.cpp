#include "client/visit/visit.hpp"

#include "client/connection/pilot.hpp"
#include "server/core/listen_server.hpp"
#include "server/store/checkpoints.hpp"
#include "shared/platform/ip_address.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/storage/profile.hpp"

#include <thread>

namespace throng::client {
namespace {

/// Longer than a slow frame, and far shorter than the server waits.
constexpr Seconds stall_seconds = 0.25;

/// How long the autopilot leaves the results on the screen.
constexpr Seconds results_seconds = 10;

std::unique_ptr<ListenServer> serve(const Venue& venue, const Options& options, const std::string& name,
                                    const PublicKey& owner, const std::shared_ptr<MemoryNetwork>& memory) {
    if (venue.kind == Venue::Kind::Join) return nullptr;
    const bool solo = venue.kind == Venue::Kind::Solo;
    const std::string own_address = options.bind == "0.0.0.0" ? lan_address().text() : options.bind;
    auto server = std::make_unique<ListenServer>(
        ServerConfig{.bind = solo ? "127.0.0.1" : options.bind,
                     .port = solo ? std::uint16_t{0} : venue.address.port,
                     .data_dir = options.data_dir,
                     .name = name + "'s game",
                     .password = venue.password,
                     .max_rooms = 1,
                     .content = options.content,
                     .cheats = solo || (options.setup && descriptor_of(options.setup->mode).is_practice),
                     .resume_runs = venue.resumes,
                     .public_address = venue.public_address.empty() ? own_address : venue.public_address,
                     .owner = owner,
                     .memory = memory,
                     .listens = !solo},
        steady_now());
    // Only now, since the server has more to say of a database that cannot be read.
    if (venue.resumes && !find_saved_run(options.data_dir, owner))
        throw std::runtime_error("There is no saved run to continue in " + options.data_dir.string() + ".");
    return server;
}

std::string name_of(const Options& options, const Settings& settings) {
    if (!options.name.empty()) return options.name;
    return settings.name.empty() ? Settings{}.name : settings.name;
}

} // namespace

struct Visit::Parts {
    Parts(const Venue& venue, const Options& options, const std::shared_ptr<Profile>& profile,
          const Looks& all_looks, const Settings& chosen, const std::string& name)
        : looks(all_looks), settings(chosen),
          server(serve(venue, options, name, profile->identity().public_key(), memory)),
          session({.server = venue.address,
                   .name = name,
                   .password = venue.password,
                   .room = venue.room,
                   .setup = options.setup,
                   .link = options.link,
                   .profile = profile,
                   .own_server = server ? memory : nullptr,
                   .wish = venue.wish},
                  profile->identity(), steady_now()) {}

    void keep_alive(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(15));
            const std::unique_lock held(mutex, std::try_to_lock);
            if (held && steady_now() - last_frame > stall_seconds) session.update(steady_now(), {});
        }
    }

    const Looks& looks;
    const Settings& settings;
    std::shared_ptr<MemoryNetwork> memory = std::make_shared<MemoryNetwork>();
    std::unique_ptr<ListenServer> server;
    Session session;
    std::optional<Pilot> pilot;
    std::uint64_t presented_run = 0;
    float view_half_width = 0;
    std::optional<bool> quick_time_events;
    Seconds last_played = -results_seconds;
    Seconds last_frame = steady_now();
    std::mutex mutex;
    std::jthread keeper{[this](const std::stop_token& stop) { keep_alive(stop); }};
};

Visit::Visit(const Venue& where, const Options& options, const std::shared_ptr<Profile>& profile,
             const Looks& looks, const Settings& settings)
    : venue(where),
      parts_(std::make_unique<Parts>(where, options, profile, looks, settings, name_of(options, settings))) {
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

void Visit::send(Action action, int index, std::uint16_t serial) {
    session().send({action, static_cast<std::uint16_t>(index), serial});
}

bool Visit::alone() const {
    return !scene || std::ranges::count_if(scene->players,
                                           [](const PlayerView& p) { return p.present && p.voter; }) <= 1;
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
    session.update(now, controls);
    events = session.take_events();

    const bool playing = session.state() == SessionState::Playing;
    const float half_width = view_half_for(window_px).x;
    if ((playing || session.state() == SessionState::Lobby) &&
        std::exchange(parts.view_half_width, half_width) != half_width)
        session.set_view_half_width(half_width);

    if (presentation &&
        (presentation->content != session.content() || parts.presented_run != session.run_id())) {
        presentation.reset();
        scene = nullptr;
    }
    if (playing && !presentation) {
        presentation = std::make_unique<Presentation>(parts.looks, parts.settings, session.content());
        parts.presented_run = session.run_id();
        parts.quick_time_events.reset();
    }
    if (!presentation) return;
    const bool wanted = parts.settings.quick_time_events;
    if (playing && std::exchange(parts.quick_time_events, wanted) != wanted)
        send(Action::QuickTimeEvents, wanted);
    scene = &session.scene();
    for (Seat seat = 0; seat < max_players; ++seat)
        presentation->characters[seat] = session.kit(seat).build.character;
    present(*presentation, *scene, events, seconds, window_px);
}

} // namespace throng::client
