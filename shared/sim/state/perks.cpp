#include "shared/sim/state/perks.hpp"

#include "shared/content/ability.hpp"

namespace throng {

std::array<int, most_tags> tag_counts(const Content& content, const Build& build) {
    std::array<int, most_tags> counts{};
    for (const DefIndex tag : content.characters[build.character].tags) ++counts[tag];
    for (const OfferKind kind : held_kinds)
        for (const Holding& held : holdings_of(build, kind)) {
            const std::vector<DefIndex>& own = named_of(content, {kind, held.def}).tags;
            for (const DefIndex tag : own) ++counts[tag];
            if (held.fork == no_def) continue;
            for (const DefIndex tag : content.forks[held.fork].tags)
                counts[tag] += std::ranges::count(own, tag) == 0 ? 1 : 0;
        }
    return counts;
}

int steps_in(const Content& content, const Build& build, const Stats& stats, const Counter& counter) {
    const auto steps = [&](auto count) { return steps_for(counter, static_cast<float>(count)); };
    switch (counter.what) {
    case Counted::ClassWeapons: return steps(class_count(content, build, counter.subject));
    case Counted::Tagged: return steps(tag_counts(content, build)[counter.subject]);
    case Counted::EmptySlots:
        return steps(stats[Stat::WeaponSlots] - static_cast<float>(build.weapons.size()));
    default: return steps(stats.values[counter.subject] - stat_info(static_cast<Stat>(counter.subject)).base);
    }
}

Stats derived_stats(const Content& content, const Build& build, const Stats& stats, const HeldPerk& held) {
    Stats derived;
    for (const Conversion& conversion : held.perk.conversions)
        derived[conversion.to] += std::max(0.f, stats[conversion.from] - stat_info(conversion.from).base) *
                                  conversion.ratio * held.times;
    for (const Scaling& scaling : held.perk.scalings)
        if (scaling.counter.follows_from_build())
            derived.add(scaling.stats,
                        static_cast<float>(steps_in(content, build, stats, scaling.counter)) * held.times);
    return derived;
}

Stats gain_factors(const Content& content, const Build& build) {
    Stats factors;
    factors.values.fill(1);
    for_each_perk(content, build, [&](const HeldPerk& held) {
        for (const Gain& gain : held.perk.gains)
            factors[gain.stat] = std::min(factors[gain.stat] * gain.factor, 100.f);
    });
    return factors;
}

void apply_gains(Stats& stats, const Stats& lasting, const Stats& factors) {
    for (std::size_t i = 0; i < stats.values.size(); ++i)
        if (factors.values[i] != 1 && stats.values[i] > lasting.values[i])
            stats.values[i] = lasting.values[i] + (stats.values[i] - lasting.values[i]) * factors.values[i];
}

Stats stats_of(const Content& content, const Build& build) {
    const Stats factors = gain_factors(content, build);
    const auto add_gains = [&](Stats& sum, const Stats& change, float times) {
        for (std::size_t i = 0; i < sum.values.size(); ++i)
            sum.values[i] += change.values[i] * times * (change.values[i] > 0 ? factors.values[i] : 1);
    };

    const Perk& character = content.characters[build.character].perk;
    Stats plain = base_stats();
    add_gains(plain, build.bonus, 1);
    for_each_perk(content, build, [&](const HeldPerk& held) {
        &held.perk == &character ? plain.add(character.stats) : add_gains(plain, held.perk.stats, held.times);
    });
    // Conversions read the stats before any conversion, so they cannot feed each other.
    Stats stats = plain;
    for_each_perk(content, build, [&](const HeldPerk& held) {
        if (!held.perk.conversions.empty() || !held.perk.scalings.empty())
            add_gains(stats, derived_stats(content, build, plain, held), 1);
    });
    clamp_to_limits(stats);
    return stats;
}

Edges edges_of(const Content& content, const Build& build) {
    Edges edges{};
    for_each_perk(content, build, [&](const HeldPerk& held) {
        for (std::size_t i = 0; i < edges.size(); ++i) edges[i] += held.perk.against[i] * held.times;
    });
    return edges;
}

std::vector<DefIndex> stacks_in(const Content& content, const Build& build) {
    std::vector<DefIndex> stacks;
    for_each_perk(content, build, [&](const HeldPerk& held) {
        for (const DefIndex ability : held.perk.abilities)
            if (const DefIndex stack = content.abilities[ability].stack;
                stack != no_def && std::ranges::count(stacks, stack) == 0)
                stacks.push_back(stack);
    });
    return stacks;
}

bool is_banned(const Content& content, const Build& build, DefIndex weapon) {
    const std::vector<DefIndex>& classes = content.weapons[weapon].classes;
    const auto is_among = [&](const std::vector<DefIndex>& named) {
        return std::ranges::find_first_of(classes, named) != classes.end();
    };
    bool banned = false;
    for_each_perk(content, build, [&](const HeldPerk& held) {
        banned |= is_among(held.perk.banned_classes) ||
                  (!held.perk.sole_classes.empty() && !is_among(held.perk.sole_classes));
    });
    return banned;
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

} // namespace throng
