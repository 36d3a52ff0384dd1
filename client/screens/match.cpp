#include "client/screens/mode_views.hpp"

#include "client/screens/progress.hpp"
#include "shared/net/protocol.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr float finale_seconds = 2.8f;
constexpr float ping_reach = 260;

class MatchScreen : public Screen {
public:
    explicit MatchScreen(bool start_at_once) : start_at_once_(start_at_once) {}

    void show(Client& client) override {
        Match& match = *client.match;
        Session& session = match.session();
        for (std::string& notice : session.take_notices()) client.toast(std::move(notice));
        switch (session.state()) {
        case SessionState::Connecting: show_connecting(client); break;
        case SessionState::Failed:
            client.leaving = true;
            client.failure = session.failure();
            if (const auto& key = session.changed_server_key())
                return client.open(changed_key_screen(match.venue, *key));
            if (session.failure() == explain(Farewell::WrongPassword))
                return client.open(password_screen(match.venue));
            client.open(
                notice_screen(arrived_ ? "Disconnected" : "Could not join", session.failure(), match.venue));
            break;
        case SessionState::Lobby:
            arrive(client);
            between_runs(client);
            break;
        case SessionState::Playing:
            arrive(client);
            if (match.scene) play(client);
        }
        if (client.shows_world) show_chat_overlay(client);
        show_reconnecting(client);
    }

private:
    struct RunViews {
        std::uint64_t id = 0;
        Hud hud;
        Prompts prompts;
        LevelUpView level_up;
        ShopView shop;
        Hints hints;
        ChestCeremony chests;
        Toolbar toolbar;
        std::optional<PauseView> pause;
        bool holds_pause = false;
        float since_over = 0;
        std::optional<ResultsView> results;
    };

    static void show_connecting(Client& client) {
        Ui& ui = client.ui;
        Canvas& canvas = client.canvas;
        ui.enter("connecting");
        dim_behind(canvas, 0.8f);
        if (ui.view_age() < 0.3f) return; // a local server answers before anyone could read this
        Rect box = Rect::around(canvas.screen().centre(), 900, 350);
        canvas.panel(box);
        box = box.inset(24);
        show_spinner(canvas, box.cut_top(120, 20).centre(), 38);
        canvas.text(box.cut_top(50, 36), "Connecting to " + client.match->venue.address.text(), Font::Heading,
                    bright, Align::Centre);
        if (ui.button("cancel", box.cut_top(58).inset(300, 0), "Cancel") || ui.back()) client.leaving = true;
    }

    void arrive(Client& client) {
        if (std::exchange(arrived_, true)) return;
        Match& match = *client.match;
        if (match.venue.kind == Venue::Kind::Join)
            remember_server(client.settings, match.venue.address.text());

        if (match.session().state() == SessionState::Lobby && !client.options.autopilot)
            match.session().choose(chosen_character(client), start_at_once_);
    }

    void between_runs(Client& client) {
        const std::optional<RunSummary>& summary = client.match->session().results();
        if (!summary || !run_.results) return lobby_.show(client);
        // Retiring is no surprise, and a victory has had its fanfare.
        if (summary->outcome == Outcome::Retired || client.ui.view() == "triumph")
            run_.since_over = finale_seconds;
        if (run_.since_over == 0)
            client.ui.cues.push_back({summary->outcome == Outcome::Defeat ? "defeat" : "victory"});
        run_.since_over += std::max(client.ui.seconds(), 1e-6f);
        client.shows_world = true;
        if (run_.since_over < finale_seconds)
            show_finale(client, *summary);
        else if (!run_.results->show(client, *summary))
            run_.results.reset();
    }

    void play(Client& client) {
        Run run(client);
        Ui& ui = run.ui;
        client.shows_world = true;
        if (run_.id != run.match.session().run_id())
            run_ = {.id = run.match.session().run_id(), .results = ResultsView{}};
        for (Seat seat = 0; seat < max_players; ++seat)
            if (run_.results && !run.name_of(seat).empty()) run_.results->names[seat] = run.name_of(seat);
        run_.prompts.hear(run);
        run_.hints.hear(run);
        run_.chests.hear(run);
        // A saved run is not sprung on its player.
        if (run.match.venue.resumes && !std::exchange(resumed_, true) && !client.options.autopilot)
            run_.pause.emplace();

        const RunView& state = run.scene.run;
        const bool in_menu = state.phase == Phase::Shop || state.phase == Phase::Triumph;
        const bool picking = !run.kit.hand.cards.empty() && (run.match.alone() || state.phase == Phase::Shop);
        const bool stepped_away = ui.input.interrupted() && run.match.alone() && !client.options.autopilot;
        if (stepped_away && !in_menu && !picking && !run_.pause) run_.pause.emplace();

        if (run_.pause) {
            if (!run_.pause->show(run)) run_.pause.reset();
        } else {
            if (picking)
                run_.level_up.show_full(run);
            else if (state.phase == Phase::Shop)
                run_.shop.show(run);
            else if (state.phase == Phase::Triumph)
                show_triumph(run);
            else
                fight(run);
            if (ui.shortcut(Verb::Pause)) run_.pause.emplace();
        }
        run_.prompts.show_evolution(run);

        // A server forgets the votes of one who was away, so this one is cast again afterwards.
        const bool hold = run_.pause && run.match.alone() && !run.match.session().reconnecting();
        if (std::exchange(run_.holds_pause, hold) != hold) run.match.send(Action::VotePause, hold);
    }

    void fight(Run& run) {
        Ui& ui = run.ui;
        ui.enter("combat");
        run_.prompts.show_under_hud(run);
        show_surroundings(run);
        if (run_.hud.show(run)) run_.pause.emplace();
        run_.prompts.show(run, run_.chests.is_playing());
        run_.hints.show(run, run_.toolbar);
        run_.chests.show(run);
        run_.level_up.show_while_moving(run);
        show_merchant(run);
        show_quick_time(run);
        run_.toolbar.show(run);

        const Input& input = ui.input;
        const Vec2 position = run.me.motion.position;
        const Vec2 pointed = run.in_world(ui.mouse());
        if (input.mouse().middle_clicked)
            run.match.session().send({.action = Action::Ping, .point = pointed});
        else if (ui.shortcut(Verb::Ping))
            run.match.session().send(
                {.action = Action::Ping, .point = position + input.movement() * ping_reach});
        if (run.scene.run.can_call_early && ui.shortcut(Verb::CallEarly))
            run.match.send(Action::VoteCallEarly, !run.me.votes.call_early);

        // Only a click that nothing on the HUD took starts steering.
        steering_ = input.mouse().held && (steering_ || ui.clicked(run.canvas.screen()));
        run.match.steering =
            steering_ ? std::optional(limited((pointed - position) / 60.f, 1)) : std::nullopt;
        run.match.takes_controls = true;
    }

    bool start_at_once_;
    bool arrived_ = false;
    bool resumed_ = false;
    bool steering_ = false;
    LobbyView lobby_;
    RunViews run_;
};

} // namespace

std::unique_ptr<Screen> match_screen(bool start_at_once) {
    return std::make_unique<MatchScreen>(start_at_once);
}

Run::Run(Client& playing)
    : client(playing), ui(playing.ui), canvas(playing.canvas), match(*playing.match),
      content(match.content()), scene(*match.scene), me(scene.me()), kit(match.session().kit(scene.self)) {}

int Run::votes_for(bool Votes::* vote) const {
    return static_cast<int>(std::ranges::count_if(scene.players, [&](const PlayerView& player) {
        return player.present && player.voter && player.votes.*vote;
    }));
}

int Run::voters() const {
    return static_cast<int>(std::ranges::count_if(
        scene.players, [](const PlayerView& player) { return player.present && player.voter; }));
}

Vec2 Run::on_screen(Vec2 world) const {
    const View& view = match.stage->frame.view;
    return ((world - view.centre) / view.half + 1.f) * canvas.screen().centre();
}

Vec2 Run::in_world(Vec2 units) const {
    const View& view = match.stage->frame.view;
    return (units / canvas.screen().centre() - 1.f) * view.half + view.centre;
}

std::string clock_text(float seconds) {
    const int whole = static_cast<int>(std::ceil(seconds));
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

} // namespace throng::client
