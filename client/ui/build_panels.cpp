#include "client/ui/cards.hpp"
#include "shared/sim/state/perks.hpp"
#include "shared/text/figures.hpp"
#include "shared/text/keywords.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr std::array always_shown{Stat::MaxHp,       Stat::Speed,  Stat::Armour,   Stat::Regeneration,
                                  Stat::PickupRange, Stat::Dodge,  Stat::Damage,   Stat::AttackSpeed,
                                  Stat::CritChance,  Stat::Area,   Stat::Duration, Stat::LifeSteal,
                                  Stat::Amount,      Stat::Pierce, Stat::Luck};

constexpr ListShape set_chips{.height = 38, .least_width = 160};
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

/// What the build adds to the tip for something held.
Description notes_on(const Content& content, const Kit& kit, const Prospects& prospects, const Offer& goods) {
    Description lines =
        goods.kind == OfferKind::Item ? describe_contribution(kit.contributions, goods.def) : Description{};
    const DefIndex evolution = evolution_using(content, kit.build, goods);
    if (evolution == no_def || goods.same_goods({OfferKind::Weapon, evolution})) return lines;
    lines.push_back({with_label(tr_name(content.weapons[evolution]),
                                describe_recipe(content, *content.weapons[evolution].recipe))});
    if (const RecipeNote note = note_on_recipe(content, kit.build, prospects, evolution);
        note.is_out_of_reach)
        lines.push_back({note.sentence, Tone::Bad});
    return lines;
}

Description describe_bonuses(const Content& content, std::span<const Perk> bonuses,
                             std::span<const int> sizes, int count) {
    Description lines;
    for (std::size_t set = 0; set < sizes.size(); ++set)
        for (const DescriptionLine& line : describe_perk(content, bonuses[set]))
            lines.push_back({fmt::format("({}) {}", sizes[set], line.text),
                             count >= sizes[set] ? Tone::Good : Tone::Neutral});
    return lines;
}

void show_sets(Ui& ui, Rect rect, const Content& content, const Build& build, std::optional<Tip>& tip) {
    Canvas& canvas = ui.canvas;
    const std::vector<HeldSet> sets = sets_in(canvas.looks, content, build);
    float widest = 0;
    for (const HeldSet& set : sets)
        widest = std::max(widest, canvas.width_of(tr_name(*set.named), Font::Tiny));
    ui.list("sets", rect, sets.size(), set_chips, [&](std::size_t i, Rect place) {
        const HeldSet& set = sets[i];
        const Touch touch = ui.tile((set.is_tag ? "tag " : "class ") + set.named->id, place,
                                    canvas.swatch(set.look->hue).base, set.is_earned);
        const Colour colour = set.is_earned ? bright : muted;
        Rect chip = touch.rect.inset(space::hair, 0);
        canvas.trailing_text(chip, fmt::format("{}/{}", set.count, set.next), Font::Tiny, colour);
        // A handheld's larger letters need the icon's room.
        if (chip.w >= widest + 3 * icon::tiny) canvas.leading_icon(chip, *set.look, icon::tiny);
        canvas.text(chip, tr_name(*set.named), Font::Tiny, colour);
        if (touch.focused)
            tip = {touch.rect, set_name(*set.named), canvas.swatch(set.look->hue).near,
                   set.is_tag ? describe_set(content, content.tags[set.def], set.count)
                              : describe_set(content, content.classes[set.def], set.count)};
    });
}

std::string slots_taken(const Content& content, const Build& build, OfferKind kind) {
    const int slots = slots_for(content, build, kind);
    const auto taken = std::ranges::count_if(
        holdings_of(build, kind), [&](const Holding& held) { return !is_filler(content, {kind, held.def}); });
    return slots > 0 ? fmt::format(" {}/{}", taken, slots) : "";
}

} // namespace

Description describe_set(const Content& content, const ClassDef& def, int count) {
    return describe_bonuses(content, def.bonuses, set_sizes, count);
}

Description describe_set(const Content& content, const TagDef& def, int count) {
    return describe_bonuses(content, def.bonuses, tag_set_sizes, count);
}

std::vector<HeldSet> sets_in(const Looks& looks, const Content& content, const Build& build) {
    std::vector<HeldSet> sets;
    const auto add = [&](const Named& named, Family family, std::size_t def, int count,
                         std::span<const int> sizes) {
        const auto next = std::ranges::upper_bound(sizes, count);
        if (count > 0)
            sets.push_back({&named, &looks.of(family, named.look), family == Family::Tag,
                            static_cast<DefIndex>(def), count, next == sizes.end() ? sizes.back() : *next,
                            count >= sizes.front()});
    };
    for (std::size_t i = 0; i < content.classes.size(); ++i)
        add(content.classes[i], Family::Class, i, class_count(content, build, static_cast<DefIndex>(i)),
            set_sizes);
    const std::array<int, most_tags> counts = tag_counts(content, build);
    for (std::size_t i = 0; i < content.tags.size(); ++i)
        if (!content.tags[i].archetype.empty())
            add(content.tags[i], Family::Tag, i, counts[i], tag_set_sizes);
    std::ranges::stable_sort(sets, {},
                             [](const HeldSet& set) { return std::pair(!set.is_earned, -set.count); });
    return sets;
}

Description describe_contribution(std::span<const Contribution> contributions, DefIndex item) {
    const auto done = std::ranges::find(contributions, item, &Contribution::item);
    if (done == contributions.end()) return {};
    Texts sums;
    const auto add = [&](float amount, const MsgId& text) {
        if (amount >= 1) sums.push_back(tr(text, short_number(amount)));
    };
    add(done->damage, msgid("{amount} damage"));
    add(done->health, msgid("{amount} HP healed or spared"));
    add(done->gold, msgid("{amount} gold"));
    if (done->casts > 0) sums.push_back(tr_n("{n} use", "{n} uses", done->casts, short_number(done->casts)));
    return sums.empty() ? Description{} : Description{{tr("So far: {sums}", join_list(sums)), Tone::Good}};
}

void show_holding_tip(Canvas& canvas, Rect anchor, const Content& content, OfferKind kind,
                      const Holding& holding, const Description& more) {
    const Offer goods{kind, holding.def};
    const HeldPerk held = held_perk(content, kind, holding);
    std::string title = with_label(tr_name(named_of(content, goods)),
                                   holding.fork == no_def ? "" : tr_name(content.forks[holding.fork]));
    if (holding.level > 1)
        title = kind == OfferKind::Item ? fmt::format("{} ×{}", title, holding.level)
                                        : tr("{name}, level {level}", title, holding.level);
    Description lines = describe_perk(content, held.perk, held.level, held.times);
    lines.insert(lines.end(), more.begin(), more.end());
    for (const Keyword& keyword : keywords_of(content, held.perk))
        lines.push_back({with_label(keyword.name, keyword.meaning), Tone::Aside});
    show_tooltip(canvas, anchor, title, swatch_of(canvas, content, goods).near, lines);
}

std::vector<std::pair<OfferKind, Holding>> upgrades_and_items(const Build& build) {
    std::vector<std::pair<OfferKind, Holding>> held;
    for (const OfferKind kind : {OfferKind::Augment, OfferKind::Upgrade, OfferKind::Item})
        for (const Holding& holding : holdings_of(build, kind)) held.emplace_back(kind, holding);
    return held;
}

void show_stats(Ui& ui, Rect rect, const Content& content, const Build& build, const Build* preview) {
    Canvas& canvas = ui.canvas;
    const Stats base = base_stats(), before = stats_of(content, build);
    const Stats after = preview ? stats_of(content, *preview) : before;
    std::vector<Stat> shown;
    for (std::size_t i = 0; i < count_of<Stat>; ++i) {
        const auto stat = static_cast<Stat>(i);
        if (before[stat] != base[stat] || after[stat] != base[stat] ||
            std::ranges::count(always_shown, stat) > 0)
            shown.push_back(stat);
    }

    // Where they cannot all be seen, those that change come first.
    if (lowest_stat_row * static_cast<float>(shown.size()) > rect.h - height::large)
        std::ranges::stable_partition(shown, [&](Stat stat) { return after[stat] != before[stat]; });
    canvas.panel(rect);
    rect = rect.inset(space::snug, space::snug);
    Rect head = rect.cut_top(height::small, space::tight).inset(space::tight, 0);
    const CharacterDef& character = content.characters[build.character];
    canvas.leading_icon(head, canvas.looks.of(Family::Character, character.look), icon::medium);
    canvas.text(head, tr_name(character), Font::Heading, bright);
    const ListShape stat_rows{
        .height = std::clamp(rect.h / static_cast<float>(shown.size()), lowest_stat_row, tallest_stat_row),
        .gap = 0};
    constexpr Font font = Font::Small;
    const auto show_stat = [&](std::size_t index, Rect row) {
        const Stat stat = shown[index];
        const auto tone = [&](float now, float was) {
            return now == was ? paper
                              : canvas.swatch(is_good(stat, now - was) ? Hue::Green : Hue::Coral).near;
        };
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
        canvas.text(row, tr(stat_info(stat).label), font, changes ? bright : muted);
    };
    const auto changed = std::ranges::find_if(shown, [&](Stat stat) { return after[stat] != before[stat]; });
    ui.list("stats", rect, shown.size(), stat_rows, show_stat,
            changed == shown.end() ? std::nullopt : std::optional<std::size_t>(changed - shown.begin()));
}

Offer show_build(Ui& ui, Rect rect, const Content& content, const Kit& kit, const Prospects& prospects,
                 int wave) {
    Canvas& canvas = ui.canvas;
    const Build& build = kit.build;
    rect = canvas.padded_panel(rect);
    std::optional<Tip> tip;
    Offer activated;
    std::optional<std::tuple<Rect, OfferKind, Holding>> focused;
    const auto show_tile = [&](const std::string& id, Rect place, OfferKind kind, const Holding& holding) {
        ui.read_before_use(id, place);
        const Touch touch = ui.tile(id, place, paper);
        show_holding(canvas, touch.rect, content, kind, holding);
        if (touch.activated) activated = {kind, holding.def};
        if (touch.focused) focused = {place, kind, holding};
    };
    const bool stacked = rect.h > least_stacked_height;
    Rect sets = rect.cut_bottom(stacked ? 3 * set_chips.height : set_chips.height, space::snug);
    if (stacked) canvas.top_line(sets, tr("Set bonuses"), Font::Small, muted);
    show_sets(ui, sets, content, build, tip);

    const auto slots =
        std::max(static_cast<std::size_t>(stats_of(content, build)[Stat::WeaponSlots]), build.weapons.size());
    Rect weapons = stacked ? rect.cut_top(widest_weapon_slot + height::small, space::snug)
                           : rect.cut_left(weapons_beside_width, space::wide);
    canvas.top_line(weapons, tr("Weapons {held}/{slots}", build.weapons.size(), slots), Font::Small, muted);
    for (std::size_t i = 0; i < slots; ++i) {
        const float side = std::min(weapons.w / static_cast<float>(slots) - space::tight, widest_weapon_slot);
        const Rect slot{weapons.x + (side + space::tight) * static_cast<float>(i), weapons.y, side, side};
        if (i >= build.weapons.size()) {
            canvas.stroke(slot, raised_colour, edge::plain, corner::control);
            continue;
        }
        show_tile(fmt::format("weapon {}", i), slot, OfferKind::Weapon, build.weapons[i]);
    }

    canvas.top_line(
        rect,
        join_dots({tr_in("from level-up cards", "Upgrades") + slots_taken(content, build, OfferKind::Upgrade),
                   tr("Items") + slots_taken(content, build, OfferKind::Item)}),
        Font::Small, muted);
    const auto held = upgrades_and_items(build);
    if (held.empty()) canvas.top_line(rect, tr("None yet"), Font::Small, dim);
    ui.list("held", rect, held.size(), stacked ? large_holdings : small_holdings,
            [&](std::size_t i, Rect place) {
                show_tile(fmt::format("held {}", i), place, held[i].first, held[i].second);
            });

    if (tip) show_tooltip(canvas, tip->anchor, tip->title, tip->colour, tip->lines);
    if (!focused) return activated;
    const auto& [place, kind, holding] = *focused;
    Description notes = notes_on(content, kit, prospects, {kind, holding.def});
    if (kind == OfferKind::Weapon && wave > 0)
        notes.push_back(
            {tr("Select to sell for {price} gold", sale_value(content, holding, wave)), Tone::Good});
    if (kind == OfferKind::Item && !prospects.is_alone && kit.may_give &&
        can_be_given(content, build, holding.def))
        notes.push_back({tr("Select to give it to a teammate"), Tone::Good});
    show_holding_tip(canvas, place, content, kind, holding, notes);
    return activated;
}

} // namespace throng::client
