#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/perks.hpp"

namespace throng {
namespace {

template <class AnyBuild>
auto& holdings_of(AnyBuild& build, OfferKind kind) {
    return kind == OfferKind::Weapon ? build.weapons : kind == OfferKind::Item ? build.items : build.upgrades;
}

std::size_t table_size(const Content& content, OfferKind kind) {
    return kind == OfferKind::Weapon ? content.weapons.size()
           : kind == OfferKind::Item ? content.items.size()
                                     : content.upgrades.size();
}

bool can_take_weapon(const Content& content, const Build& build, DefIndex def) {
    if (const auto& recipe = content.weapons[def].recipe) return has_own_parts(content, build, *recipe);
    if (const int level = level_of(build.weapons, def); level > 0) return level < max_weapon_level;
    return !holds_weapon_line(content, build, def) &&
           static_cast<float>(build.weapons.size() + 1) <= stats_of(content, build)[Stat::WeaponSlots];
}

} // namespace

int level_of(const std::vector<Holding>& holdings, DefIndex def) {
    const auto held = std::ranges::find(holdings, def, &Holding::def);
    return held == holdings.end() ? 0 : held->level;
}

int level_of(const Build& build, const Offer& offer) {
    return level_of(holdings_of(build, offer.kind), offer.def);
}

const Named& named_of(const Content& content, const Offer& offer) {
    if (offer.kind == OfferKind::Weapon) return content.weapons[offer.def];
    if (offer.kind == OfferKind::Item) return content.items[offer.def];
    return content.upgrades[offer.def];
}

const Perk& perk_of(const Content& content, const Offer& offer) {
    if (offer.kind == OfferKind::Weapon) return content.weapons[offer.def].perk;
    if (offer.kind == OfferKind::Item) return content.items[offer.def].perk;
    return content.upgrades[offer.def].perk;
}

int tier_of(const Content& content, const Offer& offer) {
    if (offer.kind == OfferKind::Weapon) return content.weapons[offer.def].tier;
    return offer.kind == OfferKind::Item ? content.items[offer.def].tier : 0;
}

int class_count(const Content& content, const Build& build, DefIndex weapon_class) {
    return static_cast<int>(std::ranges::count_if(build.weapons, [&](const Holding& held) {
        return std::ranges::count(content.weapons[held.def].classes, weapon_class) > 0;
    }));
}

bool holds_weapon_line(const Content& content, const Build& build, DefIndex weapon) {
    return std::ranges::any_of(build.weapons, [&](const Holding& held) {
        const auto& recipe = content.weapons[held.def].recipe;
        return held.def == weapon || (recipe && recipe->weapon == weapon);
    });
}

bool has_own_parts(const Content& content, const Build& build, const Recipe& recipe) {
    if (level_of(build.weapons, recipe.weapon) < max_weapon_level) return false;
    if (recipe.item != no_def) return level_of(build.items, recipe.item) > 0;
    return recipe.upgrade == no_def ||
           level_of(build.upgrades, recipe.upgrade) >= std::max(1, content.upgrades[recipe.upgrade].levels);
}

bool completes_recipe(const Content& content, const Build& build, const Offer& item) {
    return level_of(build, item) == 0 && std::ranges::any_of(content.weapons, [&](const WeaponDef& weapon) {
               return weapon.recipe && weapon.recipe->item == item.def &&
                      level_of(build.weapons, weapon.recipe->weapon) > 0;
           });
}

Stats stats_of(const Content& content, const Build& build) {
    Stats plain = base_stats();
    plain.add(build.bonus);
    for_each_perk(content, build,
                  [&](const Perk& perk, int level, DefIndex) { plain.add(perk.stats, level); });

    // Conversions read the stats before any conversion, so they cannot feed each other.
    Stats stats = plain;
    for_each_perk(content, build, [&](const Perk& perk, int level, DefIndex) {
        for (const Conversion& conversion : perk.conversions)
            stats[conversion.to] += std::max(0.f, plain[conversion.from] - stat_info(conversion.from).base) *
                                    conversion.ratio * level;
    });
    clamp_to_limits(stats);
    return stats;
}

bool can_take(const Content& content, const Build& build, const Offer& offer) {
    if (offer.def == no_def) return false;
    if (offer.kind == OfferKind::Weapon) return can_take_weapon(content, build, offer.def);
    const int limit =
        offer.kind == OfferKind::Item ? content.items[offer.def].limit : content.upgrades[offer.def].levels;
    return limit == 0 || level_of(build, offer) < limit;
}

void take(const Content& content, Build& build, const Offer& offer) {
    std::vector<Holding>& holdings = holdings_of(build, offer.kind);
    const bool evolves = offer.kind == OfferKind::Weapon && content.weapons[offer.def].recipe;
    const auto held = std::ranges::find(
        holdings, evolves ? content.weapons[offer.def].recipe->weapon : offer.def, &Holding::def);
    if (held == holdings.end())
        holdings.push_back({offer.def, evolves ? max_weapon_level : 1});
    else if (evolves)
        held->def = offer.def;
    else
        ++held->level;
}

int sale_value(const Content& content, const Holding& weapon, int wave) {
    // Valued by the weapon it came from and below any discount, so buying to sell never pays.
    const WeaponDef& def = content.weapons[weapon.def];
    const int price =
        shop_price(content.rules, def.recipe ? content.weapons[def.recipe->weapon].price : def.price, wave);
    return static_cast<int>(static_cast<float>(price * weapon.level) * content.rules.shop.sell_share);
}

bool fits_content(const Content& content, const Kit& kit) {
    constexpr int highest_level = 100000;
    constexpr std::size_t most_offers = 12;
    constexpr float largest_bonus = 1e9f;
    if (kit.hand.cards.size() > most_offers || kit.shop.offers.size() > most_offers ||
        kit.build.permanents.size() > content.permanents.size() ||
        std::ranges::any_of(kit.build.bonus.values,
                            [](float bonus) { return std::abs(bonus) > largest_bonus; }))
        return false;
    for (const OfferKind kind : {OfferKind::Weapon, OfferKind::Item, OfferKind::Upgrade})
        for (const Holding& held : holdings_of(kit.build, kind))
            if (held.def >= table_size(content, kind) ||
                holdings_of(kit.build, kind).size() > table_size(content, kind) || held.level < 1 ||
                held.level > (kind == OfferKind::Weapon ? max_weapon_level : highest_level))
                return false;
    for (const Holding& held : kit.build.permanents)
        if (held.def >= content.permanents.size() || held.level < 1 || held.level > highest_level)
            return false;
    const auto exists = [&](const Offer& offer) { return offer.def < table_size(content, offer.kind); };
    return kit.build.character < content.characters.size() && std::ranges::all_of(kit.hand.cards, exists) &&
           std::ranges::all_of(
               kit.shop.offers, [&](const Offer& offer) { return offer.def == no_def || exists(offer); });
}

} // namespace throng
