#pragma once

#include "shared/content/builds.hpp"
#include "shared/sim/state/build.hpp"

// What a build's perks add up to.

namespace throng {

struct HeldPerk {
    const Perk& perk;
    int level = 1;
    float times = 1; ///< that its stats count
    float power = 1; ///< of a weapon's attacks
    DefIndex weapon = no_def;
};

inline HeldPerk held_perk(const Content& content, OfferKind kind, const Holding& holding) {
    const CardsRules& cards = content.rules.cards;
    const auto polish = static_cast<float>(holding.polish);
    const bool is_weapon = kind == OfferKind::Weapon;
    return {perk_of(content, kind, holding), holding.level,
            static_cast<float>(holding.level) + (is_weapon ? 0 : polish * cards.upgrade_polish),
            is_weapon ? 1 + polish * cards.weapon_polish : 1, is_weapon ? holding.def : no_def};
}

/// By tag: how many different things in the build carry it. A weapon and its fork are one thing.
std::array<int, most_tags> tag_counts(const Content& content, const Build& build);

/// Calls `visit` with a `HeldPerk` for everything in a build, the character first.
template <class Visit>
void for_each_perk(const Content& content, const Build& build, Visit visit) {
    visit(HeldPerk{content.characters[build.character].perk});
    for (const OfferKind kind : held_kinds)
        for (const Holding& held : holdings_of(build, kind)) visit(held_perk(content, kind, held));
    for (const Holding& held : build.permanents)
        visit(HeldPerk{content.permanents[held.def].perk, held.level, static_cast<float>(held.level)});
    for (std::size_t index = 0; index < content.classes.size(); ++index) {
        const int count = class_count(content, build, static_cast<DefIndex>(index));
        for (std::size_t set = 0; set < set_sizes.size(); ++set)
            if (count >= set_sizes[set]) visit(HeldPerk{content.classes[index].bonuses[set]});
    }
    const std::array<int, most_tags> counts = tag_counts(content, build);
    for (std::size_t tag = 0; tag < content.tags.size(); ++tag)
        for (std::size_t set = 0; set < tag_set_sizes.size(); ++set)
            if (counts[tag] >= tag_set_sizes[set]) visit(HeldPerk{content.tags[tag].bonuses[set]});
}

/// Whole steps, from a count.
inline int steps_for(const Counter& counter, float count) {
    return static_cast<int>(std::clamp(count / counter.every + 1e-3f, 0.f, static_cast<float>(counter.most)));
}

/// For a counter that follows from the build.
int steps_in(const Content& content, const Build& build, const Stats& stats, const Counter& counter);
/// What a perk's conversions, and those of its scalings that follow from the build, make of these stats.
Stats derived_stats(const Content& content, const Build& build, const Stats& stats, const HeldPerk& held);
Stats gain_factors(const Content& content, const Build& build);
/// To what a fight has added to the lasting stats.
void apply_gains(Stats& stats, const Stats& lasting, const Stats& factors);
/// Without temporary boosts, and without what grows with a count that changes in a fight.
Stats stats_of(const Content& content, const Build& build);
Edges edges_of(const Content& content, const Build& build);
/// In the order in which a player keeps them.
std::vector<DefIndex> stacks_in(const Content& content, const Build& build);
/// Whether anything in the build bans the weapon.
bool is_banned(const Content& content, const Build& build, DefIndex weapon);

/// Whether the build has the weapon or something it evolved into.
bool holds_weapon_line(const Content& content, const Build& build, DefIndex weapon);
/// Whether the build has the weapon at its last level and the upgrade or item. A duo's partner is not
/// checked.
bool has_own_parts(const Content& content, const Build& build, const Recipe& recipe);

} // namespace throng
