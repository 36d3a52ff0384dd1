#include "shared/bot/shopping.hpp"

#include "shared/content/builds.hpp"

namespace throng {
namespace {

constexpr float least_worth_buying = 9;
constexpr float least_worth_picking = 12;
constexpr int most_shop_rerolls = 5;

/// Roughly in percent of damage.
float worth_of(const Stats& change) {
    Stats rates;
    rates.values.fill(40);
    for (const Stat stat : {Stat::Damage, Stat::AttackSpeed, Stat::CritChance, Stat::Area, Stat::Discount})
        rates[stat] = 130;
    for (const Stat stat :
         {Stat::Pierce, Stat::Bounce, Stat::Split, Stat::Chain, Stat::WeaponSlots, Stat::ReviveSpeed})
        rates[stat] = 12;
    rates[Stat::MaxHp] = 1;
    rates[Stat::Speed] = 0.7f;
    rates[Stat::Armour] = 13;
    rates[Stat::Regeneration] = 30;
    rates[Stat::PickupRange] = 0.2f;
    rates[Stat::Dodge] = 180;
    rates[Stat::LifeSteal] = 400;
    rates[Stat::Amount] = 24;
    rates[Stat::Homing] = rates[Stat::FlatDamage] = 4;
    float worth = 0;
    for (std::size_t i = 0; i < count_of<Stat>; ++i) worth += change.values[i] * rates.values[i];
    return worth;
}

bool advances_recipe(const Content& content, const Build& build, const Offer& offer) {
    return std::ranges::any_of(content.weapons, [&](const WeaponDef& weapon) {
        if (!weapon.recipe || level_of(build.weapons, weapon.recipe->weapon) == 0) return false;
        const Recipe& recipe = *weapon.recipe;
        if (offer.kind == OfferKind::Upgrade) return recipe.upgrade == offer.def;
        if (offer.kind == OfferKind::Item) return recipe.item == offer.def && level_of(build, offer) == 0;
        return recipe.weapon == offer.def || recipe.partner == offer.def;
    });
}

float worth_of(const Content& content, const Build& build, const Offer& offer) {
    if (!can_take(content, build, offer)) return 0;
    Build after = build;
    take(content, after, offer);
    Stats change = stats_of(content, after);
    change.add(stats_of(content, build), -1);
    const float worth = worth_of(change) + (advances_recipe(content, build, offer) ? 12.f : 0.f);
    if (offer.kind != OfferKind::Weapon)
        return worth + (perk_of(content, offer).abilities.empty() ? 0.f : 14.f);
    const WeaponDef& weapon = content.weapons[offer.def];
    if (weapon.recipe) return 200;
    return worth + (level_of(build, offer) > 0 ? 24.f : weapon.support ? 20.f : 34.f);
}

struct Best {
    std::uint16_t index = 0;
    float worth = 0;
};

Best best_within(const Content& content, const Build& build, const std::vector<Offer>& offers, int gold) {
    Best best;
    for (std::size_t i = 0; i < offers.size(); ++i)
        if (const float worth = offers[i].price <= gold ? worth_of(content, build, offers[i]) : 0;
            worth > best.worth)
            best = {static_cast<std::uint16_t>(i), worth};
    return best;
}

} // namespace

Command choose_card(const Content& content, const Kit& kit) {
    const Best best = best_within(content, kit.build, kit.hand.cards, 0);
    if (best.worth < least_worth_picking && kit.hand.rerolls > 0)
        return {Action::RerollCards, 0, kit.hand.serial};
    return {Action::PickCard, best.index, kit.hand.serial};
}

Command choose_purchase(const Content& content, const Kit& kit, int gold) {
    const Shop& shop = kit.shop;
    if (const Best best = best_within(content, kit.build, shop.offers, gold);
        best.worth >= least_worth_buying)
        return {Action::Buy, best.index, shop.serial};
    int dearest = 0;
    for (const Offer& offer : shop.offers) dearest = std::max(dearest, offer.price);
    const bool all_locked = std::ranges::all_of(shop.offers, &Offer::locked);
    if (!all_locked && shop.rerolls < most_shop_rerolls && gold >= shop.reroll_price + dearest)
        return {Action::RerollShop, 0, shop.serial};
    return {Action::Ready, 1};
}

} // namespace throng
