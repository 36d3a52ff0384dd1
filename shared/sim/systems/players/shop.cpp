#include "shared/sim/systems/players/shop.hpp"

#include "shared/sim/state/formulas.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/sim/systems/players/leveling.hpp"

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

Offer draw_ware(const World& world, Player& player) {
    const Content& content = *world.content;
    const Kit& kit = player.kit;
    if (const Offer evolution = ready_evolution(world, player);
        world.descriptor->dealing.evolutions && evolution.def != no_def && !on_shelf(kit.shop, evolution))
        return evolution;

    const auto candidate = [&](std::size_t i) {
        return i < content.weapons.size()
                   ? Offer{OfferKind::Weapon, static_cast<DefIndex>(i)}
                   : Offer{OfferKind::Item, static_cast<DefIndex>(i - content.weapons.size())};
    };
    const auto odds = tier_odds(world.rules, world.demand.wave);
    const float luck = player.stats[Stat::Luck];
    const int rolled = player.offers.weighted(
        tier_count, [&](std::size_t tier) { return odds[tier] * (tier > 0 ? 1 + luck : 1); });
    for (int tier = rolled; tier >= 0; --tier) {
        const int drawn =
            player.offers.weighted(content.weapons.size() + content.items.size(), [&](std::size_t i) {
                const Offer ware = candidate(i);
                const bool fits = tier_of(content, ware) == tier && !on_shelf(kit.shop, ware) &&
                                  can_take(content, kit.build, ware) && !is_locked(player, ware) &&
                                  is_of_use(world, player, ware);
                return fits ? appeal_of(world, kit.build, ware) : 0;
            });
        if (drawn >= 0) return candidate(drawn);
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

void restock(const World& world, Player& player) {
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

void buy(World& world, Player& player, Offer& offer) {
    if (!can_take(*world.content, player.kit.build, offer) || !pay(player, offer.price)) return;
    gain(world, player, std::exchange(offer, {}));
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
        buy(world, player, offer);
    else if (command.action == Action::ToggleLock)
        offer.locked = !offer.locked && offer.def != no_def;
    else if (!std::ranges::all_of(shop.offers, &Offer::locked) && pay(player, shop.reroll_price)) {
        ++shop.rerolls;
        restock(world, player);
    }
    set_prices(world, player);
    refresh_hand(world, player);
}

} // namespace throng
