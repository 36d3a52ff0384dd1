#include "client/screens/play/mode_views.hpp"
#include "shared/base/text.hpp"
#include "shared/sim/modes/modes.hpp"

#include <fmt/core.h>

namespace throng::client {

void show_triumph(PlayContext& play) {
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    if (ui.view() != "triumph") ui.cues.push_back({"victory"});
    ui.enter("triumph", "endless");
    const float age = ui.view_age();
    if (age < 1) ui.swallow_input();
    dim_behind(canvas, dimming::light * ease_out(age));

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
    canvas.banner("Victory", box.cut_top(170, space::normal).centre(), 120, canvas.swatch(Hue::Yellow), age,
                  0.6f);
    canvas.panel(box);
    box = box.inset(space::loose, space::wide);
    const auto team = static_cast<float>(std::ranges::count(play.scene.players, true, &PlayerView::present));
    Rect podium = Rect::around(box.cut_top(160).centre(), 150 * team, 160);
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!play.scene.players[seat].present) continue;
        const Vec2 at = podium.cut_left(150).centre() + Vec2(0, 12 - 30 * std::abs(std::sin(age * 4 + seat)));
        canvas.icon(play.look_of_seat(seat), at, 46, seat_hue(seat));
        canvas.icon(canvas.looks.sign("leader"), at + Vec2(26, -50), icon::medium).axis = unit_at(0.4f);
    }
    canvas.top_line(box,
                    fmt::format("All {} {}s are behind you. The win is yours whatever comes next.",
                                play.scene.run.final_stage, lower_case(play.mode.stage_name)),
                    Font::Heading, bright, Align::Centre);
    const std::string deadline =
        play.scene.run.phase_ends > 0 ? "  ·  " + clock_text(play.seconds_left()) : "";
    canvas.text(box.cut_top(height::small, space::vast),
                "In endless, the horde never stops growing." + deadline, Font::Body, muted, Align::Centre);
    const Rect buttons = box.cut_top(height::large).inset(100, 0);
    const auto tally = [&](bool Votes::* vote) {
        return play.visit.alone() ? "" : fmt::format(" ({}/{})", play.votes_for(vote), play.voters());
    };
    const bool endless = ui.button("endless", buttons.column(0, 2, space::loose),
                                   "Go endless" + tally(&Votes::ready), Ui::Style::Primary);
    if (ui.button("finish", buttons.column(1, 2, space::loose), "See the results" + tally(&Votes::retire)) ||
        endless) {
        play.visit.send(Action::Ready, endless);
        play.visit.send(Action::VoteRetire, !endless);
    }
}

} // namespace throng::client
