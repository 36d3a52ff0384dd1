#include "client/screens/play/views.hpp"

#include "client/screens/progress/progress.hpp"
#include "client/ui/clipboard.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/reactions.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/text/contests.hpp"
#include "shared/text/figures.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr ListShape held_squares{.height = 52, .least_width = 52, .gap = space::hair};
constexpr ListShape weapon_rows{.height = 48, .gap = 0};
constexpr float results_head_height = 108, results_side_width = 500, held_panel_height = 180;
constexpr float name_width = 180, figure_width = 76, tallies_width = 630, damage_bar_height = 14;
constexpr float headline_letters = 70, finale_letters = 130;
constexpr float graph_scale_width = 60, graph_label_height = 24;

std::pair<std::string, Hue> headline(Outcome outcome) {
    return {outcome_title(outcome), outcome == Outcome::Victory  ? Hue::Yellow
                                    : outcome == Outcome::Defeat ? Hue::Red
                                                                 : Hue::Ice};
}

void show_held(Ui& ui, Rect rect, const Content& content, const PlayerSummary& player,
               std::function<void()>& show_tip) {
    Canvas& canvas = ui.canvas;
    const auto held = upgrades_and_items(player.build);
    if (held.empty()) canvas.top_line(rect, tr_in("upgrades and items", "None"), Font::Small, dim);
    ui.list("held", rect, held.size(), held_squares, [&](std::size_t i, Rect place) {
        const OfferKind kind = held[i].first;
        const Holding holding = held[i].second;
        const Touch touch = ui.tile(fmt::format("held {}", i), place, paper);
        show_holding(canvas, touch.rect, content, kind, holding);
        if (touch.focused)
            show_tip = [&canvas, &content, &player, place, kind, holding] {
                show_holding_tip(canvas, place, content, kind, holding,
                                 kind == OfferKind::Item
                                     ? describe_contribution(player.tally.contributions, holding.def)
                                     : Description{});
            };
    });
}

void show_weapons(Context& context, Rect rect, const PlayerSummary& player, float grown,
                  std::function<void()>& show_tip) {
    Canvas& canvas = context.canvas;
    const Content& content = context.visit->content();
    show_held(
        context.ui,
        canvas.titled_panel(rect.cut_bottom(held_panel_height, space::normal), tr("Upgrades and items")),
        content, player, show_tip);
    rect = canvas.titled_panel(rect, tr("Damage by weapon"));
    std::vector<WeaponDamage> sources = player.tally.damage;
    std::ranges::sort(sources, std::greater{}, &WeaponDamage::damage);
    context.ui.list("weapons", rect, sources.size(), weapon_rows, [&](std::size_t i, Rect row) {
        const WeaponDamage& source = sources[i];
        const bool weapon = source.weapon < content.weapons.size();
        const ReactionDef* reaction =
            source.reaction == no_def ? nullptr : &content.reactions[source.reaction];
        const Look& look = weapon     ? canvas.looks.of(Family::Weapon, content.weapons[source.weapon].look)
                           : reaction ? canvas.looks.of(Family::Reaction, reaction->look)
                                      : canvas.looks.of(Family::Item, "unknown");
        canvas.leading_icon(row, look, icon::medium);
        canvas.text(row.cut_left(name_width),
                    weapon     ? tr_name(content.weapons[source.weapon])
                    : reaction ? tr_name(*reaction)
                               : tr("Items and traits"),
                    Font::Small, bright);
        canvas.text(row.cut_right(figure_width), short_number(source.damage * grown), Font::Small, paper,
                    Align::Right);
        row = Rect::around(row.centre(), row.w, damage_bar_height);
        canvas.fill(row, ink, corner::slight);
        canvas.bar(row, static_cast<float>(source.damage / std::max(sources[0].damage, 1.0)) * grown,
                   canvas.swatch(look.hue));
    });
}

/// Damage a second for each player, over the size of the horde.
void show_graph(Canvas& canvas, Rect rect, const RunSummary& summary, float grown) {
    const Rect legend = rect.inset(space::normal).cut_top(space::loose);
    rect = canvas.titled_panel(rect, tr("Damage a second"));
    const Colour red = canvas.swatch(Hue::Red).base;
    canvas.text(legend, tr("Horde (peak {number})", summary.peak_enemies), Font::Small,
                canvas.swatch(Hue::Coral).base, Align::Right);
    const std::vector<TimelineSample>& samples = summary.timeline;
    if (samples.size() < 3)
        return canvas.text(rect, tr("Too short a run to draw"), Font::Small, dim, Align::Centre);

    // Each point averages over its neighbours, or every shop would be a spike down to nothing.
    const std::size_t window = 1 + samples.size() / 24;
    const auto rate = [&](std::size_t i, Seat seat) {
        const TimelineSample &from = samples[i - std::min(i, window)],
                             &to = samples[std::min(i + window, samples.size() - 1)];
        return (to.damage[seat] - from.damage[seat]) * ticks_per_second /
               std::max(static_cast<float>(to.time) - static_cast<float>(from.time), 1.f);
    };
    float most = 1;
    for (std::size_t i = 0; i < samples.size(); ++i)
        for (const PlayerSummary& player : summary.players) most = std::max(most, rate(i, player.seat));

    Rect times = rect.cut_bottom(graph_label_height, space::hair);
    const Rect scale = rect.cut_left(graph_scale_width, space::tight);
    times.cut_left(graph_scale_width, space::tight);
    canvas.text(times, "0:00", Font::Tiny, muted);
    canvas.text(times, clock_text(static_cast<float>(samples.back().time) * tick_seconds), Font::Tiny, muted,
                Align::Right);
    for (const float level : {0.f, 0.5f, 1.f}) {
        const float y = rect.bottom() - rect.h * level;
        canvas.fill({rect.x, y, rect.w, edge::fine}, faded(bright, 0.1f), corner::square);
        canvas.text(Rect::around({scale.centre().x, y}, scale.w, graph_label_height),
                    short_number(most * level), Font::Tiny, muted, Align::Right);
    }
    const auto x_of = [&](std::size_t i) {
        return rect.x + rect.w * static_cast<float>(i) / static_cast<float>(samples.size() - 1);
    };
    for (std::size_t i = 1; i < samples.size(); ++i) {
        const float height = rect.h * grown *
                             saturated(static_cast<float>(samples[i].enemies) /
                                       static_cast<float>(std::max(summary.peak_enemies, 1)));
        canvas.fade_down({x_of(i - 1), rect.bottom() - height, x_of(i) - x_of(i - 1), height},
                         faded(red, 0.4f), faded(red, 0.12f));
    }
    for (const PlayerSummary& player : summary.players) {
        std::vector<Vec2> line(samples.size());
        for (std::size_t i = 0; i < samples.size(); ++i)
            line[i] = {x_of(i), rect.bottom() - rect.h * grown * rate(i, player.seat) / most};
        canvas.polyline(line, canvas.swatch(seat_hue(player.seat)).near, edge::strong);
    }
}

/// True while the row has the focus.
bool show_player(Context& context, Rect rect, const PlayerSummary& player, const std::string& name,
                 float damage_share, bool chosen) {
    Canvas& canvas = context.canvas;
    const Hue hue = seat_hue(player.seat);
    const Touch touch =
        context.ui.tile(fmt::format("player {}", player.seat), rect, canvas.swatch(hue).base, chosen);
    rect = rect.inset(space::snug, 0);
    const CharacterDef& character = context.visit->content().characters[player.build.character];

    canvas.leading_icon(rect, canvas.looks.of(Family::Character, character.look), icon::medium, hue);
    canvas.text(rect.cut_left(name_width, space::tight),
                name.empty() ? tr_name(character) : shown_player_name(name), Font::Body, bright);
    const Rect figures = rect.cut_right(tallies_width);
    const Tally& tally = player.tally;
    const std::array<std::int64_t, 7> values{std::int64_t{tally.kills} + tally.chaff,
                                             tally.reactions,
                                             tally.revives,
                                             rounded(std::clamp(tally.support, 0.f, 1e9f)),
                                             tally.damage_taken,
                                             tally.gold_earned,
                                             player.points};
    for (std::size_t i = 0; i < values.size(); ++i)
        canvas.text(figures.column(i, values.size(), 0), short_number(static_cast<double>(values[i])),
                    Font::Small, paper, Align::Right);
    canvas.text(rect.cut_right(figure_width, space::hair), short_number(tally.total_damage()), Font::Small,
                paper, Align::Right);
    rect = Rect::around(rect.centre(), rect.w, damage_bar_height);
    canvas.fill(rect, ink, corner::slight);
    canvas.bar(rect, damage_share, canvas.swatch(hue));
    return touch.focused;
}

void show_totals(Context& context, Rect rect, const RunSummary& summary, int points, float grown) {
    const std::array<std::pair<std::string, std::string>, 5> totals{
        {{tr(descriptor_of(summary.setup.mode).stage.name), std::to_string(summary.stage)},
         {tr("Time"), clock_text(static_cast<float>(summary.time) * tick_seconds * grown)},
         {tr("Level"), std::to_string(summary.level)},
         {tr("Kills"), short_number(summary.kills * grown)},
         {summary.cheated ? tr("Points (cheats)")
                          : tr("Points ({total} in all)", context.visit->session().lifetime_points()),
          fmt::format("+{}", std::llround(points * double{grown}))}}};
    for (std::size_t i = 0; i < totals.size(); ++i) {
        Rect tile = rect.column(i, totals.size(), space::snug);
        context.canvas.panel(tile);
        tile = tile.inset(space::tight, space::tight);
        context.canvas.text(tile.cut_bottom(height::chip), totals[i].first, Font::Small, muted,
                            Align::Centre);
        context.canvas.text(tile, totals[i].second, Font::Title,
                            i + 1 == totals.size() ? context.canvas.swatch(Hue::Yellow).base : bright,
                            Align::Centre);
    }
}

std::string cause_of_defeat(Context& context, const RunSummary& summary) {
    const auto [kind, enemy, victim] = summary.last_fall;
    const std::string foe = enemy == no_def ? "" : tr_name(context.visit->content().enemies[enemy]);
    const auto fell = [&](const std::string& cause) {
        return summary.players.size() > 1
                   ? tr("The last one standing was {name}. {cause}",
                        shown_player_name(context.visit->names[summary.last_fall.victim]), cause)
                   : cause;
    };
    switch (kind) {
    // Translators: these say what ended a run, of "you" or of a teammate, so leave the person out.
    case Blow::Kind::Touch:
        return fell(foe.empty() ? tr("Felled by the horde.") : tr("Felled by the {enemy}.", foe));
    case Blow::Kind::Shot:
        return fell(foe.empty() ? tr("Felled by a shot.") : tr("Felled by a shot from the {enemy}.", foe));
    case Blow::Kind::Ground:
        return fell(foe.empty() ? tr("Felled by dangerous ground.")
                                : tr("Felled by a blast from the {enemy}.", foe));
    case Blow::Kind::Tide: return fell(tr("Swept under by the tide."));
    case Blow::Kind::Poison: return fell(tr("Felled by poison or burns."));
    case Blow::Kind::Siege: return tr("The horde broke the base.");
    default: return {};
    }
}

/// What ended the run, and its score or its seed.
void show_ending(Context& context, Rect line, const RunSummary& summary) {
    constexpr float button_width = 250;
    Ui& ui = context.ui;
    Canvas& canvas = context.canvas;
    const Rect button = line.cut_right(button_width, space::normal);
    if (const std::string seed = std::to_string(summary.setup.seed); !summary.setup.contest) {
        if (ui.button("seed", button, tr("Copy seed {number}", seed)))
            context.toast(copy_to_clipboard(seed)
                              ? tr("Copied the seed. With the same set-up it makes the same map and offers.")
                              : tr("There is no clipboard."));
    } else {
        if (ui.button("board", button, tr("See the board")))
            context.open(contests_screen(context, summary.setup.contest,
                                         context.visit->is_own() ? nullptr : &context.visit->venue));
        if (summary.unranked != Unranked::No)
            canvas.trailing_text(line, explain(verdict_for(summary.unranked)).text(), Font::Small, muted);
        canvas.trailing_text(line, tr("Score {number}", summary.score), Font::Heading,
                             canvas.swatch(Hue::Yellow).base);
    }
    if (summary.outcome != Outcome::Defeat) return;
    if (const DefIndex enemy = summary.last_fall.enemy; enemy != no_def)
        canvas.leading_icon(
            line, canvas.looks.of(Family::Enemy, context.visit->content().enemies[enemy].look), icon::medium);
    canvas.text(line, cause_of_defeat(context, summary), Font::Body, canvas.swatch(Hue::Coral).near);
}

} // namespace

void show_finale(Context& context, const RunSummary& summary) {
    context.ui.enter("finale");
    const float age = context.ui.view_age();
    const auto [title, hue] = headline(summary.outcome);
    dim_behind(context.canvas, dimming::page * ease_out(age / 2));
    context.canvas.banner(title, context.canvas.screen().centre() - Vec2(0, finale_letters), finale_letters,
                          context.canvas.swatch(hue), age * 0.6f, 1.3f);
}

bool ResultsView::show(Context& context, const RunSummary& summary, std::span<const LocalPlayer> players) {
    Ui& ui = context.ui;
    Canvas& canvas = context.canvas;
    Session& session = context.visit->session();
    ui.enter("results", "again");
    ui.ignore_stray_presses();
    dim_behind(canvas, dimming::heavy);
    const float grown = ease_out(ui.view_age() / 1.2f);
    const auto [title, hue] = headline(summary.outcome);
    const auto mine = std::ranges::find(summary.players, session.seat(), &PlayerSummary::seat);

    Rect page = canvas.page();
    Rect head = page.cut_top(results_head_height, space::normal);
    canvas.banner(title, head.cut_left(results_side_width, space::normal).centre(), headline_letters,
                  canvas.swatch(hue), ui.view_age(), 0.5f, results_side_width);
    show_totals(context, head, summary,
                mine == summary.players.end() || session.is_spectator() ? 0 : mine->points, grown);
    const Rect buttons = page.cut_bottom(height::large, space::normal).moved(0, -button_depth);
    show_ending(context, page.cut_top(height::small, space::snug), summary);
    show_unlocked(context, page);
    const Rect weapons = page.cut_left(results_side_width, space::normal);

    Rect table = page.cut_top(height::control +
                                  (height::row + space::tight) * static_cast<float>(summary.players.size()),
                              space::normal);
    const Rect tallies = table.inset(space::normal + space::snug, space::normal)
                             .cut_top(space::loose)
                             .cut_right(tallies_width);
    table = canvas.titled_panel(table, tr("Damage by player"));
    static constexpr std::array headings{msgid("Kills"),   msgid("Reactions"), msgid("Rescues"),
                                         msgid("Support"), msgid("HP lost"),   msgid("Gold"),
                                         msgid("Points")};
    for (std::size_t i = 0; i < headings.size(); ++i)
        canvas.text(tallies.column(i, headings.size(), 0).inset(space::hair, 0).moved(space::hair, 0),
                    tr(headings[i]), Font::Tiny, muted, Align::Right);
    double most = 1;
    for (const PlayerSummary& player : summary.players) most = std::max(most, player.tally.total_damage());
    std::function<void()> show_tip; // above all the rest
    const Seat shown = chosen.value_or(session.seat());
    for (const PlayerSummary& player : summary.players) {
        const float share = static_cast<float>(player.tally.total_damage() / most) * grown;
        if (show_player(context, table.cut_top(height::row, space::tight), player,
                        context.visit->names[player.seat], share, player.seat == shown))
            chosen = player.seat;
        if (player.seat == shown) show_weapons(context, weapons, player, grown, show_tip);
    }
    show_graph(canvas, page, summary, grown);

    const std::string countdown =
        session.lobby().starts_in > 0 ? fmt::format("  ·  {}", session.lobby().starts_in) : "";
    const bool again = ui.button(
        "again", buttons.column(0, 5, space::wide),
        (session.is_spectator() ? tr("Go on watching") : tr("Play again")) + countdown, Ui::Style::Primary);
    for (const LocalPlayer& player : players)
        if (again) player.session.choose(session.lobby().seats[player.session.seat()].character, true);
    upgrades_button(context, buttons.column(1, 5, space::wide));
    const bool solo = context.visit->venue.kind == Venue::Kind::Solo;
    const bool to_lobby = ui.button("lobby", buttons.column(2, 5, space::wide),
                                    solo ? tr("Change set-up") : tr("Back to the lobby")) ||
                          ui.back();
    const std::filesystem::path& replay = context.visit->replay_file();
    if (ui.button("replay", buttons.column(3, 5, space::wide), tr("Watch the replay"),
                  replay.empty() ? Ui::Style::Disabled : Ui::Style::Plain))
        watch_replay(context, replay);
    if (ui.button("leave", buttons.column(4, 5, space::wide), solo ? tr("Main menu") : tr("Leave")))
        context.leaving = true;
    if (show_tip) show_tip();
    return !again && !to_lobby;
}

} // namespace throng::client
