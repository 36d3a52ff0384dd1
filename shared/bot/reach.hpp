#pragma once

#include "shared/content/ability.hpp"

// How many enemies an ability meets in a usual fight. The figures were fitted to bots' runs with one weapon
// each.

namespace throng {

struct Casting {
    const AbilityDef& ability;
    const Stats& stats;
    int level = 1;
    int steps = 0;
    bool is_own = true; ///< and not set off by another attack, so the stats that multiply attacks count
    float density = 1;  ///< of the horde, where 1 is the middle of a run

    float value(const Leveled& number) const { return number.at(level, steps); }
    float seconds() const { return value(ability.duration) * stats[Stat::Duration]; }
};

/// For one cast, or for one second of an ability that is kept up.
float hits_of(const Casting& casting);
/// The same for how long its summons stand, added up.
float summon_seconds_of(const Casting& casting);

} // namespace throng
