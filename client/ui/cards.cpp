#include "client/ui/cards.hpp"

#include "client/effects/easing.hpp"
#include "shared/sim/state/perks.hpp"
#include "shared/text/phrases.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

struct CardStyle {
    float corner = 18;
    float head_height = 38;
    float tint_height = 130; ///< of the tier's colour, fading down from the head
    float lift = 8;          ///< with the focus
    float name_height = 58;  ///< with the pips under it
    float classes_height = 36;
    float recipe_height = 36;
    float recipe_width = 108;
    float note_height = 22;
    float row_head = 32, small_foot = 28, small_class_width = 46;
    float smallest_picture = 56, ribbon_height = 26, glow_reach = 26;
    float pip_width = 22, pip_height = 7;
    int most_pips = 8;
};
constexpr CardStyle card_style;
constexpr Colour card_colour = rgb(0x26262e);

/// A card for a weapon shows its own rarity, and a ware its weapon's tier.
int rank_of(const Content& content, const Offer& offer) {
    return offer.kind == OfferKind::Item || offer.price > 0 ? tier_of(content, offer) : offer.rarity;
}

/// 0 when there is no end to its levels.
int last_level(const Content& content, const Offer& goods) {
    if (goods.kind == OfferKind::Upgrade) return content.upgrades[goods.def].levels;
    if (goods.kind == OfferKind::Item) return content.items[goods.def].limit;
    return goods.kind != OfferKind::Weapon || is_evolution(content, goods) ? 1 : max_weapon_level;
}

std::string kind_line(const Content& content, const Offer& offer) {
    if (is_evolution(content, offer))
        return content.weapons[offer.def].recipe->partner == no_def ? tr("Evolution") : tr("Duo evolution");
    if (offer.kind == OfferKind::Augment) return tr("Augment");
    if (offer.kind == OfferKind::Fork) return tr("Fork");
    const bool is_curse = offer.kind == OfferKind::Item && content.items[offer.def].perk.is_curse();
    return kind_name(offer.kind, rank_of(content, offer), is_curse);
}

std::string level_line(const Content& content, const Build& build, const Offer& offer) {
    if (offer.kind == OfferKind::Fork) return tr_name(content.weapons[content.forks[offer.def].weapon()]);
    const int held = level_of(build, offer);
    if (held == 0) return tr("New");
    return offer.kind == OfferKind::Item ? tr("Have {number}", held) : tr("Level {number}", held + 1);
}

void show_pips(Canvas& canvas, Rect rect, int held, int count, Colour colour, bool next_blinks) {
    for (int i = 0; i < count; ++i) {
        const Colour next = blended(colour, bright, throb(canvas.now(), 1));
        canvas.fill(rect.column(i, count, rect.h * 0.5f),
                    i < held                   ? colour
                    : i == held && next_blinks ? next
                                               : ink,
                    corner::square);
    }
}

/// Each class with the count that taking the weapon would make, lit when that earns a bonus. A narrow place
/// has no name.
void show_classes(Canvas& canvas, Rect rect, const Content& content, const Build& build, const Offer& offer) {
    const std::vector<DefIndex>& classes = content.weapons[offer.def].classes;
    const bool adds = level_of(build, offer) == 0 && !is_evolution(content, offer);
    for (std::size_t i = 0; i < classes.size(); ++i) {
        const ClassDef& def = content.classes[classes[i]];
        const int count = class_count(content, build, classes[i]) + adds;
        const bool earns = adds && std::ranges::count(set_sizes, count) > 0;
        Rect chip = rect.column(i, classes.size(), space::hair);
        canvas.fill(chip, earns ? faded(canvas.swatch(Hue::Green).base, 0.35f) : well_colour, corner::small);
        const bool is_narrow = chip.w <= card_style.small_class_width || classes.size() > 2;
        canvas.icon(canvas.looks.of(Family::Class, def.look), chip.cut_left(28).centre() + Vec2(2, 0),
                    icon::tiny);
        canvas.text(chip, is_narrow ? std::to_string(count) : fmt::format("{} {}", tr_name(def), count),
                    Font::Tiny, earns ? bright : muted, Align::Centre);
    }
}

Colour colour_of(const Canvas& canvas, const RecipeNote& note) {
    return canvas.swatch(note.is_out_of_reach ? Hue::Coral : Hue::Yellow).near;
}

RecipeNote note_on_card(const Content& content, const Build& build, const Prospects& prospects,
                        const Offer& offer, DefIndex evolution) {
    return evolution == no_def || is_evolution(content, offer)
               ? RecipeNote{}
               : note_on_recipe(content, build, prospects, evolution);
}

Colour colour_of(const Canvas& canvas, Tone tone) {
    return tone == Tone::Neutral ? paper
           : tone == Tone::Aside ? muted
                                 : canvas.swatch(tone == Tone::Good ? Hue::Green : Hue::Coral).near;
}

void show_glow(Canvas& canvas, Rect card, const Ribbon& ribbon, float rounding) {
    if (!ribbon.glow) return;
    constexpr int layers = 5;
    const float reach = card_style.glow_reach * (0.5f + 0.2f * throb(canvas.now(), 1));
    for (int i = 1; i <= layers; ++i) {
        const float out = reach * static_cast<float>(i) / layers;
        canvas.fill(card.inset(-out), faded(canvas.swatch(*ribbon.glow).near, 0.2f), rounding + out);
    }
}

void show_ribbon(Canvas& canvas, Rect rect, const Ribbon& ribbon) {
    if (ribbon.text.empty()) return;
    rect =
        Rect::around(rect.centre(), std::min(rect.w, canvas.width_of(ribbon.text, Font::Tiny) + space::wide),
                     card_style.ribbon_height);
    canvas.fill(rect, canvas.swatch(ribbon.hue).near, rect.h / 2);
    canvas.text(rect.inset(space::tight, 0), ribbon.text, Font::Tiny, ink, Align::Centre);
}

/// Down the side of the picture.
void show_tags(Canvas& canvas, Rect picture, const Content& content, const Offer& offer) {
    Rect column = picture.cut_left(2 * icon::small);
    column.cut_top(space::hair);
    for (const DefIndex tag : named_of(content, offer).tags)
        if (column.h >= 2 * icon::small)
            canvas.icon(canvas.looks.of(Family::Tag, content.tags[tag].look),
                        column.cut_top(2 * icon::small).centre(), icon::small - 2);
}

float height_of(const Canvas& canvas, const Description& lines, Font font, float width) {
    float height = 0;
    for (const DescriptionLine& line : lines)
        height +=
            Canvas::line_height(font) * static_cast<float>(canvas.wrap(line.text, font, width).size()) + 4;
    return height;
}

/// Returns its inside.
Rect show_small_frame(Canvas& canvas, Rect rect, const Content& content, const Offer& offer,
                      const Ribbon& ribbon) {
    const Swatch& swatch = swatch_of(canvas, content, offer);
    show_glow(canvas, rect, ribbon, corner::control);
    canvas.fill(rect, faded(blended(panel_colour, swatch.base, 0.08f), ribbon.glow ? 1 : 0.92f),
                corner::control);
    canvas.stroke(rect, swatch.base, rank_of(content, offer) > 0 ? edge::strong : edge::plain,
                  corner::control);
    return rect.inset(space::snug, space::tight);
}

void show_small_head(Canvas& canvas, Rect head, const Content& content, const Build& build,
                     const Offer& offer) {
    show_goods(canvas, head.cut_left(head.h, space::snug).centre(), head.h / 2 - 2, content, offer);
    canvas.trailing_text(head,
                         is_evolution(content, offer) ? tr("Evolve") : level_line(content, build, offer),
                         Font::Tiny, swatch_of(canvas, content, offer).near);
    canvas.text(head, tr_name(named_of(content, offer)), Font::Body, bright);
}

/// The last lines run together, until all fit.
void show_squeezed(Canvas& canvas, Rect rect, Description lines) {
    while (lines.size() > 1 && height_of(canvas, lines, Font::Tiny, rect.w) > rect.h + 4) {
        const DescriptionLine last = lines.back();
        lines.pop_back();
        lines.back().text = followed_by(join_sentences({lines.back().text}), last.text).text();
        if (lines.back().tone != last.tone) lines.back().tone = Tone::Neutral;
    }
    show_description(canvas, rect, lines, Font::Small);
}

} // namespace

std::string kind_name(OfferKind kind, int tier, bool is_curse) {
    static constexpr std::array<std::array<MsgId, tier_count>, 4> names{
        {{msgid("Common weapon"), msgid("Rare weapon"), msgid("Epic weapon"), msgid("Legendary weapon")},
         {msgid("Common item"), msgid("Rare item"), msgid("Epic item"), msgid("Legendary item")},
         {msgid("Common upgrade"), msgid("Rare upgrade"), msgid("Epic upgrade"), msgid("Legendary upgrade")},
         {msgid("Common curse"), msgid("Rare curse"), msgid("Epic curse"), msgid("Legendary curse")}}};
    return tr((is_curse ? names.back() : names.at(index_of(kind))).at(tier));
}

const Look& look_of(const Looks& looks, const Content& content, const Offer& goods) {
    static constexpr std::array families{Family::Weapon, Family::Item, Family::Upgrade, Family::Augment,
                                         Family::Fork};
    return looks.of(families[index_of(goods.kind)], named_of(content, goods).look);
}

const Swatch& swatch_of(const Canvas& canvas, const Content& content, const Offer& goods) {
    static constexpr std::array<Hue, tier_count> tiers{Hue::Steel, Hue::Blue, Hue::Purple, Hue::Yellow};
    if (goods.kind == OfferKind::Upgrade && goods.rarity == 0) return canvas.swatch(Hue::Green);
    if (goods.kind == OfferKind::Augment) return canvas.swatch(Hue::Teal);
    if (goods.kind == OfferKind::Fork) return canvas.swatch(Hue::Ice);
    return canvas.swatch(is_evolution(content, goods) ? Hue::Yellow : tiers[rank_of(content, goods)]);
}

void show_goods(Canvas& canvas, Vec2 centre, float radius, const Content& content, const Offer& goods,
                DefIndex fork, Vec2 axis) {
    const bool is_fork = goods.kind == OfferKind::Fork;
    const Offer whole = is_fork ? Offer{OfferKind::Weapon, content.forks[goods.def].weapon()} : goods;
    canvas.icon(look_of(canvas.looks, content, whole), centre, radius).axis = axis;
    if (is_fork) fork = goods.def;
    if (fork != no_def)
        canvas
            .icon(look_of(canvas.looks, content, {OfferKind::Fork, fork}), centre + Vec2(0.8f, 0.5f) * radius,
                  radius * 0.58f)
            .rimmed(ink, 2.6f);
}

void show_scrolling(Ui& ui, std::string_view id, Rect area, const Description& lines, Font font,
                    Align align) {
    struct Row {
        std::string_view text;
        Tone tone;
    };
    area.w -= space::normal; // for the bar
    if (height_of(ui.canvas, lines, font, area.w) > area.h && font != Font::Tiny)
        font = static_cast<Font>(index_of(font) - 1);
    std::vector<Row> wrapped;
    for (const DescriptionLine& line : lines)
        for (const std::string_view text : ui.canvas.wrap(line.text, font, area.w))
            wrapped.push_back({text, line.tone});
    area.w += space::normal;
    ui.list(id, area, wrapped.size(),
            {.height = Canvas::line_height(font) + (ui.canvas.is_handheld() ? 4.f : 1.f), .gap = 0},
            [&](std::size_t i, Rect row) {
                ui.canvas.text(row, wrapped[i].text, font, colour_of(ui.canvas, wrapped[i].tone), align);
            });
}

void show_description(Canvas& canvas, Rect& area, const Description& lines, Font largest, Align align) {
    Font font = largest;
    while (font != Font::Tiny && height_of(canvas, lines, font, area.w) > area.h + 4)
        font = static_cast<Font>(index_of(font) - 1);
    const bool narrows = height_of(canvas, lines, font, area.w) > area.h + 4;
    for (const DescriptionLine& line : lines) {
        canvas.paragraph(area, line.text, font, colour_of(canvas, line.tone), align,
                         narrows ? Canvas::most_overfilled : 1);
        area.cut_top(4);
    }
}

Description describe_offer(const Content& content, const Build& build, const Offer& offer) {
    if (offer.kind == OfferKind::Fork) {
        const ForkDef& fork = content.forks[offer.def];
        for (const ForkDef::Form& form : fork.forms)
            if (const int level = level_of(build.weapons, form.weapon); level > 0)
                return describe_fork(content, fork, form.weapon, level);
        return describe_fork(content, fork);
    }
    const int held = level_of(build, offer);
    const Perk& perk = perk_of(content, build, offer);
    const HeldPerk gained = held_perk(content, offer.kind, {offer.def, 1, no_def, offer.rarity});
    Description lines =
        held == 0
            ? describe_perk(content, perk, is_evolution(content, offer) ? max_weapon_level : 1, gained.times)
            : describe_level_gain(content, perk, held + 1, gained.times);
    if (gained.power > 1)
        lines.push_back({tr("+{percent} damage for its rarity", percent(gained.power - 1)), Tone::Good});
    return lines;
}

Offer other_part(const Recipe& recipe) {
    if (recipe.upgrade != no_def) return {OfferKind::Upgrade, recipe.upgrade};
    return recipe.item != no_def ? Offer{OfferKind::Item, recipe.item}
                                 : Offer{OfferKind::Weapon, recipe.partner};
}

DefIndex evolution_using(const Content& content, const Build& build, const Offer& goods) {
    DefIndex found = no_def;
    for (std::size_t i = 0; i < content.weapons.size(); ++i) {
        const std::optional<Recipe>& recipe = content.weapons[i].recipe;
        if (!recipe) continue;
        const auto evolution = static_cast<DefIndex>(i);
        if (goods.kind == OfferKind::Weapon && (goods.def == evolution || goods.def == recipe->weapon))
            return evolution;
        if (other_part(*recipe).same_goods(goods) &&
            (found == no_def || level_of(build.weapons, recipe->weapon) > 0))
            found = evolution;
    }
    return found;
}

RecipeNote note_on_recipe(const Content& content, const Build& build, const Prospects& prospects,
                          DefIndex evolution) {
    const Recipe& recipe = *content.weapons[evolution].recipe;
    const Offer other = other_part(recipe);
    if (other.kind == OfferKind::Item && !prospects.has_items)
        return {tr("No items"), tr("This mode has no items"), true};
    if (other.kind == OfferKind::Weapon && !prospects.is_alone)
        return {tr("Duo"), tr("Duo: a teammate holds one")};
    for (const Offer& part : {Offer{OfferKind::Weapon, recipe.weapon}, other}) {
        const UnlockKind kind = part.kind == OfferKind::Item ? UnlockKind::Item : UnlockKind::Weapon;
        const bool is_held = part.kind == OfferKind::Weapon ? holds_weapon_line(content, build, part.def)
                                                            : level_of(build, part) > 0;
        if (part.kind != OfferKind::Upgrade && !is_held && !prospects.entitlements->allows(kind, part.def))
            return {tr("Locked"), tr("{name} is locked", tr_name(named_of(content, part))), true};
    }
    return other.kind == OfferKind::Weapon ? RecipeNote{tr("Duo"), tr("Duo: alone, hold both")}
                                           : RecipeNote{};
}

void show_recipe(Canvas& canvas, Rect rect, const Content& content, DefIndex evolution) {
    const Recipe& recipe = *content.weapons[evolution].recipe;
    const std::array<Offer, 3> parts{
        {{OfferKind::Weapon, recipe.weapon}, other_part(recipe), {OfferKind::Weapon, evolution}}};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        canvas.icon(look_of(canvas.looks, content, parts[i]), rect.column(2 * i, 5, 0).centre(),
                    rect.h * 0.42f);
        if (i < 2)
            canvas.text(rect.column(2 * i + 1, 5, 0), i == 0 ? "+" : "=", Font::Body, muted, Align::Centre);
    }
}

Rect show_card(Canvas& canvas, const Touch& touch, const Content& content, const Build& build,
               const Prospects& prospects, const Offer& offer, float foot, const Ribbon& ribbon) {
    const Swatch& swatch = swatch_of(canvas, content, offer);
    const Look& look = look_of(canvas.looks, content, offer);
    Rect card = touch.rect.moved(0, -card_style.lift * touch.glow);
    show_glow(canvas, card, ribbon, card_style.corner);
    canvas.fill(card.moved(0, 8 + 6 * touch.glow), faded(rgb(0), 0.4f), card_style.corner);
    canvas.fill(card, blended(blended(card_colour, tile_colour, touch.glow), swatch.base, 0.04f),
                card_style.corner);
    canvas.fill({card.x, card.y, card.w, 2 * card_style.corner}, swatch.base, card_style.corner);
    canvas.fill({card.x, card.y + card_style.corner, card.w, card_style.head_height - card_style.corner},
                swatch.base, corner::square);
    canvas.fade_down({card.x, card.y + card_style.head_height, card.w, card_style.tint_height},
                     faded(swatch.base, 0.24f), faded(swatch.base, 0));
    canvas.stroke(card, blended(faded(swatch.base, 0.75f), bright, touch.glow), 2 + 2 * touch.glow,
                  card_style.corner);

    card = card.inset(space::normal, 0);
    Rect head = card.cut_top(card_style.head_height);
    const int held = level_of(build, offer);
    const Colour lettering = swatch.base.g < 120 ? bright : ink;
    canvas.trailing_text(head, level_line(content, build, offer), Font::Small, lettering);
    canvas.text(head, kind_line(content, offer), Font::Small, lettering);

    if (!ribbon.text.empty())
        show_ribbon(canvas, card.cut_top(card_style.ribbon_height + space::hair).moved(0, space::hair),
                    ribbon);
    const Description lines = describe_offer(content, build, offer);
    const DefIndex evolution = evolution_using(content, build, offer);
    const RecipeNote note = note_on_card(content, build, prospects, offer, evolution);
    const float recipe_height = card_style.recipe_height + (note.tag.empty() ? 0 : card_style.note_height);
    const bool terse =
        height_of(canvas, lines, Font::Heading, card.w) < 2.5f * Canvas::line_height(Font::Heading) &&
        offer.kind == OfferKind::Upgrade;
    // The picture gives way to a long description.
    const float fixed = card_style.name_height + foot +
                        (offer.kind == OfferKind::Weapon ? card_style.classes_height : 0) +
                        (evolution != no_def ? recipe_height + space::tight : space::hair);
    const float picture = std::clamp(card.h - fixed - height_of(canvas, lines, Font::Small, card.w),
                                     card_style.smallest_picture,
                                     std::max(touch.rect.h * 0.5f - 115, card_style.smallest_picture));
    show_tags(canvas, Rect(card).cut_top(picture), content, offer);
    const Vec2 middle = card.cut_top(picture).centre() + Vec2(0, 4);
    const float radius = picture * 0.36f * (1 + 0.12f * touch.glow);
    canvas.shapes().glow(middle, radius * 2.1f,
                         faded(canvas.swatch(look.hue).base, 0.3f + 0.2f * touch.glow));
    if (is_evolution(content, offer))
        canvas.shapes()
            .ring(middle, radius * 1.3f, 3, swatch.near,
                  unit_at(static_cast<float>(std::fmod(canvas.now(), tau))))
            .trimmed(Trim::FourArcs);
    show_goods(canvas, middle, radius, content, offer, no_def,
               unit_at(0.14f * touch.glow * (throb(canvas.now(), 0.7f) - 0.5f)));
    Rect name = card.cut_top(card_style.name_height);
    canvas.text(name.cut_top(card_style.head_height), tr_name(named_of(content, offer)), Font::Heading,
                bright, Align::Centre);
    if (const int levels = last_level(content, offer); levels > 1 && levels <= card_style.most_pips)
        show_pips(canvas,
                  anchored(name.moved(0, space::hair), Anchor::Top,
                           {card_style.pip_width * levels, card_style.pip_height}),
                  held, levels, swatch.near, true);

    if (offer.kind == OfferKind::Weapon)
        show_classes(canvas, card.cut_top(height::chip, card_style.classes_height - height::chip), content,
                     build, offer);

    const Rect free = card.cut_bottom(foot);
    if (evolution != no_def) {
        Rect strip = card.cut_bottom(recipe_height, space::hair);
        canvas.fill(strip, well_colour, corner::small);
        canvas.text(strip.cut_bottom(strip.h - card_style.recipe_height).inset(space::tight, 0).moved(0, -3),
                    note.sentence, Font::Tiny, colour_of(canvas, note));
        show_recipe(canvas, strip.cut_right(card_style.recipe_width).inset(space::hair, space::hair), content,
                    evolution);
        strip.cut_left(space::tight);
        canvas.text(strip,
                    is_evolution(content, offer) ? tr("Made from") : tr_name(content.weapons[evolution]),
                    Font::Tiny, muted);
    }
    const Font font = terse ? Font::Heading : Font::Body;
    card.cut_top(std::max(card.h - height_of(canvas, lines, font, card.w), 0.f) * 0.4f);
    show_description(canvas, card, lines, font, Align::Centre);
    return free;
}

void show_small_card(Canvas& canvas, Rect rect, const Content& content, const Build& build,
                     const Prospects& prospects, const Offer& offer, const Ribbon& ribbon) {
    rect = show_small_frame(canvas, rect, content, offer, ribbon);
    show_ribbon(canvas, Rect::around({rect.centre().x, rect.y - space::snug}, rect.w, 0), ribbon);
    show_small_head(canvas, rect.cut_top(2 * icon::medium), content, build, offer);

    const DefIndex evolution = evolution_using(content, build, offer);
    const std::size_t classes =
        offer.kind == OfferKind::Weapon ? content.weapons[offer.def].classes.size() : 0;
    Rect foot = rect.cut_bottom(card_style.small_foot).moved(0, space::hair);
    foot.cut_left(small_card_key_width);
    if (evolution != no_def)
        show_recipe(canvas, foot.cut_right(card_style.recipe_width - space::tight, space::hair), content,
                    evolution);
    if (classes > 0)
        show_classes(
            canvas,
            foot.cut_left(std::min(card_style.small_class_width * static_cast<float>(classes), foot.w)),
            content, build, offer);
    const RecipeNote note = note_on_card(content, build, prospects, offer, evolution);
    if (canvas.width_of(note.tag, Font::Tiny) <= foot.w)
        canvas.text(foot, note.tag, Font::Tiny, colour_of(canvas, note), Align::Right);

    rect.h += space::hair;
    show_squeezed(canvas, rect, describe_offer(content, build, offer));
}

void show_card_row(Canvas& canvas, Rect rect, const Content& content, const Build& build, const Offer& offer,
                   const Ribbon& ribbon, float indent) {
    rect = show_small_frame(canvas, rect, content, offer, ribbon).inset(0, -space::hair);
    Rect head = rect.cut_top(card_style.row_head);
    head.cut_left(indent);
    show_small_head(canvas, head, content, build, offer);
    const Description lines = describe_offer(content, build, offer);
    // What it replaces, or who gets it, matters more than the end of a long description.
    const float line = Canvas::line_height(Font::Tiny);
    if (!ribbon.text.empty() &&
        (ribbon.hue != Hue::Steel || height_of(canvas, lines, Font::Tiny, rect.w) + line <= rect.h))
        canvas.text(rect.cut_top(line), ribbon.text, Font::Tiny,
                    canvas.swatch(ribbon.hue == Hue::Steel ? Hue::Green : ribbon.hue).near);
    show_squeezed(canvas, rect, lines);
}

void show_holding(Canvas& canvas, Rect rect, const Content& content, OfferKind kind, const Holding& holding) {
    const Offer goods{kind, holding.def};
    const Look& look = look_of(canvas.looks, content, goods);
    if (kind == OfferKind::Weapon) {
        const int levels = last_level(content, goods);
        show_pips(canvas, rect.inset(space::tight, space::tight).cut_bottom(5),
                  levels == 1 ? 1 : holding.level, levels, canvas.swatch(Hue::Yellow).base, false);
        show_goods(canvas, rect.centre() - Vec2(0, 5), rect.h * 0.3f, content, goods, holding.fork);
        return;
    }
    canvas.icon(look, rect.centre(), rect.h * 0.35f);
    if (holding.level > 1)
        canvas.looks.atlas().write(canvas.shapes(), std::to_string(holding.level),
                                   {rect.right() - 8, rect.bottom() - 9}, 12, bright);
}

void show_tooltip(Canvas& canvas, Rect anchor, std::string_view title, Colour colour,
                  const Description& lines) {
    constexpr float width = 430;
    const float height = height_of(canvas, lines, Font::Small, width - 40) + 72;
    const Rect screen = canvas.screen().inset(space::tight);
    Rect box{std::clamp(anchor.centre().x - width / 2, screen.x, screen.right() - width),
             anchor.y - height - 14 > screen.y ? anchor.y - height - 14
                                               : std::min(anchor.bottom() + 14, screen.bottom() - height),
             width, height};
    canvas.flush();
    canvas.fill(box.moved(0, 8), faded(rgb(0), 0.5f), corner::control);
    canvas.fill(box, ink, corner::control);
    canvas.stroke(box, colour, edge::plain, corner::control);
    box = box.inset(space::normal, space::snug);
    canvas.top_line(box, title, Font::Body, colour);
    show_description(canvas, box, lines, Font::Small);
}

} // namespace throng::client
