#include "shared/sim/systems/players/shop.hpp"

#include "shared/sim/state/formulas.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/players/contributions.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/sim/systems/players/hands.hpp"
#include "shared/sim/systems/players/offers.hpp"

namespace throng {
namespace {

bool on_shelf(const Shop& shop, const Offer& ware) {
    return std::ranges::any_of(shop.offers, [&](const Offer& offer) { return offer.same_goods(ware); });
}

/// Shops lean toward what a build needs next: its first weapons, levels for them, and their recipes' parts.
float appeal_of(const World& world, const Build& build, const Offer& ware) {
    const ShopRules& weights = world.rules.shop;
    if (ware.kind == OfferKind::Item)
        return completes_recipe(*world.content, build, ware) ? weights.recipe_part : 1;
    if (world.content->weapons[ware.def].recipe) return 0;
    if (level_of(build, ware) > 0) return weights.weapon_level;
    return std::ssize(build.weapons) < rounded(world.rules.cards.early_weapons) ? weights.early_weapon : 1;
}

Offer draw_ware(World& world, Player& player) {
    const Content& content = *world.content;
    const Kit& kit = player.kit;
    if (const Offer evolution = ready_evolution(world, player);
        world.descriptor->dealing.evolutions && evolution.def != no_def && !on_shelf(kit.shop, evolution))
        return evolution;

    const int rolled = player.offers.weighted(
        tier_count, [&](std::size_t tier) { return tier_chance(world, player, tier); });
    for (int tier = rolled; tier >= 0; --tier) {
        const Offer drawn = draw_offer(world, player, [&](const Offer& ware) {
            return ware.kind <= OfferKind::Item && tier_of(content, ware) == tier && !on_shelf(kit.shop, ware)
                       ? appeal_of(world, kit.build, ware)
                       : 0;
        });
        if (drawn.def != no_def) return drawn;
    }
    return {};
}

void set_prices(const World& world, Player& player) {
    Shop& shop = player.kit.shop;
    for (Offer& offer : shop.offers) {
        if (offer.def == no_def) continue;
        const int base = offer.kind == OfferKind::Weapon ? world.content->weapons[offer.def].price
                                                         : world.content->items[offer.def].price;
        const auto full_price = static_cast<float>(shop_price(world.rules, base, world.demand.wave));
        offer.price = std::max(1, rounded(full_price * (1 - player.lasting_stats[Stat::Discount])));
    }
    shop.reroll_price = reroll_price(world.rules, shop.rerolls, world.demand.wave);
}

void restock(World& world, Player& player) {
    Shop& shop = player.kit.shop;
    for (Offer& offer : shop.offers)
        if (!offer.locked || !can_take(*world.content, player.kit.build, offer)) offer = {};
    for (Offer& offer : shop.offers)
        if (offer.def == no_def) offer = draw_ware(world, player);
    ++shop.serial;
    set_prices(world, player);
}

bool pay(Player& player, int price) {
    if (player.gold < static_cast<float>(price)) return false;
    player.gold -= static_cast<float>(price);
    return true;
}

void sell(World& world, Player& player, DefIndex weapon) {
    std::vector<Holding>& weapons = player.kit.build.weapons;
    const auto held = std::ranges::find(weapons, weapon, &Holding::def);
    if (held == weapons.end() || weapons.size() == 1) return;
    player.gold += static_cast<float>(sale_value(*world.content, *held, world.demand.wave));
    weapons.erase(held);
    refit(world, player);
}

void buy(World& world, Player& player, Offer& offer, DefIndex replaced) {
    if (!can_take(*world.content, player.kit.build, offer) || !pay(player, offer.price)) return;
    const float discount = player.lasting_stats[Stat::Discount];
    credit_stat(world, player, Stat::Discount, &Contribution::gold,
                static_cast<float>(offer.price) * discount / (1 - discount));
    fire_own_trigger(world, player, Trigger::Purchase);
    gain(world, player, std::exchange(offer, {}), replaced);
    const auto sold = [](const Offer& other) { return other.def == no_def; };
    if (std::ranges::all_of(player.kit.shop.offers, sold)) restock(world, player);
}

} // namespace

void open_shop(World& world, Player& player, std::size_t offers) {
    player.kit.shop.offers.resize(offers);
    player.kit.shop.rerolls = 0;
    restock(world, player);
}

void use_shop(World& world, Player& player, const Command& command) {
    Shop& shop = player.kit.shop;
    if (world.run.phase != Phase::Shop && !player.trading) return;
    if (command.action == Action::Sell)
        sell(world, player, command.index);
    else if (command.serial != shop.serial || command.index >= shop.offers.size())
        return;
    else if (Offer& offer = shop.offers[command.index]; command.action == Action::Buy)
        buy(world, player, offer, command.replaced());
    else if (command.action == Action::ToggleLock)
        offer.locked = !offer.locked && offer.def != no_def;
    else if (!std::ranges::all_of(shop.offers, &Offer::locked) && pay(player, shop.reroll_price)) {
        ++shop.rerolls;
        fire_own_trigger(world, player, Trigger::Reroll);
        restock(world, player);
    }
    set_prices(world, player);
    refresh_hand(world, player);
}

} // namespace throng
