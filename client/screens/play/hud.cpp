#include "client/screens/play/mode_views.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/prices.hpp"
#include "shared/sim/state/synergy.hpp"
#include "shared/text/figures.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr Vec2 vitals_size{400, 80}, teammate_size{300, 78};
constexpr Vec2 clock_size{230, 88};
/// Round a base the clock is wide and low, to stay off the grid, with a wing on each side.
constexpr Vec2 base_clock_size{700, 76};
constexpr float clock_wing_width = 260;
constexpr float dash_bar_width = 120, teammate_bar_height = 9;

constexpr float counter_height = 56, least_counter_width = 116;
constexpr float xp_bar_height = 18;

constexpr float closing_seconds = 5;

float share_of(int part, int whole) {
    return whole > 0 ? saturated(static_cast<float>(part) / static_cast<float>(whole)) : 0;
}

const Swatch& health_swatch(const Canvas& canvas, float share) {
    return canvas.swatch(health_hue(share));
}

void show_vitals(PlayContext& play, float& trail) {
    Canvas& canvas = play.canvas;
    const PlayerView& me = play.me;
    Rect box = anchored(play.hud_area(), Anchor::TopLeft, vitals_size);
    canvas.fill(box, hud_colour, corner::panel);
    box = box.inset(space::snug, space::snug);
    canvas.leading_icon(box, play.look_of_seat(play.seat), icon::large, seat_hue(play.seat));
    const Rect health = box.cut_top(height::chip, space::tight);
    const float share = share_of(me.hp, me.max_hp);
    trailing_bar(play, health, share, trail, health_swatch(canvas, share));
    if (me.shield > 0)
        canvas.bar(Rect(health).cut_bottom(8), share_of(me.shield, me.max_hp), canvas.swatch(Hue::Ice));
    const std::string figures =
        fmt::format("{} / {}", me.hp, me.max_hp) + (me.shield > 0 ? fmt::format("  +{}", me.shield) : "");
    canvas.trailing_text(box, me.down ? tr_in("a player has fallen", "Down") : figures, Font::Small, bright);

    if (me.mobility.dash_ticks == 0) return;
    const float ready = 1 - share_of(me.motion.dash_cooldown, me.mobility.dash_cooldown);
    canvas.leading_icon(box, canvas.looks.sign("dash"), icon::tiny, ready < 1 ? Hue::Steel : Hue::Ice);
    const Rect dash = box.cut_left(dash_bar_width).inset(0, space::hair);
    canvas.fill(dash.inset(-2), groove_colour, corner::slight);
    canvas.bar(dash, ready, ready < 1 ? Swatch{dim, dim} : canvas.swatch(Hue::Ice));
}

/// Their weapons, and on the right the statuses that they bring.
void show_arms(PlayContext& play, Rect row, const Build& build) {
    Canvas& canvas = play.canvas;
    constexpr float pitch = 26;
    const Reagents reagents = reagents_of(play.content, build);
    for (std::size_t status = 0; status < status_count; ++status)
        if (reagents >> status & 1)
            canvas.icon(canvas.looks.sign(status_looks[status].sign), row.cut_right(2 * icon::tiny).centre(),
                        icon::tiny, status_looks[status].hue);
    const float width = std::min(
        pitch, (row.w - space::tight) / static_cast<float>(std::max<std::size_t>(build.weapons.size(), 1)));
    for (const Holding& weapon : build.weapons)
        canvas.icon(look_of(canvas.looks, play.content, {OfferKind::Weapon, weapon.def}),
                    row.cut_left(width).centre(), width * 0.42f);
}

/// Returns the rest of their column.
Rect show_teammates(PlayContext& play) {
    Canvas& canvas = play.canvas;
    Rect column = play.hud_area().cut_left(teammate_size.x);
    column.cut_top(vitals_size.y, space::tight);
    for (Seat seat = 0; seat < max_players; ++seat) {
        const PlayerView& player = play.scene.players[seat];
        if (!player.present || seat == play.seat) continue;
        Rect box = column.cut_top(teammate_size.y, space::hair);
        canvas.fill(box, hud_colour, corner::control);
        box = box.inset(space::tight, space::hair);
        show_arms(play, box.cut_bottom(height::chip), play.kit_of(seat).build);
        canvas.leading_icon(box, play.look_of_seat(seat), icon::medium,
                            player.down ? Hue::Steel : seat_hue(seat));
        Rect line = box.cut_top(24, space::hair);
        if (player.down)
            canvas.trailing_text(line, tr_in("a player has fallen", "Down"), Font::Tiny,
                                 canvas.swatch(Hue::Coral).near);
        else if (play.is_away(seat))
            canvas.trailing_text(line, tr("Away"), Font::Tiny, muted);
        canvas.text(line, play.name_of(seat), Font::Small, canvas.swatch(seat_hue(seat)).near);
        const Rect bar = box.cut_top(teammate_bar_height);
        const float share = share_of(player.hp, player.max_hp);
        canvas.fill(bar, groove_colour, corner::slight);
        if (player.down)
            canvas.bar(bar, share_of(player.revive_percent, 100), {paper, paper});
        else
            canvas.bar(bar, share, health_swatch(canvas, share));
    }
    return column;
}

std::string clock_figure(const PlayContext& play) {
    const RunView& state = play.scene.run;
    const ModeHud& hud = play.mode.hud;
    if (hud.figure == ModeHud::Figure::Enemies) return std::to_string(state.enemies);
    if (state.phase == Phase::Announce)
        return hud.times_preparation && state.phase_ends > 0 ? clock_text(play.seconds_left())
                                                             : tr_in("before a fight", "Ready");
    if (state.phase != Phase::Combat) return tr_in("a stage is won", "Clear");
    if (state.phase_ends == 0) return tr(hud.untimed_fight);
    const int minutes_to_come =
        hud.figure == ModeHud::Figure::TimeLeftInRun ? std::max(0, state.final_stage - state.stage) : 0;
    return clock_text(play.seconds_left() + 60 * static_cast<float>(minutes_to_come));
}

/// The pressure of every beat, so that a team can see the hard ones coming.
void show_beats(PlayContext& play, Rect rect) {
    Canvas& canvas = play.canvas;
    const RunView& state = play.scene.run;
    const int first = (state.stage - 1) / state.final_stage * state.final_stage + 1;
    const float highest = std::sqrt(beat_pressure(first + state.final_stage - 1));
    for (int i = 0; i < state.final_stage; ++i) {
        const int beat = first + i;
        const Rect bar = rect.column(i, state.final_stage, space::hair)
                             .cut_bottom(rect.h * std::min(1.f, std::sqrt(beat_pressure(beat)) / highest));
        const Colour coming = is_surge_beat(beat)     ? canvas.swatch(Hue::Red).base
                              : beat_rhythm(beat) > 1 ? canvas.swatch(Hue::Orange).base
                                                      : muted;
        canvas.fill(bar,
                    beat < state.stage    ? raised_colour
                    : beat == state.stage ? bright
                                          : coming,
                    corner::slight);
    }
}

void show_base(PlayContext& play, Rect rect, const FixtureBody& base, float& trail) {
    Canvas& canvas = play.canvas;
    const FixtureDef& def = play.content.fixtures[base.traits.def];
    const float share = share_of(base.traits.hp, def.hp);
    canvas.leading_icon(rect, play.shown.presentation->fixture_look(base.traits.def), icon::large);
    Rect line = rect.cut_top(30, space::hair);
    canvas.trailing_text(line, fmt::format("{} / {}", base.traits.hp, def.hp), Font::Small, bright);
    canvas.text(line, tr_name(def), Font::Small, muted);
    trailing_bar(play, rect.cut_top(20), share, trail,
                 canvas.swatch(share < low_health_share ? Hue::Red : Hue::Purple));
}

/// Returns where its text ends.
float show_clock(PlayContext& play, float& base_trail) {
    Canvas& canvas = play.canvas;
    const RunView& state = play.scene.run;
    const FixtureBody* base = find_base(play.content, play.scene.fixtures);
    Rect box = base ? anchored(canvas.screen().inset(space::snug), Anchor::Top, base_clock_size)
                    : anchored(play.hud_area(), Anchor::Top, clock_size);
    canvas.fill(box, hud_colour, corner::panel);
    if (base) {
        show_base(play, box.cut_left(clock_wing_width).inset(space::snug, space::tight), *base, base_trail);
        if (state.final_stage > 0)
            show_beats(play, box.cut_right(clock_wing_width).inset(space::normal, space::snug));
    }
    box = box.inset(space::tight, base ? 2 : 6);
    std::string stage = tr(play.mode.stage.of_all, state.stage, state.final_stage);
    if (state.stage > state.final_stage)
        stage = state.final_stage == 0 ? tr("Enemies") : tr("Endless {number}", state.stage);
    if (base && state.phase == Phase::Announce) stage = tr_in("time to build", "Build");
    canvas.top_line(box, stage, Font::Small, muted, Align::Centre);
    const bool closing = play.mode.hud.marks_stages && state.phase == Phase::Combat && state.phase_ends > 0 &&
                         play.seconds_left() < closing_seconds;
    canvas.text(box, clock_figure(play), Font::Title, closing ? canvas.swatch(Hue::Yellow).base : bright,
                Align::Centre);
    return box.y + box.h;
}

} // namespace

void trailing_bar(PlayContext& play, Rect rect, float share, float& trail, const Swatch& swatch) {
    trail = std::max(share, trail + (share - trail) * approach(3, play.ui.seconds()));
    play.canvas.fill(rect.inset(-2), groove_colour, corner::small);
    play.canvas.bar(rect, trail, {dim, muted});
    play.canvas.bar(rect, share, swatch);
}

PlayContext::Corner corner_of(const Canvas& canvas, Seat seat) {
    Rect area = canvas.screen().inset(space::snug);
    area.h -= xp_bar_height;
    return {
        anchored(area,
                 std::array{Anchor::TopLeft, Anchor::TopRight, Anchor::BottomLeft, Anchor::BottomRight}[seat],
                 {corner_width, (area.h - space::hair) / 2}),
        seat < 2};
}

void show_corner_panel(PlayContext& play, float& health_trail) {
    constexpr float panel_height = 60, arms_height = 32, figures_width = 96, dash_height = 4;
    Canvas& canvas = play.canvas;
    const PlayerView& me = play.me;
    const Swatch& swatch = canvas.swatch(seat_hue(play.seat));
    // Cards need the room of the weapons.
    const bool shows_arms = !play.session || (play.kit.hand.cards.empty() && !me.trading);
    Rect box = play.corner->take(panel_height + (shows_arms ? arms_height : 0));
    canvas.fill(box, hud_colour, corner::control);
    if (play.scene.is_own(play.seat)) canvas.stroke(box, swatch.base, edge::plain, corner::control);
    box = box.inset(space::snug, space::hair);
    if (shows_arms) show_arms(play, box.cut_bottom(arms_height), play.kit.build);
    canvas.leading_icon(box, play.look_of_seat(play.seat), icon::medium,
                        me.down ? Hue::Steel : seat_hue(play.seat));

    Rect line = box.cut_top(height::chip);
    canvas.trailing_text(line, short_number(me.gold), Font::Small, canvas.swatch(Hue::Yellow).near);
    canvas.icon(canvas.looks.sign("gold"), line.cut_right(icon::small, space::snug).centre(), icon::tiny);
    if (me.down || play.is_away(play.seat))
        canvas.trailing_text(line, me.down ? tr_in("a player has fallen", "Down") : tr("Autopilot"),
                             Font::Tiny, me.down ? canvas.swatch(Hue::Coral).near : muted);
    canvas.text(line, play.name_of(play.seat), Font::Small, swatch.near);

    canvas.text(box.cut_right(figures_width, space::tight), fmt::format("{} / {}", me.hp, me.max_hp),
                Font::Tiny, bright, Align::Right);
    if (const Rect dash = box.cut_bottom(dash_height, space::hair); me.mobility.dash_ticks > 0)
        canvas.bar(dash, 1 - share_of(me.motion.dash_cooldown, me.mobility.dash_cooldown),
                   me.motion.dash_cooldown > 0 ? Swatch{dim, dim} : canvas.swatch(Hue::Ice));
    const float share = me.down ? share_of(me.revive_percent, 100) : share_of(me.hp, me.max_hp);
    trailing_bar(play, box, share, health_trail,
                 me.down ? Swatch{paper, paper} : health_swatch(canvas, share));
    if (me.shield > 0)
        canvas.bar(box.cut_bottom(dash_height), share_of(me.shield, me.max_hp), canvas.swatch(Hue::Ice));
}

Rect Hud::show_team(PlayContext& play) {
    show_vitals(play, health_trail);
    return show_teammates(play);
}

bool Hud::show(PlayContext& play) {
    Canvas& canvas = play.canvas;
    const RunView& state = play.scene.run;
    show_chains(play, show_team(play));
    objectives.show(play, show_clock(play, base_trail) + space::snug);
    show_build_strip(play);
    weapon_sums.show(play);

    since_gold = std::exchange(gold, play.me.gold) < play.me.gold ? 0 : since_gold + play.ui.seconds();
    Rect top = play.hud_area().cut_top(counter_height);
    const auto counter = [&](std::string_view sign, const std::string& text, float bounce) {
        Rect box =
            top.cut_right(std::max(canvas.width_of(text, Font::Heading) + counter_height + space::normal,
                                   least_counter_width),
                          space::tight);
        canvas.fill(box, hud_colour, corner::control);
        box = box.inset(space::snug, 0);
        canvas.icon(canvas.looks.sign(sign), box.cut_left(32, space::tight).centre(),
                    15 * (1 + 0.35f * bounce));
        canvas.text(box, text, Font::Heading, bright, Align::Right);
    };
    bool pause_clicked = false;
    if (play.ui.input.points()) {
        const bool taps = play.ui.input.device() == Device::Touch;
        const Rect button = top.cut_right(taps ? least_counter_width : counter_height, space::tight);
        canvas.fill(button, taps || button.contains(play.ui.mouse()) ? raised_colour : hud_colour,
                    corner::control);
        canvas.sign("pause", button.centre(), icon::small, paper);
        pause_clicked = play.ui.clicked(button.inset(taps ? -space::snug : 0));
    }
    counter("star", tr("Lv {number}", state.level), 0);
    counter("kills", short_number(state.kills), 0);
    counter("gold", short_number(play.me.gold), spring(since_gold));

    show_xp(play);
    return pause_clicked;
}

void Hud::show_shared(PlayContext& play) {
    constexpr float chains_width = 260, strip_rise = 46;
    const RunView& state = play.scene.run;
    Rect between = play.hud_area().inset(corner_width, 0);
    between.cut_top(find_base(play.content, play.scene.fixtures) ? base_clock_size.y : 0);
    // A boss's bar, or an event's, needs the room.
    if (state.boss == no_def && state.event == no_def) show_chains(play, between.cut_left(chains_width));
    objectives.show(play, show_clock(play, base_trail) + space::snug);
    pill(play, {play.hud_area().centre().x, play.canvas.screen().h - strip_rise}, {},
         join_dots({tr("Level {number}", state.level),
                    tr_n("{n} kill", "{n} kills", state.kills, short_number(state.kills))}),
         muted);
    show_xp(play);
}

void Hud::show_xp(PlayContext& play) {
    Canvas& canvas = play.canvas;
    const RunView& state = play.scene.run;
    const float earned = share_of(state.xp, state.xp_needed);
    xp = std::min(earned, xp + (earned - xp) * approach(12, play.ui.seconds()));
    const Rect bar = canvas.screen().cut_bottom(xp_bar_height);
    canvas.fill(bar, groove_colour, corner::square);
    canvas.bar(bar.inset(0, space::hair).moved(-4, 0), xp, canvas.swatch(Hue::Blue));
    for (std::size_t tenth = 1; tenth < 10; ++tenth)
        canvas.fill(bar.column(tenth, 10, 0).cut_left(2), faded(tile_colour, 0.9f), corner::square);
    canvas.flush();
}

} // namespace throng::client
