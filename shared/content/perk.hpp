#pragma once

#include <vector>

#include "shared/content/counter.hpp"
#include "shared/content/named.hpp"
#include "shared/content/stats.hpp"

namespace throng {

inline constexpr int max_weapon_level = 5;

/// Grants `ratio` of one stat for each point that another stands above its base.
struct Conversion {
    Stat from = Stat::Armour;
    Stat to = Stat::Damage;
    float ratio = 0;
};

/// Grants its stats once for each of the counter's steps.
struct Scaling {
    Counter counter;
    Stats stats;
};

/// Multiplies whatever the rest of the build adds to a stat.
struct Gain {
    Stat stat = Stat::Armour;
    float factor = 1;
};

/// What can be true of an enemy as a player hits it.
enum class Victim : std::uint8_t {
    Burning,
    Chilled,
    Shocked,
    Poisoned,
    Oiled,
    Elite,
    Held, ///< frozen or stunned
    Exposed,
    Unhurt,
    Shared, ///< a teammate has hit it; alone, anything has
    Unshared,
    Near,
    Far,
    Count
};

inline constexpr std::array<std::string_view, count_of<Victim>> victim_names{
    "burning", "chilled", "shocked", "poisoned", "oiled", "elite", "held",
    "exposed", "unhurt",  "shared",  "unshared", "near",  "far"};

/// The share of damage added against each kind of victim.
using Edges = std::array<float, count_of<Victim>>;

/// A count that a perk's own abilities raise and lower.
struct StackDef : Named {
    int most = 10;
    float decay_seconds = 0; ///< in which one is lost; 0 keeps them
};

/// All that holding something gives a player. Weapons, items, upgrades, characters and set bonuses have one.
struct Perk {
    Stats stats;
    std::vector<Conversion> conversions;
    std::vector<DefIndex> abilities;
    std::vector<Scaling> scalings;
    std::vector<Gain> gains;
    Edges against{};
    DefIndex stack = no_def;
    std::vector<DefIndex> banned_classes; ///< no weapon of these is offered
    std::vector<DefIndex> sole_classes;   ///< if there are any, no other weapon is
    std::vector<DefIndex> leanings;       ///< tags that offers favour

    bool is_curse() const { return stats[Stat::HordeSize] > 0 || stats[Stat::HordeSpeed] > 0; }
};

} // namespace throng
