#pragma once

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

/// All that holding something gives a player. Weapons, items, upgrades, characters and set bonuses have one.
struct Perk {
    Stats stats;
    std::vector<Conversion> conversions;
    std::vector<DefIndex> abilities;
};

} // namespace throng
