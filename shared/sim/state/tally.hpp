#pragma once

#include <algorithm>

#include "shared/base/fields.hpp"
#include "shared/content/named.hpp"
#include "shared/sim/state/units.hpp"

#include <array>

namespace throng {

struct WeaponDamage {
    DefIndex weapon = no_def; ///< no_def gathers items, traits and set bonuses
    double damage = 0;
    DefIndex reaction = no_def; ///< in place of a weapon

    THRONG_FIELDS(weapon, damage, reaction)
};

/// What one item has done. What comes from a stat is shared among the items that add to it.
struct Contribution {
    DefIndex item = 0;
    float damage = 0;
    float health = 0; ///< healed, shielded or spared
    float gold = 0;
    std::int32_t casts = 0;

    THRONG_FIELDS(item, damage, health, gold, casts)
    bool operator==(const Contribution&) const = default;
};

/// What a player has done so far in a run.
struct Tally {
    std::int32_t kills = 0; ///< without chaff
    std::int32_t gold_earned = 0;
    std::int32_t damage_taken = 0;
    std::int32_t revives = 0;
    std::int32_t elites = 0;
    std::int32_t bosses = 0; ///< whoever in the team struck last
    std::int32_t quick_times = 0;
    std::int32_t stage_attended = 0; ///< the last in which a person was at the controls
    std::int32_t stages_cleared = 0; ///< while this player was in the run
    std::int32_t stages_paid = 0;    ///< those of them attended, and before the first cheat
    std::vector<WeaponDamage> damage;
    std::int32_t reactions = 0;
    std::int32_t duets = 0; ///< reactions with a teammate's status
    float support = 0;      ///< HP of healing and shields for teammates
    std::int32_t bells = 0; ///< outlasted
    std::int32_t gaps = 0;
    std::int32_t gifts = 0;
    std::int32_t converts = 0;
    std::vector<Contribution> contributions;
    std::int32_t chaff = 0;
    THRONG_FIELDS(kills, gold_earned, damage_taken, revives, elites, bosses, quick_times, stage_attended,
                  stages_cleared, stages_paid, damage, reactions, duets, support, bells, gaps, gifts,
                  converts, contributions, chaff)

    Contribution& contribution_of(DefIndex item) {
        const auto found = std::ranges::find(contributions, item, &Contribution::item);
        return found != contributions.end() ? *found : contributions.emplace_back(Contribution{item});
    }

    double total_damage() const {
        double total = 0;
        for (const WeaponDamage& entry : damage) total += entry.damage;
        return total;
    }
};

/// A point on the results graph. Damage and kills are running totals.
struct TimelineSample {
    Tick time = 0;
    std::int32_t enemies = 0;
    std::int32_t kills = 0;
    std::array<float, max_players> damage{};
    THRONG_FIELDS(time, enemies, kills, damage)
};

/// Of the weapons in a build's first places.
using WeaponTotals = std::array<std::int32_t, 6>;

} // namespace throng
