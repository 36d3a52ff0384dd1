#include "client/screens/play/mode_views.hpp"

#include "client/screens/lobby/lobby.hpp"
#include "client/screens/menus/returning.hpp"
#include "client/screens/progress/progress.hpp"
#include "shared/net/protocol.hpp"

#include <fmt/core.h>

#include <set>

namespace throng::client {
namespace {

constexpr float finale_seconds = 2.8f;
constexpr float ping_reach = 260;
constexpr float full_steering_reach = 60;
constexpr float unnoticed_seconds = 0.3f;
constexpr Vec2 connecting_size{900, 350};

class VisitScreen : public Screen {
public:
    explicit VisitScreen(bool start_at_once) : start_at_once_(start_at_once) {}

    void show(Context& context) override {
        Visit& visit = *context.visit;
        Session& session = visit.session();
        for (std::string& notice : session.take_notices()) context.toast(std::move(notice));
        for (const std::string& trouble : visit.reach_troubles())
            if (mentioned_.insert(trouble).second) context.toast(trouble);
        switch (session.state()) {
        case SessionState::Connecting: show_connecting(context); break;
        case SessionState::Failed:
            context.leaving = true;
            context.failure = session.failure();
            if (const auto& key = session.changed_server_key())
                return context.open(changed_key_screen(visit.venue, *key));
            if (session.failure_reason() == DisconnectReason::WrongPassword)
                return context.open(password_screen(visit.venue));
            if (const std::optional<Address>& hub = session.elsewhere(); hub && !arrived_)
                return context.open(
                    notice_screen("Could not join", session.failure(),
                                  Remedy{"Quick play", [venue = quick_play_at(*hub)](Context& next) {
                                             next.visiting = venue;
                                         }}));
            // The run that was continued may be over by now.
            visit.venue.resumes = visit.venue.resumes && context.find_saved_run();
            context.open(notice_screen(arrived_ ? "Disconnected" : "Could not join", session.failure(),
                                       try_again(visit.venue)));
            break;
        case SessionState::Lobby:
            arrive(context);
            between_runs(context);
            break;
        case SessionState::Playing:
            arrive(context);
            if (visit.scene) play(context);
        }
        if (context.shows_world) show_chat_overlay(context);
        show_reconnecting(context);
    }

private:
    struct RunViews {
        std::uint64_t id = 0;
        Hud hud;
        Prompts prompts;
        LevelUpView level_up;
        ShopView shop;
        MerchantView merchant;
        Hints hints;
        ChestCeremony chests;
        Toolbar toolbar;
        std::optional<PauseView> pause;
        bool holds_pause = false;
        float since_over = 0;
        std::optional<ResultsView> results;
    };

    static void show_connecting(Context& context) {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        ui.enter("connecting");
        // A local server answers before anyone could read this.
        if (ui.view_age() < unnoticed_seconds) return dim_behind(canvas, dimming::light);
        const Venue& venue = context.visit->venue;
        Rect box = begin_dialogue(canvas, connecting_size);
        show_spinner(canvas, box.cut_top(4 * icon::huge, space::normal).centre(), icon::huge);
        canvas.text(box.cut_top(height::row),
                    venue.is_quick_play ? "Finding a game" : "Connecting to " + venue.address.label(),
                    Font::Heading, bright, Align::Centre);
        if (ui.button("cancel", anchored(box, Anchor::Bottom, {2 * least_button_width, height::control}),
                      "Cancel") ||
            ui.back())
            context.leaving = true;
    }

    void arrive(Context& context) {
        if (std::exchange(arrived_, true)) return;
        Visit& visit = *context.visit;
        if (visit.venue.kind == Venue::Kind::Join) {
            // Trying again, or reloading the page, then leads back to the game that quick play found.
            visit.venue.address = visit.session().server();
            visit.venue.is_quick_play = false;
            remember_server(context.settings, visit.venue.address.text());
        }

        if (visit.session().state() == SessionState::Lobby && !context.options.autopilot)
            visit.session().choose(chosen_character(context), start_at_once_);
    }

    void between_runs(Context& context) {
        const std::optional<RunSummary>& summary = context.visit->session().results();
        if (!summary || !play_.results) return lobby_.show(context);
        // Retiring is no surprise, and a victory has had its fanfare.
        if (summary->outcome == Outcome::Retired || context.ui.view() == "triumph")
            play_.since_over = finale_seconds;
        if (play_.since_over == 0)
            context.ui.cues.push_back({summary->outcome == Outcome::Defeat ? "defeat" : "victory"});
        play_.since_over += std::max(context.ui.seconds(), 1e-6f);
        context.shows_world = true;
        if (play_.since_over < finale_seconds)
            show_finale(context, *summary);
        else if (!play_.results->show(context, *summary))
            play_.results.reset();
    }

    void play(Context& context) {
        PlayContext play(context);
        Ui& ui = play.ui;
        context.shows_world = true;
        if (play_.id != play.visit.session().run_id())
            play_ = {.id = play.visit.session().run_id(), .results = ResultsView{}};
        for (Seat seat = 0; seat < max_players; ++seat)
            if (play_.results && !play.name_of(seat).empty()) play_.results->names[seat] = play.name_of(seat);
        play_.prompts.hear(play);
        play_.hints.hear(play);
        play_.chests.hear(play);
        // A saved run is not sprung on its player.
        if (play.visit.venue.resumes && !std::exchange(resumed_, true) && !context.options.autopilot)
            play_.pause.emplace();

        const RunView& state = play.scene.run;
        const bool in_menu = state.phase == Phase::Shop || state.phase == Phase::Triumph;
        const bool picking =
            !play.kit.hand.cards.empty() && (play.visit.alone() || state.phase == Phase::Shop);
        const bool stepped_away = (ui.input.interrupted() || play.visit.is_unseen) && play.visit.alone() &&
                                  !context.options.autopilot;
        if (stepped_away && !in_menu && !picking && !play_.pause) play_.pause.emplace();

        if (play_.pause) {
            if (!play_.pause->show(play, play_.hud)) play_.pause.reset();
        } else {
            if (picking)
                play_.level_up.show_full(play);
            else if (state.phase == Phase::Shop)
                play_.shop.show(play);
            else if (state.phase == Phase::Triumph)
                show_triumph(play);
            else
                fight(play);
            if (ui.shortcut(Verb::Pause)) play_.pause.emplace();
        }
        play_.prompts.show_evolution(play);

        // A server forgets the votes of one who was away, so this one is cast again afterwards.
        const bool hold = play_.pause && play.visit.alone() && !play.visit.session().reconnecting();
        if (std::exchange(play_.holds_pause, hold) != hold) play.visit.send(Action::VotePause, hold);
    }

    void fight(PlayContext& play) {
        Ui& ui = play.ui;
        ui.enter("combat");
        play_.prompts.show_under_hud(play);
        show_surroundings(play);
        if (play_.hud.show(play)) play_.pause.emplace();
        play_.prompts.show(play, play_.chests.is_playing());
        if (!play.ui.is_typing_line()) play_.hints.show(play, play_.toolbar);
        play_.chests.show(play);
        play_.level_up.show_while_moving(play);
        play_.merchant.show(play);
        show_quick_time(play, play_.prompts.since_quick_time);
        play_.toolbar.show(play);

        const Input& input = ui.input;
        const Vec2 position = play.me.motion.position;
        const Vec2 pointed = play.in_world(ui.mouse());
        const bool taps = input.device() == Device::Touch;
        const bool tapped_ping = taps && !play.visit.alone() &&
                                 side_button(play, play.scene.arena.rail.points.empty() ? 0 : 1,
                                             play.canvas.looks.sign("ping"), seat_hue(play.scene.self));
        if (input.mouse().middle_clicked)
            play.visit.session().send({.action = Action::Ping, .point = pointed});
        else if (tapped_ping || ui.shortcut(Verb::Ping))
            play.visit.session().send(
                {.action = Action::Ping, .point = position + input.movement() * ping_reach});
        if (play.scene.run.can_call_early && ui.shortcut(Verb::CallEarly))
            play.visit.send(Action::VoteCallEarly, !play.me.votes.call_early);

        if (play.scene.is_preparing() && ui.shortcut(Verb::CallEarly))
            play.visit.send(Action::Ready, !play.me.votes.ready);
        if (play.scene.run.can_ring_bell && ui.shortcut(Verb::Bell)) play_.prompts.ask_for_bell(play);
        if (taps) show_touch_controls(play);
        // Only a click that nothing on the HUD took starts steering.
        steering_ = !taps && input.mouse().held && (steering_ || ui.clicked(play.canvas.screen()));
        play.visit.steering =
            steering_ ? std::optional(limited((pointed - position) / full_steering_reach, 1)) : std::nullopt;
        play.visit.takes_controls = !ui.shows_keyboard();
    }

    bool start_at_once_;
    bool arrived_ = false;
    bool resumed_ = false;
    bool steering_ = false;
    std::set<std::string> mentioned_;
    LobbyView lobby_;
    RunViews play_;
};

} // namespace

std::unique_ptr<Screen> visit_screen(bool start_at_once) {
    return std::make_unique<VisitScreen>(start_at_once);
}

} // namespace throng::client
