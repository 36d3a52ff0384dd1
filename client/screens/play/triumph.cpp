#include "client/screens/play/mode_views.hpp"
#include "shared/base/text.hpp"
#include "shared/sim/modes/modes.hpp"

#include <fmt/core.h>

namespace throng::client {

namespace {

constexpr Vec2 triumph_size{1060, 620};
constexpr float victory_head_height = 170, victory_letters = 120;

/// Each piece falls by a share of the screen in a second.
constexpr struct {
    int count = 90;
    float size = 11, slowest = 0.1f, fastest = 0.2f, sway = 30, swings = 12, spin = 20;
} confetti_style;

constexpr struct {
    float place = 150, radius = 46, hop = 30, hop_speed = 4, crown_tilt = 0.4f;
    Vec2 crown{26, -50};
} winner_style;

void show_confetti(Canvas& canvas, float age) {
    const auto& style = confetti_style;
    const Rect sky = canvas.screen().inset(-2 * style.size);
    Random random{5};
    for (int i = 0; i < style.count; ++i) {
        const float x = random.between(sky.x, sky.right());
        const float speed = random.between(style.slowest, style.fastest);
        const float fall = std::fmod(random.unit() + age * speed, 1.f);
        canvas.sign(i % 3 == 0 ? "spark" : "shard",
                    {x + style.sway * std::sin(fall * style.swings), sky.y + fall * sky.h},
                    style.size * ease_out(age), canvas.swatch(seat_hue(i % max_players)).near,
                    unit_at(fall * style.spin + x));
    }
    canvas.flush();
}

void show_winners(PlayContext& play, Rect row, float age) {
    const auto& style = winner_style;
    const auto team = static_cast<float>(play.scene.team_size());
    row = anchored(row, Anchor::Centre, {style.place * team, row.h});
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!play.scene.players[seat].present) continue;
        const float hop = style.hop * std::abs(std::sin(age * style.hop_speed + seat));
        const Vec2 at = row.cut_left(style.place).centre() + Vec2(0, space::snug - hop);
        play.canvas.icon(play.look_of_seat(seat), at, style.radius, seat_hue(seat));
        play.canvas.icon(play.canvas.looks.sign("leader"), at + style.crown, icon::medium).axis =
            unit_at(style.crown_tilt);
    }
}

} // namespace

void show_triumph(PlayContext& play) {
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    if (ui.view() != "triumph") ui.cues.push_back({"victory"});
    ui.enter("triumph", "endless");
    const float age = ui.view_age();
    ui.ignore_stray_presses();
    if (age < 1) ui.swallow_input();
    dim_behind(canvas, dimming::light * ease_out(age));

    show_confetti(canvas, age);
    const auto [head, panel] = rows(anchored(canvas.screen(), Anchor::Centre, triumph_size),
                                    {victory_head_height, rest}, space::normal);
    canvas.banner(tr("Victory"), head.centre(), victory_letters, canvas.swatch(Hue::Yellow), age, 0.6f);
    Rect box = canvas.padded_panel(panel, space::loose);
    show_winners(play, box.cut_top(winner_style.place), age);
    canvas.top_line(box, tr("The last fight is behind you. The win is yours whatever comes next."),
                    Font::Heading, bright, Align::Centre);
    const std::string deadline = play.scene.run.phase_ends > 0 ? clock_text(play.seconds_left()) : "";
    canvas.text(box.cut_top(height::small, space::vast),
                join_dots({tr("In endless, the horde never stops growing."), deadline}), Font::Body, muted,
                Align::Centre);
    const Rect buttons = box.cut_top(height::large).inset(2 * space::vast, 0);
    const auto tally = [&](bool Votes::* vote) {
        return play.alone() ? "" : fmt::format("{}/{}", play.votes_for(vote), play.voters());
    };
    const bool endless = ui.button("endless", buttons.column(0, 2, space::loose),
                                   with_note(tr("Go endless"), tally(&Votes::ready)), Ui::Style::Primary);
    if (ui.button("finish", buttons.column(1, 2, space::loose),
                  with_note(tr("See the results"), tally(&Votes::retire))) ||
        endless) {
        play.context.visit->send_for_all(Action::Ready, endless);
        play.context.visit->send_for_all(Action::VoteRetire, !endless);
    }
}

} // namespace throng::client
