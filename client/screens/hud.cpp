#include "client/screens/mode_views.hpp"
#include "shared/content/enemies.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/prices.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr float margin = 22;
constexpr Colour bar_backing{22, 22, 26, 238};

float share_of(int part, int whole) {
    return whole > 0 ? saturated(static_cast<float>(part) / static_cast<float>(whole)) : 0;
}

/// A pale stretch lingers where the bar has just been lost.
void trailing_bar(PlayContext& play, Rect rect, float share, float& trail, const Swatch& swatch) {
    trail = std::max(share, trail + (share - trail) * approach(3, play.ui.seconds()));
    play.canvas.fill(rect.inset(-2), rgb(0x0c0c0e), 8);
    play.canvas.bar(rect, trail, {dim, muted});
    play.canvas.bar(rect, share, swatch);
}

const Swatch& health_swatch(const Canvas& canvas, float share) {
    return canvas.swatch(health_hue(share));
}

void show_vitals(PlayContext& play, float& trail) {
    Canvas& canvas = play.canvas;
    const PlayerView& me = play.me;
    Rect box{margin, margin, 400, 80};
    canvas.fill(box, bar_backing, 16);
    box = box.inset(14, 12);
    canvas.icon(play.look_of_seat(play.scene.self), box.cut_left(54, 14).centre(), 26,
                seat_hue(play.scene.self));
    const Rect health = box.cut_top(28, 9);
    const float share = share_of(me.hp, me.max_hp);
    trailing_bar(play, health, share, trail, health_swatch(canvas, share));
    if (me.shield > 0)
        canvas.bar(Rect(health).cut_bottom(8), share_of(me.shield, me.max_hp), canvas.swatch(Hue::Ice));
    const std::string figures =
        fmt::format("{} / {}", me.hp, me.max_hp) + (me.shield > 0 ? fmt::format("  +{}", me.shield) : "");
    canvas.text(box.cut_right(150).moved(0, 1), me.down ? "Down" : figures, Font::Small, bright,
                Align::Right);

    if (me.mobility.dash_ticks == 0) return;
    const float ready = 1 - share_of(me.motion.dash_cooldown, me.mobility.dash_cooldown);
    canvas.icon(canvas.looks.sign("dash"), box.cut_left(20, 8).centre(), 9,
                ready < 1 ? Hue::Steel : Hue::Ice);
    const Rect dash = box.cut_left(120).inset(0, 4);
    canvas.fill(dash.inset(-2), rgb(0x0c0c0e), 6);
    canvas.bar(dash, ready, ready < 1 ? Swatch{dim, dim} : canvas.swatch(Hue::Ice));
}

void show_teammates(PlayContext& play) {
    Canvas& canvas = play.canvas;
    Rect column{margin, margin + 90, 270, 300};
    for (Seat seat = 0; seat < max_players; ++seat) {
        const PlayerView& player = play.scene.players[seat];
        if (!player.present || seat == play.scene.self) continue;
        Rect box = column.cut_top(52, 6);
        canvas.fill(box, bar_backing, 12);
        box = box.inset(10, 6);
        canvas.icon(play.look_of_seat(seat), box.cut_left(36, 10).centre(), 16,
                    player.down ? Hue::Steel : seat_hue(seat));
        Rect line = box.cut_top(24, 3);
        if (player.down)
            canvas.text(line.cut_right(54), "Down", Font::Tiny, canvas.swatch(Hue::Coral).near, Align::Right);
        else if (!player.voter && !play.visit.session().lobby().seats[seat].bot)
            canvas.text(line.cut_right(54), "Away", Font::Tiny, muted, Align::Right);
        canvas.text(line, play.name_of(seat), Font::Small, canvas.swatch(seat_hue(seat)).near);
        const Rect bar = box.cut_top(9);
        const float share = share_of(player.hp, player.max_hp);
        canvas.fill(bar, rgb(0x0c0c0e), 4);
        if (player.down)
            canvas.bar(bar, share_of(player.revive_percent, 100), {paper, paper});
        else
            canvas.bar(bar, share, health_swatch(canvas, share));
    }
}

/// The large figure: time left in a stage, or in Horde, of the whole run.
std::string clock_figure(const PlayContext& play) {
    const RunView& state = play.scene.run;
    const Mode mode = mode_of(play);
    if (mode == Mode::Sandbox) return std::to_string(state.enemies);
    if (state.phase == Phase::Announce)
        return mode == Mode::Bastion ? clock_text(play.seconds_left()) : "Ready";
    if (state.phase != Phase::Combat) return "Clear";
    if (state.phase_ends == 0) return mode == Mode::Bastion ? "Hold" : "Boss";
    const int minutes_to_come = mode == Mode::Horde ? std::max(0, state.final_stage - state.stage) : 0;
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
        const Rect bar = rect.column(i, state.final_stage, 3)
                             .cut_bottom(rect.h * std::min(1.f, std::sqrt(beat_pressure(beat)) / highest));
        const Colour coming = is_surge_beat(beat)     ? canvas.swatch(Hue::Red).base
                              : beat_rhythm(beat) > 1 ? canvas.swatch(Hue::Orange).base
                                                      : muted;
        canvas.fill(bar, beat < state.stage ? raised_colour : beat == state.stage ? bright : coming, 3);
    }
}

void show_base(PlayContext& play, Rect rect, const FixtureBody& base, float& trail) {
    Canvas& canvas = play.canvas;
    const FixtureDef& def = play.content.fixtures[base.traits.def];
    const float share = share_of(base.traits.hp, def.hp);
    canvas.icon(play.visit.presentation->fixture_look(base.traits.def), rect.cut_left(48, 10).centre(), 22);
    const Rect line = rect.cut_top(30, 4);
    canvas.text(line, def.name, Font::Small, muted);
    canvas.text(line, fmt::format("{} / {}", base.traits.hp, def.hp), Font::Small, bright, Align::Right);
    trailing_bar(play, rect.cut_top(20), share, trail,
                 canvas.swatch(share < low_health_share ? Hue::Red : Hue::Purple));
}

void show_clock(PlayContext& play, float& boss_trail) {
    Canvas& canvas = play.canvas;
    const RunView& state = play.scene.run;
    const FixtureBody* base = find_base(play.content, play.scene.fixtures);
    // Around a base it is wide and low, to stay off the grid.
    Rect box = base ? Rect::around({canvas.screen().centre().x, margin + 28}, 700, 76)
                    : Rect::around({canvas.screen().centre().x, margin + 44}, 230, 88);
    canvas.fill(box, bar_backing, 16);
    if (base) {
        show_base(play, box.cut_left(260).inset(14, 8), *base, boss_trail);
        if (state.final_stage > 0) show_beats(play, box.cut_right(260).inset(16, 12));
    }
    box = box.inset(8, base ? 2 : 6);
    std::string stage =
        fmt::format("{} {} of {}", descriptor_of(mode_of(play)).stage_name, state.stage, state.final_stage);
    if (state.stage > state.final_stage)
        stage = state.final_stage == 0 ? "Enemies" : fmt::format("Endless {}", state.stage);
    if (base && state.phase == Phase::Announce) stage = "Build";
    canvas.text(box.cut_top(26), stage, Font::Small, muted, Align::Centre);
    const bool closing = mode_of(play) == Mode::Waves && state.phase == Phase::Combat &&
                         state.phase_ends > 0 && play.seconds_left() < 5;
    canvas.text(box, clock_figure(play), Font::Title, closing ? canvas.swatch(Hue::Yellow).base : bright,
                Align::Centre);
    if (base) return;

    if (state.boss >= play.content.enemies.size()) {
        boss_trail = 1;
        return;
    }
    const EnemyDef& boss = play.content.enemies[state.boss];
    Rect bar = Rect::around({box.centre().x, margin + 124}, 780, 52);
    canvas.fill(bar, bar_backing, 14);
    bar = bar.inset(12);
    canvas.icon(canvas.looks.of(Family::Enemy, boss.look), bar.cut_left(50, 10).centre(), 30);
    trailing_bar(play, bar, share_of(state.boss_hp, state.boss_max_hp), boss_trail, canvas.swatch(Hue::Red));
    canvas.text(bar.inset(12, 0), boss.name, Font::Small, bright);
    canvas.text(bar.inset(12, 0), short_number(state.boss_hp), Font::Small, bright, Align::Right);
}

void show_build_strip(PlayContext& play) {
    Canvas& canvas = play.canvas;
    const Build& build = play.kit.build;
    constexpr float side = 58;
    Rect row{margin, canvas.screen().h - margin - 14 - side, 2000, side};
    Rect sets = row.moved(0, -38).cut_top(32);
    for (const Holding& weapon : build.weapons) {
        const Rect slot = row.cut_left(side, 6);
        canvas.fill(slot, bar_backing, 12);
        show_holding(canvas, slot, play.content, OfferKind::Weapon, weapon);
    }
    for (std::size_t i = 0; i < play.content.classes.size(); ++i) {
        const int count = class_count(play.content, build, static_cast<DefIndex>(i));
        if (count < set_sizes[0]) continue;
        Rect chip = sets.cut_left(side, 6);
        canvas.fill(chip, bar_backing, 10);
        canvas.icon(canvas.looks.of(Family::Class, play.content.classes[i].look), chip.cut_left(36).centre(),
                    10);
        canvas.text(chip, std::to_string(count), Font::Small);
    }

    if (!play.kit.hand.cards.empty()) return; // the cards take the rest of the bottom edge
    constexpr std::size_t columns = 10;
    constexpr float small = 36;
    const auto held = upgrades_and_items(build);
    for (std::size_t i = 0; i < held.size(); ++i) {
        const std::size_t line = i / columns;
        const Rect slot{canvas.screen().w - margin - (small + 3) * static_cast<float>(i % columns + 1),
                        row.bottom() - small - (small + 3) * static_cast<float>(line), small, small};
        canvas.fill(slot, bar_backing, 8);
        show_holding(canvas, slot, play.content, held[i].first, held[i].second);
    }
}

} // namespace

bool Hud::show(PlayContext& play) {
    Canvas& canvas = play.canvas;
    const RunView& state = play.scene.run;
    show_vitals(play, health_trail);
    show_teammates(play);
    show_clock(play, boss_trail);
    show_build_strip(play);

    since_gold = std::exchange(gold, play.me.gold) < play.me.gold ? 0 : since_gold + play.ui.seconds();
    Rect corner{0, margin, canvas.screen().w - margin, 56};
    const auto counter = [&](std::string_view sign, const std::string& text, float bounce) {
        Rect box = corner.cut_right(std::max(canvas.width_of(text, Font::Heading) + 76, 116.f), 8);
        canvas.fill(box, bar_backing, 14);
        box = box.inset(14, 0);
        canvas.icon(canvas.looks.sign(sign), box.cut_left(32, 8).centre(), 15 * (1 + 0.35f * bounce));
        canvas.text(box, text, Font::Heading, bright, Align::Right);
    };
    bool pause_clicked = false;
    if (play.ui.input.device() == Device::Mouse) {
        const Rect button = corner.cut_right(56, 8);
        canvas.fill(button, button.contains(play.ui.mouse()) ? raised_colour : bar_backing, 14);
        canvas.sign("pause", button.centre(), 13, paper);
        pause_clicked = play.ui.clicked(button);
    }
    counter("star", fmt::format("Lv {}", state.level), 0);
    counter("kills", short_number(state.kills), 0);
    counter("gold", short_number(play.me.gold), spring(since_gold));

    const float earned = share_of(state.xp, state.xp_needed);
    xp = std::min(earned, xp + (earned - xp) * approach(12, play.ui.seconds()));
    const Rect bar = canvas.screen().cut_bottom(18);
    canvas.fill(bar, rgb(0x0c0c0e), 0);
    canvas.bar(bar.inset(0, 3).moved(-4, 0), xp, canvas.swatch(Hue::Blue));
    for (std::size_t tenth = 1; tenth < 10; ++tenth)
        canvas.fill(bar.column(tenth, 10, 0).cut_left(2), faded(tile_colour, 0.9f), 0);
    canvas.flush();
    return pause_clicked;
}

} // namespace throng::client
