#pragma once

#include "shared/base/fields.hpp"
#include "shared/content/named.hpp"
#include "shared/sim/state/units.hpp"

#include <array>

namespace throng {

struct WeaponDamage {
    DefIndex weapon = no_def; ///< no_def gathers items, traits and set bonuses
    double damage = 0;
    THRONG_FIELDS(weapon, damage)
};

/// What a player has done so far in a run.
struct Tally {
    std::int32_t kills = 0;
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
    THRONG_FIELDS(kills, gold_earned, damage_taken, revives, elites, bosses, quick_times, stage_attended,
                  stages_cleared, stages_paid, damage)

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

} // namespace throng
