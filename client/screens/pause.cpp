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

void show_triumph(Run& run) {
    Ui& ui = run.ui;
    Canvas& canvas = run.canvas;
    if (ui.view() != "triumph") ui.cues.push_back({"victory"});
    ui.enter("triumph", "endless");
    const float age = ui.view_age();
    if (age < 1) ui.swallow_input();
    dim_behind(canvas, 0.75f * ease_out(age));

    Random random{5};
    for (int i = 0; i < 90; ++i) {
        const float x = random.unit() * canvas.screen().w;
        const float fall = std::fmod(random.unit() + age * (0.1f + 0.02f * static_cast<float>(i % 6)), 1.f);
        canvas.sign(i % 3 == 0 ? "spark" : "shard",
                    {x + 30 * std::sin(fall * 12), fall * (canvas.screen().h + 40) - 20}, 11 * ease_out(age),
                    canvas.swatch(seat_hue(i % max_players)).near, unit_at(fall * 20 + x));
    }
    canvas.flush();
    Rect box = Rect::around(canvas.screen().centre() - Vec2(0, 30), 1060, 620);
    canvas.banner("Victory", box.cut_top(170, 20).centre(), 120, canvas.swatch(Hue::Yellow), age, 0.6f);
    canvas.panel(box);
    box = box.inset(30, 24);
    const auto team = static_cast<float>(std::ranges::count(run.scene.players, true, &PlayerView::present));
    Rect podium = Rect::around(box.cut_top(160).centre(), 150 * team, 160);
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!run.scene.players[seat].present) continue;
        const Vec2 at = podium.cut_left(150).centre() + Vec2(0, 12 - 30 * std::abs(std::sin(age * 4 + seat)));
        canvas.icon(run.look_of_seat(seat), at, 46, seat_hue(seat));
        canvas.icon(canvas.looks.sign("leader"), at + Vec2(26, -50), 18).axis = unit_at(0.4f);
    }
    canvas.text(box.cut_top(44),
                fmt::format("All {} {}s are behind you. The win is yours whatever comes next.",
                            run.scene.run.final_stage, lower_case(words_of(mode_of(run)).stage)),
                Font::Heading, bright, Align::Centre);
    const std::string deadline = run.scene.run.phase_ends > 0 ? "  ·  " + clock_text(run.seconds_left()) : "";
    canvas.text(box.cut_top(44, 44), "In endless, the horde never stops growing." + deadline, Font::Body,
                muted, Align::Centre);
    const Rect buttons = box.cut_top(72).inset(100, 0);
    const auto tally = [&](bool Votes::* vote) {
        return run.match.alone() ? "" : fmt::format(" ({}/{})", run.votes_for(vote), run.voters());
    };
    const bool endless = ui.button("endless", buttons.column(0, 2, 30), "Go endless" + tally(&Votes::ready),
                                   Ui::Style::Primary);
    if (ui.button("finish", buttons.column(1, 2, 30), "See the results" + tally(&Votes::retire)) || endless) {
        run.match.send(Action::Ready, endless);
        run.match.send(Action::VoteRetire, !endless);
    }
}

} // namespace throng::client
