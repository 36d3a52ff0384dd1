#include "shared/content/ability.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/perks.hpp"

namespace throng {
namespace {

/// The held weapon that is due to choose this fork, if there is one.
template <class AnyBuild>
auto forking(const Content& content, AnyBuild& build, DefIndex fork) {
    return std::ranges::find_if(build.weapons, [&](const Holding& held) {
        return std::ranges::count(open_forks(content, held), fork) > 0;
    });
}

bool can_take_weapon(const Content& content, const Build& build, const Offer& offer) {
    if (const auto& recipe = content.weapons[offer.def].recipe) return has_own_parts(content, build, *recipe);
    if (const int level = level_of(build, offer); level > 0) return level < max_weapon_level;
    return !holds_weapon_line(content, build, offer.def) && !is_banned(content, build, offer.def) &&
           (build.item_slots > 0 || !needs_room(content, build, offer));
}

const ForkDef::Form* form_of(const Content& content, const Holding& weapon) {
    if (weapon.fork >= content.forks.size()) return nullptr;
    const std::vector<ForkDef::Form>& forms = content.forks[weapon.fork].forms;
    const auto form = std::ranges::find(forms, weapon.def, &ForkDef::Form::weapon);
    return form == forms.end() ? nullptr : &*form;
}

bool are_known(const Content& content, const std::vector<Contribution>& contributions) {
    return contributions.size() <= content.items.size() &&
           std::ranges::all_of(contributions,
                               [&](const Contribution& entry) { return entry.item < content.items.size(); });
}

} // namespace

const std::vector<Holding>& holdings_of(const Build& build, OfferKind kind) {
    static const std::vector<Holding> none;
    switch (kind) {
    case OfferKind::Weapon: return build.weapons;
    case OfferKind::Item: return build.items;
    case OfferKind::Upgrade: return build.upgrades;
    case OfferKind::Augment: return build.augments;
    default: return none;
    }
}

std::size_t table_size(const Content& content, OfferKind kind) {
    return std::array{content.weapons.size(), content.items.size(), content.upgrades.size(),
                      content.augments.size(), content.forks.size()}[index_of(kind)];
}

int level_of(const std::vector<Holding>& holdings, DefIndex def) {
    const auto held = std::ranges::find(holdings, def, &Holding::def);
    return held == holdings.end() ? 0 : held->level;
}

int level_of(const Build& build, const Offer& offer) {
    return level_of(holdings_of(build, offer.kind), offer.def);
}

const Holdable& named_of(const Content& content, const Offer& offer) {
    switch (offer.kind) {
    case OfferKind::Weapon: return content.weapons[offer.def];
    case OfferKind::Item: return content.items[offer.def];
    case OfferKind::Upgrade: return content.upgrades[offer.def];
    case OfferKind::Augment: return content.augments[offer.def];
    default: return content.forks[offer.def];
    }
}

const Perk& perk_of(const Content& content, OfferKind kind, const Holding& held) {
    const ForkDef::Form* form = form_of(content, held);
    return form ? form->perk : named_of(content, {kind, held.def}).perk;
}

const Perk& perk_of(const Content& content, const Build& build, const Offer& offer) {
    if (offer.kind == OfferKind::Fork) {
        const auto held = forking(content, build, offer.def);
        return perk_of(
            content, OfferKind::Weapon,
            {held == build.weapons.end() ? content.forks[offer.def].weapon() : held->def, 1, offer.def});
    }
    const std::vector<Holding>& holdings = holdings_of(build, offer.kind);
    const auto held = std::ranges::find(holdings,
                                        is_evolution(content, offer) && level_of(build, offer) == 0
                                            ? content.weapons[offer.def].recipe->weapon
                                            : offer.def,
                                        &Holding::def);
    return perk_of(content, offer.kind, {offer.def, 1, held == holdings.end() ? no_def : held->fork});
}

int tier_of(const Content& content, const Offer& offer) {
    if (offer.kind == OfferKind::Weapon) return content.weapons[offer.def].tier;
    return offer.kind == OfferKind::Item ? content.items[offer.def].tier : 0;
}

bool is_evolution(const Content& content, const Offer& offer) {
    return offer.kind == OfferKind::Weapon && content.weapons[offer.def].recipe;
}

int class_count(const Content& content, const Build& build, DefIndex weapon_class) {
    return static_cast<int>(std::ranges::count_if(build.weapons, [&](const Holding& held) {
        return std::ranges::count(content.weapons[held.def].classes, weapon_class) > 0;
    }));
}

bool completes_recipe(const Content& content, const Build& build, const Offer& item) {
    return level_of(build, item) == 0 && std::ranges::any_of(content.weapons, [&](const WeaponDef& weapon) {
               return weapon.recipe && weapon.recipe->item == item.def &&
                      level_of(build.weapons, weapon.recipe->weapon) > 0;
           });
}

std::span<const DefIndex> open_forks(const Content& content, const Holding& weapon) {
    if (weapon.level < fork_level || weapon.fork != no_def) return {};
    const WeaponDef& def = content.weapons[weapon.def];
    return def.recipe ? content.weapons[def.recipe->weapon].forks : def.forks;
}

int slots_for(const Content& content, const Build& build, OfferKind kind) {
    if (kind == OfferKind::Weapon) return static_cast<int>(stats_of(content, build)[Stat::WeaponSlots]);
    if (kind == OfferKind::Item && build.item_slots > 0)
        return std::max(1, build.item_slots + static_cast<int>(stats_of(content, build)[Stat::ItemSlots]));
    return kind == OfferKind::Upgrade ? build.upgrade_slots : 0;
}

bool is_filler(const Content& content, const Offer& offer) {
    return offer.kind == OfferKind::Upgrade && content.upgrades[offer.def].is_filler();
}

bool needs_room(const Content& content, const Build& build, const Offer& offer) {
    if (level_of(build, offer) > 0 || is_evolution(content, offer) || is_filler(content, offer)) return false;
    const int slots = slots_for(content, build, offer.kind);
    return slots > 0 && std::ranges::count_if(holdings_of(build, offer.kind), [&](const Holding& held) {
                            return !is_filler(content, {offer.kind, held.def});
                        }) >= slots;
}

const Holding& replaced_by(const Content& content, const Build& build, const Offer& offer, DefIndex wish) {
    return *std::ranges::min_element(holdings_of(build, offer.kind), {}, [&](const Holding& held) {
        return std::tuple(is_filler(content, {offer.kind, held.def}), held.def != wish,
                          held.level + tier_of(content, {offer.kind, held.def}));
    });
}

bool can_take(const Content& content, const Build& build, const Offer& offer) {
    if (offer.def == no_def) return false;
    switch (offer.kind) {
    case OfferKind::Weapon: return can_take_weapon(content, build, offer);
    case OfferKind::Item: return level_of(build, offer) < content.items[offer.def].limit;
    case OfferKind::Upgrade:
        return is_filler(content, offer) || level_of(build, offer) < content.upgrades[offer.def].levels;
    case OfferKind::Augment: return level_of(build, offer) == 0;
    default: return forking(content, build, offer.def) != build.weapons.end();
    }
}

void take(const Content& content, Build& build, const Offer& offer, DefIndex replaced) {
    if (offer.kind == OfferKind::Fork) {
        forking(content, build, offer.def)->fork = offer.def;
        return;
    }
    auto& holdings =
        const_cast<std::vector<Holding>&>(holdings_of(build, offer.kind)); // the build is not const
    if (needs_room(content, build, offer))
        std::erase(holdings, Holding(replaced_by(content, build, offer, replaced)));
    const bool evolves = is_evolution(content, offer);
    auto held = std::ranges::find(holdings, evolves ? content.weapons[offer.def].recipe->weapon : offer.def,
                                  &Holding::def);
    if (held == holdings.end()) held = holdings.insert(held, {offer.def, 0});
    held->def = offer.def;
    held->level = evolves ? max_weapon_level : held->level + 1;
    held->polish += offer.rarity;
}

bool can_receive(const Content& content, const Kit& kit, const Offer& goods) {
    return kit.hand.gifts.size() < most_waiting_gifts && !is_evolution(content, goods) &&
           can_take(content, kit.build, goods);
}

bool can_be_given(const Content& content, const Build& build, DefIndex item) {
    if (level_of(build.items, item) == 0) return false;
    const Perk& perk = content.items[item].perk;
    const auto is_counted = [&](DefIndex ability) {
        return content.abilities[ability].uses + content.abilities[ability].charges > 0;
    };
    const auto lends_slot = [&](OfferKind kind, Stat stat) {
        const int slots = slots_for(content, build, kind);
        return slots > 0 && perk.stats[stat] > 0 &&
               std::ssize(holdings_of(build, kind)) > slots - rounded(perk.stats[stat]);
    };
    return std::ranges::none_of(perk.abilities, is_counted) &&
           !lends_slot(OfferKind::Weapon, Stat::WeaponSlots) && !lends_slot(OfferKind::Item, Stat::ItemSlots);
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
    const Build& build = kit.build;
    const auto is_count = [](int count) { return count >= 0 && count <= highest_level; };
    const auto are_offers = [&](const std::vector<Offer>& offers, bool may_be_sold) {
        return offers.size() <= most_offers && std::ranges::all_of(offers, [&](const Offer& offer) {
                   return (offer.def < table_size(content, offer.kind) ||
                           (may_be_sold && offer.def == no_def)) &&
                          offer.rarity < tier_count && offer.giver <= max_players;
               });
    };
    const auto are_held = [&](const std::vector<Holding>& holdings, std::size_t table, bool are_weapons) {
        return holdings.size() <= table && std::ranges::all_of(holdings, [&](const Holding& held) {
                   return held.def < table && held.level >= 1 &&
                          held.level <= (are_weapons ? max_weapon_level : highest_level) &&
                          is_count(held.polish) &&
                          (held.fork == no_def || (are_weapons && form_of(content, held)));
               });
    };
    for (const OfferKind kind : held_kinds)
        if (!are_held(holdings_of(build, kind), table_size(content, kind), kind == OfferKind::Weapon))
            return false;
    return build.character < content.characters.size() &&
           are_held(build.permanents, content.permanents.size(), false) &&
           std::ranges::all_of(
               build.bonus.values, [](float bonus) { return std::abs(bonus) <= largest_bonus; }) &&
           is_count(build.item_slots) && is_count(build.upgrade_slots) && is_count(kit.hand.picks) &&
           kit.hand.waiting.size() <= most_waiting_drafts &&
           std::ranges::all_of(
               kit.hand.waiting,
               [](Draft draft) { return draft >= Draft::Augment && draft <= Draft::Bell; }) &&
           are_offers(kit.hand.cards, false) && are_offers(kit.hand.gifts, false) &&
           are_offers(kit.shop.offers, true) && are_known(content, kit.contributions);
}

bool fits_content(const Content& content, const Tally& tally) {
    return are_known(content, tally.contributions) &&
           std::ranges::all_of(tally.damage, [&](const WeaponDamage& entry) {
               return (entry.weapon == no_def || entry.weapon < content.weapons.size()) &&
                      (entry.reaction == no_def || entry.reaction < content.reactions.size());
           });
}

} // namespace throng
