#include "shared/bot/shopping.hpp"

#include "shared/sim/state/perks.hpp"

namespace throng {
namespace {

// Worth is the share by which something would raise the whole build's.
constexpr float least_worth_picking = 0.06f;
/// For the gold that a stage pays, at the start of a run.
constexpr float least_bargain = 0.09f;
constexpr float worth_of_recipe_step = 0.05f, worth_of_shared_tag = 0.008f, worth_of_drafted_tag = 0.2f;
constexpr float worth_of_empty_slot = 0.05f, worth_of_step_to_fork = 0.04f;
constexpr int most_shop_rerolls = 4;

bool advances_recipe(const Content& content, const Build& build, const Offer& offer) {
    return std::ranges::any_of(content.weapons, [&](const WeaponDef& weapon) {
        if (!weapon.recipe || level_of(build.weapons, weapon.recipe->weapon) == 0) return false;
        const Recipe& recipe = *weapon.recipe;
        if (offer.kind == OfferKind::Upgrade) return recipe.upgrade == offer.def;
        if (offer.kind == OfferKind::Item) return recipe.item == offer.def && level_of(build, offer) == 0;
        return offer.kind == OfferKind::Weapon && (recipe.weapon == offer.def || recipe.partner == offer.def);
    });
}

bool has_tag(const Content& content, const Offer& offer, DefIndex tag) {
    return std::ranges::count(named_of(content, offer).tags, tag) > 0;
}

/// What the model cannot see: the picks that this one makes better.
float promise_of(const Shopper& shopper, const Offer& offer) {
    const Content& content = shopper.content;
    const Build& build = shopper.kit.build;
    int shared = 0;
    for (const DefIndex tag : named_of(content, offer).tags)
        shared = std::max(shared, std::min(tag_counts(content, build)[tag], tag_set_sizes.back()));
    const bool is_new = level_of(build, offer) == 0 && !is_evolution(content, offer);
    const bool fills_slot = is_new && (offer.kind == OfferKind::Item || offer.kind == OfferKind::Upgrade) &&
                            build.item_slots > 0 && !needs_room(content, build, offer);
    return ((advances_recipe(content, build, offer) ? worth_of_recipe_step : 0) +
            (offer.kind == OfferKind::Weapon && !is_new ? worth_of_step_to_fork : 0) +
            worth_of_shared_tag * static_cast<float>(shared) - (fills_slot ? worth_of_empty_slot : 0)) *
           std::min(1.f, 3 * shopper.situation.run_left);
}

struct Choice {
    std::uint16_t index = 0;
    float worth = -1;
    DefIndex replaced = no_def;

    Command as(Action action, std::uint16_t serial) const {
        return {.action = action,
                .index = index,
                .serial = serial,
                .value = replaced == no_def ? 0 : static_cast<float>(replaced + 1)};
    }
};

Choice weigh(const Shopper& shopper, const Offer& offer, float before) {
    const Content& content = shopper.content;
    Build after = shopper.kit.build;
    if (!can_take(content, after, offer)) return {};
    Choice choice{.replaced = least_missed(content, after, shopper.situation, offer)};
    take(content, after, offer, choice.replaced);
    Situation poorer = shopper.situation;
    poorer.gold -= static_cast<float>(offer.price);
    choice.worth = appraise(content, after, poorer).worth / before - 1;
    if (choice.replaced != no_def && choice.worth < least_worth_picking) return choice;
    choice.worth += promise_of(shopper, offer);
    if (const DefIndex tag = shopper.habits.tag; tag != no_def) {
        if (choice.replaced != no_def && has_tag(content, {offer.kind, choice.replaced}, tag) &&
            !has_tag(content, offer, tag))
            return {};
        if (has_tag(content, offer, tag) && choice.worth > 0)
            choice.worth = 2 * choice.worth + worth_of_drafted_tag * shopper.situation.run_left;
    }
    return choice;
}

/// A ware's worth is for a stage's pay.
Choice best_of(const Shopper& shopper, const std::vector<Offer>& offers) {
    const float before = appraise(shopper.content, shopper.kit.build, shopper.situation).worth;
    const auto stage_pay = static_cast<float>(35 + 5 * shopper.situation.stage);
    Choice best;
    for (std::size_t i = 0; i < offers.size(); ++i) {
        if (static_cast<float>(offers[i].price) > shopper.situation.gold) continue;
        Choice choice = weigh(shopper, offers[i], before);
        if (offers[i].price > 0 && choice.worth > 0)
            choice.worth *= stage_pay / static_cast<float>(offers[i].price);
        choice.index = static_cast<std::uint16_t>(i);
        if (choice.worth > best.worth) best = choice;
    }
    return best;
}

Command buy_at_random(const Shopper& shopper) {
    const Shop& shop = shopper.kit.shop;
    const int drawn = shopper.random.weighted(shop.offers.size(), [&](std::size_t i) {
        return static_cast<float>(shop.offers[i].price) <= shopper.situation.gold &&
                       can_take(shopper.content, shopper.kit.build, shop.offers[i])
                   ? 1.f
                   : 0.f;
    });
    return drawn < 0 ? Command{Action::Ready, 1}
                     : Command{Action::Buy, static_cast<std::uint16_t>(drawn), shop.serial};
}

} // namespace

DefIndex least_missed(const Content& content, const Build& build, const Situation& situation,
                      const Offer& offer) {
    if (!needs_room(content, build, offer)) return no_def;
    DefIndex least = no_def;
    float best = 0;
    for (const Holding& held : holdings_of(build, offer.kind)) {
        if (replaced_by(content, build, offer, held.def).def != held.def) continue;
        Build after = build;
        take(content, after, offer, held.def);
        // A part of a recipe is worth more than it does.
        const float kept =
            offer.kind != OfferKind::Weapon && advances_recipe(content, after, {offer.kind, held.def}) ? 0.85f
                                                                                                       : 1;
        const float worth = appraise(content, after, situation).worth * kept;
        if (least != no_def && worth <= best) continue;
        least = held.def;
        best = worth;
    }
    return least;
}

Command choose_card(const Shopper& shopper) {
    const Hand& hand = shopper.kit.hand;
    if (shopper.habits.picks_at_random)
        return {Action::PickCard, static_cast<std::uint16_t>(shopper.random.below(hand.cards.size())),
                hand.serial};
    const Choice best = best_of(shopper, hand.cards);
    if (best.worth < least_worth_picking && hand.rerolls > 0 && hand.can_be_rerolled())
        return {Action::RerollCards, 0, hand.serial};
    if (best.worth <= 0 && (hand.can_be_declined() || (hand.draft == Draft::Level && hand.skips > 0)))
        return {Action::SkipCards, 0, hand.serial};
    return best.as(Action::PickCard, hand.serial);
}

Command choose_purchase(const Shopper& shopper) {
    if (shopper.habits.picks_at_random) return buy_at_random(shopper);
    const Shop& shop = shopper.kit.shop;
    const Choice best = best_of(shopper, shop.offers);
    int cheapest = std::numeric_limits<int>::max();
    for (const Offer& offer : shop.offers)
        cheapest = offer.def == no_def ? cheapest : std::min(cheapest, offer.price);
    const std::int64_t reroll_and_buy = shop.reroll_price + 3 * std::int64_t{cheapest} / 2;
    const bool can_look_further = shop.rerolls < most_shop_rerolls &&
                                  !std::ranges::all_of(shop.offers, &Offer::locked) &&
                                  shopper.situation.gold >= static_cast<float>(reroll_and_buy);
    // Gold that is left at the end is worth nothing.
    const float enough =
        least_bargain * (can_look_further ? 1.6f : 1) * std::min(1.f, 0.1f + 2 * shopper.situation.run_left);
    if (best.worth >= enough) return best.as(Action::Buy, shop.serial);
    Situation poorer = shopper.situation;
    poorer.gold -= static_cast<float>(reroll_and_buy);
    const auto worth_in = [&](const Situation& situation) {
        return appraise(shopper.content, shopper.kit.build, situation).worth;
    };
    const bool hoards = can_look_further && worth_in(poorer) < 0.96f * worth_in(shopper.situation);
    return can_look_further && !hoards ? Command{Action::RerollShop, 0, shop.serial}
                                       : Command{Action::Ready, 1};
}

} // namespace throng
