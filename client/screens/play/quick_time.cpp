#include "client/screens/play/mode_views.hpp"
#include "shared/base/text.hpp"

#include <fmt/core.h>

namespace throng::client {

void QuickTimeView::show(PlayContext& play) {
    constexpr float under_player = 130;
    const QuickTime& event = play.me.quick_time;
    age = event.kind == QuickTimeKind::None ? 0 : age + play.ui.seconds();
    if (event.kind == QuickTimeKind::None) return;
    if (std::exchange(started, event.starts) != event.starts) play.ui.cues.push_back({"quick_time"});
    Canvas& canvas = play.canvas;
    Ui& ui = play.ui;
    const auto span = static_cast<float>(std::max(event.ends - event.starts, 1));
    const auto share_at = [&](double tick) {
        return saturated(static_cast<float>(tick - event.starts) / span);
    };
    const bool begun = play.scene.own_time >= event.starts;
    const bool bar = event.kind == QuickTimeKind::Bar;
    const bool taps = ui.input.device() == Device::Touch;
    const Swatch& green = canvas.swatch(Hue::Green);

    const float tall = bar ? 106 : 132;
    const Rect whole = Rect::around(play.corner ? play.on_screen(play.me.body()) + Vec2(0, under_player)
                                                : free_foot(play) - Vec2(0, tall / 2),
                                    400, tall);
    canvas.flush();
    canvas.fill(whole, faded(panel_colour, 0.85f), corner::panel);
    canvas.stroke(whole, begun ? canvas.swatch(play.corner ? seat_hue(play.seat) : Hue::Yellow).base : dim,
                  edge::strong, corner::panel);
    Rect box = whole.inset(space::normal, space::snug);
    Rect head = box.cut_top(32, space::tight);
    const std::string prize = play.me.hp < play.me.max_hp
                                  ? tr("+{amount} HP", play.content.rules.quick_time.heal)
                                  : tr_in("a prize that kills the enemies nearby", "Wipe out");
    canvas.trailing_text(head, prize, Font::Small, green.near);
    if (bar) head.cut_left(ui.key_cap(head, ui.input.label(Verb::Quick1)), space::tight);
    canvas.text(head,
                !begun ? tr("Get ready…")
                : bar  ? (taps ? tr("Tap here in the green") : tr("Press in the green"))
                       : (taps ? tr("Tap in order") : tr("Press in order")),
                Font::Small, bright);

    if (bar) {
        const Rect track = box.cut_top(32);
        const float from = share_at(event.zone_starts), to = share_at(event.zone_ends + 1);
        canvas.fill(track, groove_colour, corner::small);
        canvas.bar({track.x + track.w * from, track.y, track.w * (to - from), track.h}, 1, green);
        canvas.fill(
            Rect::around({track.x + track.w * share_at(play.scene.own_time), track.centre().y}, 7, 44),
            bright, corner::slight);
        if (ui.can_be_meant(age) && ui.clicked(whole)) play.steering->clicked_buttons = QuickTimeButton0;
        return;
    }
    static constexpr std::array<Hue, quick_time_buttons> hues{Hue::Blue, Hue::Yellow, Hue::Purple};
    canvas.bar(box.cut_bottom(6, space::tight), 1 - share_at(play.scene.own_time), {paper, paper});
    for (std::size_t i = 0; i < event.dots.size(); ++i) {
        const std::size_t button = event.dots[i] % quick_time_buttons;
        const bool next = i == event.dots_done;
        const Rect dot =
            Rect::around(box.column(i, event.dots.size(), 0).centre(), 52, 52).inset(next ? -3 : 3);
        if (i < event.dots_done) {
            canvas.sign("check", dot.centre(), icon::medium, green.near);
            continue;
        }
        canvas.fill(dot, faded(canvas.swatch(hues[button]).near, next && begun ? 1 : 0.55f), 30);
        canvas.text(dot, taps ? std::to_string(i + 1) : ui.input.label(nth(Verb::Quick1, button)),
                    Font::Heading, ink, Align::Centre);
        if (ui.can_be_meant(age) && ui.clicked(taps ? dot.inset(-space::normal, -space::vast) : dot))
            play.steering->clicked_buttons = QuickTimeButton0 << button;
    }
}

} // namespace throng::client
