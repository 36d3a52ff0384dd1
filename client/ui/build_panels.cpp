#include "client/ui/cards.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr std::array always_shown{Stat::MaxHp,       Stat::Speed,  Stat::Armour,   Stat::Regeneration,
                                  Stat::PickupRange, Stat::Dodge,  Stat::Damage,   Stat::AttackSpeed,
                                  Stat::CritChance,  Stat::Area,   Stat::Duration, Stat::LifeSteal,
                                  Stat::Amount,      Stat::Pierce, Stat::Luck};

constexpr ListShape set_chips{.height = 38, .least_width = 140};
constexpr ListShape small_holdings{.height = 44, .least_width = 44, .gap = space::hair};
constexpr ListShape large_holdings{.height = 64, .least_width = 64, .gap = space::hair};
constexpr float widest_weapon_slot = 84;
constexpr float weapons_beside_width = 540;
/// In a lower panel the weapons stand beside the items, and not above them.
constexpr float least_stacked_height = 240;
constexpr float lowest_stat_row = 26, tallest_stat_row = 36;

struct Tip {
    Rect anchor;
    std::string title;
    Colour colour;
    Description lines;
};

Tip tip_for(const Canvas& canvas, Rect anchor, const Content& content, const Build& build,
            const Prospects& prospects, const Offer& goods) {
    const int level = level_of(build, goods);
    Tip tip{anchor, named_of(content, goods).name, swatch_of(canvas, content, goods).near,
            describe_perk(content, perk_of(content, goods), level)};
    if (level > 1)
        tip.title += fmt::format(
            goods.kind == OfferKind::Item ? fmt::runtime(" ×{}") : fmt::runtime(", level {}"), level);
    const DefIndex evolution = evolution_using(content, build, goods);
    if (evolution == no_def || goods.same_goods({OfferKind::Weapon, evolution})) return tip;
    tip.lines.push_back({fmt::format("{}: {}", content.weapons[evolution].name,
                                     describe_recipe(content, *content.weapons[evolution].recipe))});
    if (const RecipeNote note = note_on_recipe(content, build, prospects, evolution); note.is_out_of_reach)
        tip.lines.push_back({note.sentence, Tone::Bad});
    return tip;
}

void show_sets(Ui& ui, Rect rect, const Content& content, const Build& build, std::optional<Tip>& tip) {
    Canvas& canvas = ui.canvas;
    std::vector<std::pair<int, const ClassDef*>> held;
    for (std::size_t i = 0; i < content.classes.size(); ++i)
        if (const int count = class_count(content, build, static_cast<DefIndex>(i)); count > 0)
            held.emplace_back(count, &content.classes[i]);
    std::ranges::sort(held, {}, [](const auto& entry) { return std::pair(-entry.first, entry.second); });
    ui.list("sets", rect, held.size(), set_chips, [&](std::size_t i, Rect place) {
        const auto& [count, def] = held[i];
        const Look& look = canvas.looks.of(Family::Class, def->look);
        const bool active = count >= set_sizes[0];
        const Touch touch = ui.tile("class " + def->id, place, canvas.swatch(look.hue).base, active);
        const auto next = std::ranges::upper_bound(set_sizes, count);
        Rect chip = touch.rect.inset(space::hair, 0);
        canvas.leading_icon(chip, look, icon::tiny);
        canvas.trailing_text(chip,
                             fmt::format("{}/{}", count, next == set_sizes.end() ? set_sizes.back() : *next),
                             Font::Tiny, active ? bright : muted);
        canvas.text(chip, def->name, Font::Tiny, active ? bright : muted);
        if (touch.focused)
            tip = {touch.rect, def->name + " set", canvas.swatch(look.hue).near,
                   describe_set(content, *def, count)};
    });
}

} // namespace

Description describe_set(const Content& content, const ClassDef& def, int count) {
    Description lines;
    for (std::size_t tier = 0; tier < set_sizes.size(); ++tier)
        for (const DescriptionLine& line : describe_perk(content, def.bonuses[tier]))
            lines.push_back({fmt::format("({}) {}", set_sizes[tier], line.text),
                             count >= set_sizes[tier] ? Tone::Good : Tone::Neutral});
    return lines;
}

std::vector<std::pair<OfferKind, Holding>> upgrades_and_items(const Build& build) {
    std::vector<std::pair<OfferKind, Holding>> held;
    held.reserve(build.upgrades.size() + build.items.size());
    for (const Holding& upgrade : build.upgrades) held.emplace_back(OfferKind::Upgrade, upgrade);
    for (const Holding& item : build.items) held.emplace_back(OfferKind::Item, item);
    return held;
}

void show_stats(Ui& ui, Rect rect, const Content& content, const Build& build, const Offer* preview) {
    Canvas& canvas = ui.canvas;
    const Stats base = base_stats(), before = stats_of(content, build);
    Stats after = before;
    if (preview && preview->def != no_def && can_take(content, build, *preview)) {
        Build grown = build;
        take(content, grown, *preview);
        after = stats_of(content, grown);
    }
    std::vector<Stat> shown;
    for (std::size_t i = 0; i < count_of<Stat>; ++i) {
        const auto stat = static_cast<Stat>(i);
        if (before[stat] != base[stat] || after[stat] != base[stat] ||
            std::ranges::count(always_shown, stat) > 0)
            shown.push_back(stat);
    }

    canvas.panel(rect);
    rect = rect.inset(space::snug, space::snug);
    Rect head = rect.cut_top(height::small, space::tight).inset(space::tight, 0);
    const CharacterDef& character = content.characters[build.character];
    canvas.leading_icon(head, canvas.looks.of(Family::Character, character.look), icon::medium);
    canvas.text(head, character.name, Font::Heading, bright);
    const ListShape stat_rows{
        .height = std::clamp(rect.h / static_cast<float>(shown.size()), lowest_stat_row, tallest_stat_row),
        .gap = 0};
    constexpr Font font = Font::Small;
    const auto tone = [&](float now, float was) {
        return now == was ? paper : canvas.swatch(now > was ? Hue::Green : Hue::Coral).near;
    };
    const auto show_stat = [&](std::size_t index, Rect row) {
        const Stat stat = shown[index];
        const bool changes = after[stat] != before[stat];
        if (changes) canvas.fill(row, faded(tone(after[stat], before[stat]), 0.16f), corner::slight);
        row = row.inset(space::tight, 0);
        const auto value = [&](float number, Colour colour) {
            const std::string text = format_stat(stat, number);
            canvas.text(row.cut_right(canvas.width_of(text, font), space::hair), text, font, colour);
        };
        if (changes) {
            value(after[stat], tone(after[stat], before[stat]));
            canvas.sign("chevron", row.cut_right(14, space::hair).centre(), 6, muted);
        }
        value(before[stat], changes ? muted : tone(before[stat], base[stat]));
        canvas.text(row, stat_info(stat).label, font, changes ? bright : muted);
    };
    const auto changed = std::ranges::find_if(shown, [&](Stat stat) { return after[stat] != before[stat]; });
    ui.list("stats", rect, shown.size(), stat_rows, show_stat,
            changed == shown.end() ? std::nullopt : std::optional<std::size_t>(changed - shown.begin()));
}

DefIndex show_build(Ui& ui, Rect rect, const Content& content, const Build& build, const Prospects& prospects,
                    int wave) {
    Canvas& canvas = ui.canvas;
    rect = canvas.padded_panel(rect);
    std::optional<Tip> tip;
    DefIndex activated = no_def;
    const bool stacked = rect.h > least_stacked_height;
    Rect sets = rect.cut_bottom(stacked ? 3 * set_chips.height : set_chips.height, space::snug);
    if (stacked) canvas.top_line(sets, "Set bonuses", Font::Small, muted);
    show_sets(ui, sets, content, build, tip);

    const auto slots =
        std::max(static_cast<std::size_t>(stats_of(content, build)[Stat::WeaponSlots]), build.weapons.size());
    Rect weapons = stacked ? rect.cut_top(widest_weapon_slot + height::small, space::snug)
                           : rect.cut_left(weapons_beside_width, space::wide);
    canvas.top_line(weapons, fmt::format("Weapons {}/{}", build.weapons.size(), slots), Font::Small, muted);
    for (std::size_t i = 0; i < slots; ++i) {
        const float side = std::min(weapons.w / static_cast<float>(slots) - space::tight, widest_weapon_slot);
        const Rect slot{weapons.x + (side + space::tight) * static_cast<float>(i), weapons.y, side, side};
        if (i >= build.weapons.size()) {
            canvas.stroke(slot, raised_colour, edge::plain, corner::control);
            continue;
        }
        const Holding& weapon = build.weapons[i];
        const Touch touch = ui.tile(fmt::format("weapon {}", i), slot, paper);
        show_holding(canvas, touch.rect, content, OfferKind::Weapon, weapon);
        if (touch.activated) activated = weapon.def;
        if (!touch.focused) continue;
        tip = tip_for(canvas, slot, content, build, prospects, {OfferKind::Weapon, weapon.def});
        if (wave > 0)
            tip->lines.push_back(
                {fmt::format("Select to sell for {} gold", sale_value(content, weapon, wave)), Tone::Good});
    }

    canvas.top_line(rect, "Upgrades and items", Font::Small, muted);
    const auto held = upgrades_and_items(build);
    if (held.empty()) canvas.top_line(rect, "None yet", Font::Small, dim);
    ui.list("held", rect, held.size(), stacked ? large_holdings : small_holdings,
            [&](std::size_t i, Rect place) {
                const auto& [kind, holding] = held[i];
                const Touch touch = ui.tile(fmt::format("held {}", i), place, paper);
                show_holding(canvas, touch.rect, content, kind, holding);
                if (touch.focused)
                    tip = tip_for(canvas, touch.rect, content, build, prospects, {kind, holding.def});
            });
    if (tip) show_tooltip(canvas, tip->anchor, tip->title, tip->colour, tip->lines);
    return activated;
}

} // namespace throng::client
