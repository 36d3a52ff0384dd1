#include "client/screens/play/views.hpp"
#include "shared/content/enemies.hpp"
#include "shared/text/figures.hpp"

#include <fmt/core.h>

// The boss's bar and the event's, which share the place under the clock.
namespace throng::client {
namespace {

constexpr Vec2 bar_size{780, 52};
constexpr float line_height = 30, hint_seconds = 9;

Rect open_bar(PlayContext& play, float top, std::string_view hint, const Look& look) {
    Canvas& canvas = play.canvas;
    const float width = std::max(bar_size.x, canvas.width_of(hint, Font::Small) + 2 * space::normal);
    Rect box = anchored(canvas.screen().moved(0, top), Anchor::Top,
                        {width, bar_size.y + (hint.empty() ? 0 : line_height)});
    canvas.fill(box, hud_colour, corner::control);
    if (!hint.empty())
        canvas.text(box.cut_bottom(line_height).moved(0, -space::hair), hint, Font::Small, paper,
                    Align::Centre);
    box = box.inset(space::snug);
    canvas.leading_icon(box, look, icon::large);
    return box;
}

void label_bar(Canvas& canvas, Rect bar, std::string_view name, std::string_view figure) {
    canvas.text(bar.inset(space::snug, 0), name, Font::Small, bright);
    canvas.text(bar.inset(space::snug, 0), figure, Font::Small, bright, Align::Right);
}

} // namespace

void Objectives::show_boss(PlayContext& play, float top) {
    Canvas& canvas = play.canvas;
    const RunView& state = play.scene.run;
    const EnemyDef& boss = play.content.enemies[state.boss];
    const Rect bar = open_bar(play, top, boss_seconds < hint_seconds ? tr_content(boss.hint) : "",
                              canvas.looks.of(Family::Enemy, boss.look));
    trailing_bar(
        play, bar,
        saturated(static_cast<float>(state.boss_hp) / static_cast<float>(std::max(state.boss_max_hp, 1))),
        boss_trail, canvas.swatch(Hue::Red));
    for (const BossPhase& phase : boss.phases)
        canvas.fill({bar.x + bar.w * phase.below - 1.5f, bar.y, 3, bar.h}, ink, corner::square);
    const auto phase = static_cast<std::size_t>(state.boss_phase - 2);
    label_bar(
        canvas, bar,
        with_label(tr_name(boss), phase < boss.phases.size() ? tr_content(boss.phases[phase].name) : ""),
        short_number(state.boss_hp));
}

void Objectives::show(PlayContext& play, float top) {
    Canvas& canvas = play.canvas;
    const RunView& state = play.scene.run;
    const bool has_boss = state.boss < play.content.enemies.size();
    boss_seconds = has_boss ? boss_seconds + play.ui.seconds() : 0;
    event_seconds = state.event != no_def ? event_seconds + play.ui.seconds() : 0;
    if (has_boss) return show_boss(play, top);
    boss_trail = 1;
    if (state.event == no_def) return;
    const MapEventDef& event = play.content.events[state.event];
    const Look& look = canvas.looks.of(Family::Event, event.look);
    const Rect bar = open_bar(play, top, event_seconds < hint_seconds ? tr_content(event.about) : "", look);
    const Swatch& swatch = canvas.swatch(look.hue);
    canvas.fill(bar.inset(-2), groove_colour, corner::small);
    canvas.bar(bar, saturated(static_cast<float>(state.event_percent) / 100),
               {blended(ink, swatch.base, 0.5f), blended(ink, swatch.base, 0.65f)});
    label_bar(
        canvas, bar, state.event_percent < 0 ? tr("{event}: lost", tr_name(event)) : tr_name(event),
        clock_text(std::max(0.f, static_cast<float>(state.event_ends - play.scene.time) * tick_seconds)));
}

} // namespace throng::client
