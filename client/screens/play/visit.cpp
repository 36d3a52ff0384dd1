#include "client/screens/play/run_views.hpp"

#include "client/screens/lobby/lobby.hpp"
#include "client/screens/menus/returning.hpp"
#include "client/screens/play/watch.hpp"
#include "client/screens/progress/progress.hpp"
#include "shared/net/protocol.hpp"

#include <fmt/core.h>

#include <set>

namespace throng::client {
namespace {

constexpr float finale_seconds = 2.8f;
constexpr float unnoticed_seconds = 0.3f;
constexpr Vec2 connecting_size{900, 350};

class VisitScreen : public Screen {
public:
    explicit VisitScreen(bool start_at_once) : start_at_once_(start_at_once) {}

    void show(Context& context) override {
        Visit& visit = *context.visit;
        Session& session = visit.session();
        for (std::string& notice : session.take_notices()) context.toast(std::move(notice));
        for (std::string& news : std::exchange(visit.couch().news, {})) context.toast(std::move(news));
        for (const Sentence& trouble : visit.reach_troubles())
            if (mentioned_.insert(trouble).second) context.toast(trouble.text());
        show_replies(context);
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
                    notice_screen(tr("Could not join"), session.failure().text(),
                                  Remedy{tr("Quick play"), [venue = quick_play_at(*hub)](Context& next) {
                                             next.visiting = venue;
                                         }}));
            if (session.failure_reason() == DisconnectReason::RoomFull && !visit.venue.spectates)
                return context.open(
                    notice_screen(tr("Could not join"), session.failure().text(),
                                  Remedy{tr("Watch it"), [venue = visit.venue](Context& next) {
                                             next.visiting = venue;
                                             next.visiting->spectates = true;
                                         }}));
            // The run that was continued may be over by now.
            visit.venue.resumes = visit.venue.resumes && context.find_saved_run();
            context.open(notice_screen(arrived_ ? tr("Disconnected") : tr("Could not join"),
                                       session.failure().text(), try_again(visit.venue)));
            break;
        case SessionState::Lobby:
        case SessionState::Playing: show_room(context);
        }
        if (context.shows_world) show_chat_overlay(context);
        show_reconnecting(context);
        if (session.state() != SessionState::Connecting) show_download(context);
    }

private:
    struct Run {
        std::uint64_t id = 0;
        RunViews played;
        WatchView watched;
        float since_over = 0;
        std::optional<ResultsView> results;
    };

    /// Those who are in the same state as the first: in the lobby, or in the run.
    std::vector<LocalPlayer> gather_players(Context& context) {
        Visit& visit = *context.visit;
        std::list<Companion>& companions = visit.couch().companions;
        std::erase_if(uis_, [&](const auto& entry) {
            return std::ranges::count(companions, entry.first, &Companion::id) == 0;
        });
        std::vector<LocalPlayer> players{{context.ui, visit.session(), visit.steering}};
        for (Companion& companion : companions) {
            if (!companion.is_in() || companion.session->state() != visit.session().state()) continue;
            Ui& ui = uis_.try_emplace(companion.id, context.canvas, *companion.input).first->second;
            ui.begin(context.ui.seconds(), {-1, -1}, false);
            players.push_back({ui, *companion.session, companion.steering, &companion, companion.session});
        }
        return players;
    }

    void show_room(Context& context) {
        Visit& visit = *context.visit;
        arrive(context);
        const std::vector<LocalPlayer> players = gather_players(context);
        Input& input = context.ui.input;
        input.takes_knocks = !visit.session().is_spectator();
        input.hears_lent_pads = false;
        if (visit.session().state() == SessionState::Lobby)
            between_runs(context, players);
        else if (visit.scene)
            show_run(context, players);
        for (const LocalPlayer& player : std::span(players).subspan(1)) {
            player.ui.end();
            std::ranges::move(std::exchange(player.ui.cues, {}), std::back_inserter(context.ui.cues));
        }
    }

    static void show_connecting(Context& context) {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        ui.enter("connecting");
        // A local server answers before anyone could read this.
        if (ui.view_age() < unnoticed_seconds) return dim_behind(canvas, dimming::light);
        const Venue& venue = context.visit->venue;
        Rect box = begin_dialogue(canvas, connecting_size);
        show_spinner(canvas, box.cut_top(4 * icon::huge, space::normal).centre(), icon::huge);
        if (const std::optional<Download> download = context.visit->session().download())
            show_download(canvas, box.cut_top(height::row).inset(space::vast, 0), *download);
        else
            canvas.text(box.cut_top(height::row),
                        venue.is_quick_play ? tr("Finding a game")
                                            : tr("Connecting to {server}", venue.address.label()),
                        Font::Heading, bright, Align::Centre);
        if (ui.button("cancel", anchored(box, Anchor::Bottom, {2 * least_button_width, height::control}),
                      tr("Cancel")) ||
            ui.back())
            context.leaving = true;
    }

    void arrive(Context& context) {
        Visit& visit = *context.visit;
        // A run that starts at once waits for the seats that were asked for.
        if (start_at_once_ && arrived_ && std::ranges::all_of(visit.couch().companions, &Companion::is_in) &&
            std::cmp_greater_equal(visit.couch().companions.size() + 1, context.options.seats)) {
            start_at_once_ = false;
            if (visit.session().state() != SessionState::Lobby || context.options.autopilot) return;
            visit.session().choose(chosen_character(context), true);
            for (const Companion& companion : visit.couch().companions)
                companion.session->choose(open_character(*companion.session, companion.character), true);
        }
        if (std::exchange(arrived_, true)) return;
        if (visit.venue.kind == Venue::Kind::Join) {
            // Trying again, or reloading the page, then leads back to the game that quick play found.
            visit.venue.address = visit.session().server();
            visit.venue.is_quick_play = false;
            remember_server(context.settings, visit.venue.address.text());
        }

        if (visit.session().state() == SessionState::Lobby && !context.options.autopilot)
            visit.session().choose(chosen_character(context), false);
    }

    void between_runs(Context& context, std::span<const LocalPlayer> players) {
        const std::optional<RunSummary>& summary = context.visit->session().results();
        if (!summary || !play_.results) return lobby_.show(context, players);
        context.ui.input.takes_knocks = false;
        context.ui.input.hears_lent_pads = true;
        // Retiring is no surprise, and a victory has had its fanfare.
        if (summary->outcome == Outcome::Retired || context.ui.view() == "triumph")
            play_.since_over = finale_seconds;
        if (play_.since_over == 0)
            context.ui.cues.push_back({summary->outcome == Outcome::Defeat ? "defeat" : "victory"});
        play_.since_over += std::max(context.ui.seconds(), 1e-6f);
        context.shows_world = true;
        if (play_.since_over < finale_seconds)
            show_finale(context, *summary);
        else if (!play_.results->show(context, *summary, players))
            play_.results.reset();
    }

    void show_run(Context& context, std::span<const LocalPlayer> players) {
        Visit& visit = *context.visit;
        context.shows_world = true;
        if (play_.id != visit.session().run_id())
            play_ = {.id = visit.session().run_id(), .results = ResultsView{}};
        if (Playback* playback = visit.session().playback()) return watch(context, *playback);
        // A saved run is not sprung on its player.
        if (visit.venue.resumes && !std::exchange(resumed_, true) && !context.options.autopilot)
            play_.played.pause();
        play_.played.show(context, players);
    }

    void watch(Context& context, Playback& playback) {
        Ui& ui = context.ui;
        const bool pad = ui.input.device() == Device::Pad;
        ui.enter("watch");
        Rect row = play_.watched.show(context, *context.visit, playback).cut_bottom(height::small);
        play_.watched.show_chips(ui, row, *context.visit, playback);
        if (!context.visit->scene->arena.is_one_screen())
            WatchView::chip(ui, row, pad ? tr("Left stick") : "WASD", tr("Roam"));
        if (can_take_seat(context.visit->session().lobby()) &&
            (WatchView::chip(ui, row, pad ? "A" : key_label(SDL_SCANCODE_RETURN), tr("Take a seat")) ||
             (ui.input.menu().confirm && !play_.watched.shows_build() && ui.can_be_meant(ui.view_age()))))
            take_seat(context);
        if (WatchView::chip(ui, row, pad ? "B" : key_label(SDL_SCANCODE_ESCAPE), tr("Leave")) || ui.back())
            context.leaving = true;
        play_.watched.fit_chips(row);
    }

    bool start_at_once_;
    bool arrived_ = false;
    bool resumed_ = false;
    std::set<Sentence> mentioned_;
    LobbyView lobby_;
    Run play_;
    std::map<int, Ui> uis_; ///< by companion
};

} // namespace

std::unique_ptr<Screen> visit_screen(bool start_at_once) {
    return std::make_unique<VisitScreen>(start_at_once);
}

} // namespace throng::client
