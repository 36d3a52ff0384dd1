#include "client/screens/mode_views.hpp"
#include "shared/base/text.hpp"

#include <fmt/core.h>

namespace throng::client {

bool PauseView::show(Run& run) {
    Ui& ui = run.ui;
    Client& client = run.client;
    const RunView& state = run.scene.run;
    const bool alone = run.match.alone();
    const bool returning = ui.view() == "settings" || ui.view() == "collection" || ui.view() == "team";
    ui.enter("pause", returning ? "" : "resume");
    ui.live = question == Question::None;
    const bool closed = ui.shortcut(Verb::Pause) || ui.back();

    const bool stopped = alone || state.paused;
    Rect page = begin_page(
        client, stopped ? "Paused" : "Menu",
        stopped ? fmt::format("{} {}  ·  level {}  ·  {} played", words_of(mode_of(run)).stage, state.stage,
                              state.level, clock_text(static_cast<float>(run.scene.time) * tick_seconds))
                : "The fight goes on until most of the team votes to pause");
    page = page.inset(0, 14);
    Rect menu = page.cut_left(360, 30);
    const auto entry = [&](std::string_view id, const std::string& label,
                           Ui::Style style = Ui::Style::Plain) {
        return ui.button(id, menu.cut_top(64, 22), label, style);
    };
    const auto vote = [&](std::string_view id, std::string_view what, bool Votes::* ballot, Action action) {
        const bool cast = run.me.votes.*ballot;
        if (entry(id, fmt::format("{} {} ({}/{})", cast ? "Voted to" : "Vote to", what, run.votes_for(ballot),
                                  run.voters() / 2 + 1)))
            run.match.send(action, !cast);
    };
    const bool resumed = entry("resume", "Resume", Ui::Style::Primary) || closed;
    if (resumed && run.me.votes.pause && state.paused && !alone) run.match.send(Action::VotePause, 0);
    if (!alone) vote("vote pause", "pause", &Votes::pause, Action::VotePause);
    if (entry("team", "Team")) client.open(team_screen());
    if (entry("settings", "Settings")) client.open(settings_screen());
    if (entry("collection", "Collection")) client.open(collection_screen());
    if (!alone)
        vote("retire", "retire", &Votes::retire, Action::VoteRetire);
    else if (entry("retire", "Retire"))
        question = Question::Retire;
    const Venue::Kind venue = run.match.venue.kind;
    const bool saves = venue != Venue::Kind::Join && run.match.session().lobby().setup.mode != Mode::Sandbox;
    if (entry("leave", saves ? "Save and quit" : "Leave the game")) {
        if (saves && alone)
            client.leaving = true;
        else
            question = Question::Leave;
    }

    show_stats(run.canvas, page.cut_right(340, 20), run.content, run.kit.build, nullptr);
    show_build(ui, page, run.content, run.kit.build);

    if (question == Question::Retire) {
        const int answer = ui.confirm("Retire from this run?",
                                      "It ends here, and you keep the points you have earned.", "Retire");
        if (answer > 0) run.match.send(Action::VoteRetire, 1);
        if (answer != 0) question = Question::None;
    } else if (question == Question::Leave) {
        const bool hosting = venue == Venue::Kind::Host && !alone;
        const int answer = ui.confirm("Leave the game?",
                                      hosting ? "You are the host, so this stops the run for everyone."
                                      : alone ? "You keep the points you have earned."
                                              : "The autopilot holds your seat until you rejoin.",
                                      "Leave");
        client.leaving = answer > 0;
        if (answer != 0) question = Question::None;
    }
    return !resumed;
}

} // namespace throng::client
