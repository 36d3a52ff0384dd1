#include "client/screens/views.hpp"

#include "client/screens/progress.hpp"
#include "shared/sim/modes/modes.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

std::pair<std::string_view, Hue> headline(Outcome outcome) {
    if (outcome == Outcome::Victory) return {"Victory", Hue::Yellow};
    return outcome == Outcome::Defeat ? std::pair{"Defeat", Hue::Red} : std::pair{"Retired", Hue::Ice};
}

Rect titled_panel(Canvas& canvas, Rect rect, std::string_view title) {
    canvas.panel(rect);
    rect = rect.inset(20, 14);
    canvas.text(rect.cut_top(36, 8), title, Font::Body, muted);
    return rect;
}

void show_held(Canvas& canvas, Rect rect, const Content& content, const Build& build) {
    const auto held = upgrades_and_items(build);
    if (held.empty()) canvas.text(rect.cut_top(30), "None", Font::Small, dim);
    for (std::size_t i = 0; i < held.size(); ++i)
        show_holding(canvas, packed_square(rect, i, held.size(), 58), content, held[i].first, held[i].second);
}

void show_weapons(Context& context, Rect rect, const PlayerSummary& player, float grown) {
    Canvas& canvas = context.canvas;
    const Content& content = context.visit->content();
    show_held(canvas, titled_panel(canvas, rect.cut_bottom(180, 16), "Upgrades and items"), content,
              player.build);
    rect = titled_panel(canvas, rect, "Damage by weapon");
    std::vector<WeaponDamage> sources = player.tally.damage;
    std::ranges::sort(sources, std::greater{}, &WeaponDamage::damage);
    sources.resize(std::min<std::size_t>(sources.size(), 8));
    const float height =
        std::min(rect.h / static_cast<float>(std::max<std::size_t>(sources.size(), 1)), 56.f);
    for (const WeaponDamage& source : sources) {
        const bool weapon = source.weapon < content.weapons.size();
        const Look& look = weapon ? canvas.looks.of(Family::Weapon, content.weapons[source.weapon].look)
                                  : canvas.looks.of(Family::Item, "unknown");
        Rect row = rect.cut_top(height);
        canvas.icon(look, row.cut_left(42, 10).centre(), std::min(21.f, 0.42f * height));
        canvas.text(row.cut_left(190), weapon ? content.weapons[source.weapon].name : "Items and traits",
                    Font::Small, bright);
        canvas.text(row.cut_right(76), short_number(source.damage * grown), Font::Small, paper, Align::Right);
        row = Rect::around(row.centre(), row.w, 14);
        canvas.fill(row, ink, 6);
        canvas.bar(row, static_cast<float>(source.damage / std::max(sources[0].damage, 1.0)) * grown,
                   canvas.swatch(look.hue));
    }
}

/// Damage a second for each player, over the size of the horde.
void show_graph(Canvas& canvas, Rect rect, const RunSummary& summary, float grown) {
    const Rect legend = Rect(rect).inset(20, 14).cut_top(36);
    rect = titled_panel(canvas, rect, "Damage a second");
    const Colour red = canvas.swatch(Hue::Red).base;
    canvas.text(legend, fmt::format("Horde (peak {})", summary.peak_enemies), Font::Small,
                canvas.swatch(Hue::Coral).base, Align::Right);
    const std::vector<TimelineSample>& samples = summary.timeline;
    if (samples.size() < 3)
        return canvas.text(rect, "Too short a run to draw", Font::Small, dim, Align::Centre);

    // Each point averages over its neighbours, or every shop would be a spike down to nothing.
    const std::size_t window = 1 + samples.size() / 24;
    const auto rate = [&](std::size_t i, Seat seat) {
        const TimelineSample &from = samples[i - std::min(i, window)],
                             &to = samples[std::min(i + window, samples.size() - 1)];
        return (to.damage[seat] - from.damage[seat]) * ticks_per_second /
               static_cast<float>(std::max(to.time - from.time, 1));
    };
    float most = 1;
    for (std::size_t i = 0; i < samples.size(); ++i)
        for (const PlayerSummary& player : summary.players) most = std::max(most, rate(i, player.seat));

    Rect times = rect.cut_bottom(24, 4);
    const Rect scale = rect.cut_left(60, 10);
    times.cut_left(70);
    canvas.text(times, "0:00", Font::Tiny, muted);
    canvas.text(times, clock_text(static_cast<float>(samples.back().time) * tick_seconds), Font::Tiny, muted,
                Align::Right);
    for (const float level : {0.f, 0.5f, 1.f}) {
        const float y = rect.bottom() - rect.h * level;
        canvas.fill({rect.x, y, rect.w, 1.5f}, faded(bright, 0.1f), 0);
        canvas.text({scale.x, y - 12, scale.w, 24}, short_number(most * level), Font::Tiny, muted,
                    Align::Right);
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
        canvas.polyline(line, canvas.swatch(seat_hue(player.seat)).near, 3.5f);
    }
}

/// True while the row has the focus.
bool show_player(Context& context, Rect rect, const PlayerSummary& player, const std::string& name,
                 float damage_share, bool chosen) {
    Canvas& canvas = context.canvas;
    const Hue hue = seat_hue(player.seat);
    const Touch touch =
        context.ui.tile(fmt::format("player {}", player.seat), rect, canvas.swatch(hue).base, chosen);
    rect = rect.inset(14, 0);
    const CharacterDef& character = context.visit->content().characters[player.build.character];

    canvas.icon(canvas.looks.of(Family::Character, character.look), rect.cut_left(40, 12).centre(), 18, hue);
    canvas.text(rect.cut_left(200, 8), name.empty() ? character.name : name, Font::Body, bright);
    const Rect figures = rect.cut_right(440);
    const Tally& tally = player.tally;
    const std::array values{tally.kills, tally.damage_taken, tally.revives, tally.gold_earned};
    for (std::size_t i = 0; i < values.size(); ++i)
        canvas.text(figures.column(i, values.size(), 0), short_number(values[i]), Font::Small, paper,
                    Align::Right);
    canvas.text(rect.cut_right(76, 6), short_number(tally.total_damage()), Font::Small, paper, Align::Right);
    canvas.fill(rect.inset(0, 19), ink, 6);
    canvas.bar(rect.inset(0, 19), damage_share, canvas.swatch(hue));
    return touch.focused;
}

void show_totals(Context& context, Rect rect, const RunSummary& summary, int points, float grown) {
    const std::array<std::pair<std::string, std::string>, 5> totals{
        {{std::string(descriptor_of(summary.setup.mode).stage_name), std::to_string(summary.stage)},
         {"Time", clock_text(static_cast<float>(summary.time) * tick_seconds * grown)},
         {"Level", std::to_string(summary.level)},
         {"Kills", short_number(summary.kills * grown)},
         {summary.cheated ? "Points (cheats)"
                          : fmt::format("Points ({} in all)", context.visit->session().lifetime_points()),
          fmt::format("+{}", rounded(static_cast<float>(points) * grown))}}};
    for (std::size_t i = 0; i < totals.size(); ++i) {
        Rect tile = rect.column(i, totals.size(), 14);
        context.canvas.panel(tile);
        tile = tile.inset(8, 10);
        context.canvas.text(tile.cut_bottom(26), totals[i].first, Font::Small, muted, Align::Centre);
        context.canvas.text(tile, totals[i].second, Font::Title,
                            i + 1 == totals.size() ? context.canvas.swatch(Hue::Yellow).base : bright,
                            Align::Centre);
    }
}

} // namespace

void show_finale(Context& context, const RunSummary& summary) {
    context.ui.enter("finale");
    const float age = context.ui.view_age();
    const auto [title, hue] = headline(summary.outcome);
    dim_behind(context.canvas, 0.8f * ease_out(age / 2));
    context.canvas.banner(title, context.canvas.screen().centre() - Vec2(0, 150), 130,
                          context.canvas.swatch(hue), age * 0.6f, 1.3f);
}

bool ResultsView::show(Context& context, const RunSummary& summary) {
    Ui& ui = context.ui;
    Canvas& canvas = context.canvas;
    Session& session = context.visit->session();
    ui.enter("results", "again");
    dim_behind(canvas, 0.86f);
    const float grown = ease_out(ui.view_age() / 1.2f);
    const auto [title, hue] = headline(summary.outcome);
    const auto mine = std::ranges::find(summary.players, session.seat(), &PlayerSummary::seat);

    Rect page = canvas.page();
    Rect head = page.cut_top(108, 16);
    canvas.banner(title, head.cut_left(500, 20).centre(), 70, canvas.swatch(hue), ui.view_age(), 0.5f);
    show_totals(context, head, summary, mine == summary.players.end() ? 0 : mine->points, grown);
    const Rect buttons = page.cut_bottom(70, 20).inset(130, 0).moved(0, -4);
    show_unlocked(context, page);
    const Rect weapons = page.cut_left(500, 20);

    Rect table = page.cut_top(66 + 60 * static_cast<float>(summary.players.size()), 16);
    const Rect columns = table.inset(34, 14).cut_top(36).cut_right(440);
    table = titled_panel(canvas, table, "Damage by player");
    static constexpr std::array<std::string_view, 4> headings{"Kills", "Harm taken", "Revives", "Gold"};
    for (std::size_t i = 0; i < headings.size(); ++i)
        canvas.text(columns.column(i, headings.size(), 0), headings[i], Font::Tiny, muted, Align::Right);
    double most = 1;
    for (const PlayerSummary& player : summary.players) most = std::max(most, player.tally.total_damage());
    const Seat shown = chosen.value_or(session.seat());
    for (const PlayerSummary& player : summary.players) {
        const float share = static_cast<float>(player.tally.total_damage() / most) * grown;
        if (show_player(context, table.cut_top(52, 8), player, names[player.seat], share,
                        player.seat == shown))
            chosen = player.seat;
        if (player.seat == shown) show_weapons(context, weapons, player, grown);
    }
    show_graph(canvas, page, summary, grown);

    const bool again = ui.button("again", buttons.column(0, 4, 24), "Play again", Ui::Style::Primary);
    if (again) session.choose(session.lobby().seats[session.seat()].character, true);
    upgrades_button(context, buttons.column(1, 4, 24));
    const bool solo = context.visit->venue.kind == Venue::Kind::Solo;
    const bool to_lobby =
        ui.button("lobby", buttons.column(2, 4, 24), solo ? "Change set-up" : "Back to the lobby") ||
        ui.back();
    if (ui.button("leave", buttons.column(3, 4, 24), solo ? "Main menu" : "Leave")) context.leaving = true;
    return !again && !to_lobby;
}

} // namespace throng::client
