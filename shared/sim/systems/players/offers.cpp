#include "shared/sim/systems/players/offers.hpp"

#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/perks.hpp"
#include "shared/sim/state/team.hpp"

namespace throng {
namespace {

/// A leaning counts as this many things with its tag.
constexpr int tags_in_a_leaning = 3;

/// A character's own weapon can be levelled before it is unlocked for the others.
bool is_locked(const Player& player, const Offer& ware) {
    if (ware.kind != OfferKind::Weapon && ware.kind != OfferKind::Item) return false;
    const Unlock unlock{ware.kind == OfferKind::Weapon ? UnlockKind::Weapon : UnlockKind::Item, ware.def};
    return std::ranges::count(player.locked, unlock) > 0 && level_of(player.kit.build, ware) == 0;
}

/// What this run lacks makes some triggers and stats idle.
struct Lacks {
    bool team, dash, shop, slots, formations;

    bool idles(const AbilityDef& ability) const {
        const Trigger trigger = ability.trigger;
        return (team && (ability.when == Condition::NearAlly || ability.effects.revives ||
                         trigger == Trigger::Revive || trigger == Trigger::Fall)) ||
               (dash && trigger == Trigger::Dash) || (shop && trigger == Trigger::Purchase) ||
               (formations && trigger == Trigger::Gap);
    }
    bool idles(Stat stat) const {
        return (team && stat == Stat::ReviveSpeed) || (dash && stat == Stat::DashRate) ||
               (slots && stat == Stat::ItemSlots) || (shop && stat == Stat::Discount);
    }
};

/// False for what is made only for something that this run lacks.
bool is_of_use(const World& world, const Player& player, const Offer& offer) {
    const Content& content = *world.content;
    const Build& build = player.kit.build;
    if (offer.kind == OfferKind::Weapon ||
        (offer.kind == OfferKind::Item && completes_recipe(content, build, offer)))
        return true;
    const Lacks lacks{team_size(world) == 1,
                      !world.difficulty.dash && content.characters[build.character].dashes,
                      !world.descriptor->dealing.items, build.item_slots == 0, world.arena.is_one_screen()};
    const Perk& perk = named_of(content, offer).perk;
    if (!perk.abilities.empty())
        return !std::ranges::all_of(
            perk.abilities, [&](DefIndex ability) { return lacks.idles(content.abilities[ability]); });
    bool has_idle_gain = false, has_other_gain = !perk.conversions.empty() || !perk.scalings.empty();
    for (std::size_t i = 0; i < count_of<Stat>; ++i)
        if (const auto stat = static_cast<Stat>(i); is_good(stat, perk.stats[stat]))
            (lacks.idles(stat) ? has_idle_gain : has_other_gain) = true;
    return has_other_gain || !has_idle_gain;
}

/// By tag.
std::array<int, most_tags> tags_held(const Content& content, const Build& build) {
    std::array<int, most_tags> counts = tag_counts(content, build);
    for_each_perk(content, build, [&](const HeldPerk& held) {
        for (const DefIndex tag : held.perk.leanings) counts[tag] += tags_in_a_leaning;
    });
    return counts;
}

Offer candidate(const Content& content, std::size_t index) {
    std::size_t kind = 0;
    for (; index >= table_size(content, static_cast<OfferKind>(kind)); ++kind)
        index -= table_size(content, static_cast<OfferKind>(kind));
    return {static_cast<OfferKind>(kind), static_cast<DefIndex>(index)};
}

} // namespace

Offer draw_offer(World& world, Player& player, const std::function<float(const Offer&)>& weight) {
    const Content& content = *world.content;
    const Build& build = player.kit.build;
    const BuildRules& rules = world.rules.builds;
    const std::array<int, most_tags> tags = tags_held(content, build);
    std::vector<float>& weights = world.memory.weights;
    weights.resize(content.weapons.size() + content.items.size() + content.upgrades.size() +
                   content.augments.size());
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const Offer offer = candidate(content, i);
        weights[i] = weight(offer);
        if (weights[i] == 0 || level_of(build, offer) > 0) continue;
        int held = 0;
        for (const DefIndex tag : named_of(content, offer).tags) held = std::max(held, tags[tag]);
        weights[i] *= std::min(1 + rules.lean * static_cast<float>(held), rules.most_lean);
    }
    // Most are allowed, and finding out takes far longer than drawing again.
    for (;;) {
        const int drawn = player.offers.weighted(weights.size(), [&](std::size_t i) { return weights[i]; });
        if (drawn < 0) return {};
        const Offer offer = candidate(content, drawn);
        if (!is_locked(player, offer) && std::ranges::count(player.banished, offer) == 0 &&
            can_take(content, build, offer) && is_of_use(world, player, offer))
            return offer;
        weights[drawn] = 0;
    }
}

float tier_chance(const World& world, const Player& player, std::size_t tier) {
    return tier_odds(world.rules, world.demand.wave)[tier] * (tier > 0 ? 1 + player.stats[Stat::Luck] : 1);
}

bool is_free_of_drawbacks(const Content& content, const Offer& offer) {
    const Stats& stats = named_of(content, offer).perk.stats;
    for (std::size_t i = 0; i < count_of<Stat>; ++i)
        if (is_good(static_cast<Stat>(i), -stats.values[i])) return false;
    return true;
}

} // namespace throng
