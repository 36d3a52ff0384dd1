#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "shared/base/fields.hpp"
#include "shared/content/named.hpp"

namespace throng {

/// What a stat or an ability's number can grow with.
enum class Counted : std::uint8_t {
    MissingHealth, ///< in percent
    Gold,
    EnemiesNear,
    AlliesNear,
    SecondsStill,
    SecondsUnhurt,
    Distance, ///< run without stopping
    Summons,
    Shield,
    Stacks,
    // These follow from the build alone.
    ClassWeapons,
    Tagged,
    EmptySlots,
    Stat, ///< above its base
    Count
};

/// A stat is counted under its own key.
inline constexpr std::array<std::string_view, count_of<Counted> - 1> counted_names{
    "missing_hp", "gold",   "enemies_near", "allies_near", "seconds_still", "seconds_unhurt", "distance",
    "summons",    "shield", "stacks",       "weapons",     "tagged",        "empty_slots"};

/// Turns a count into whole steps.
struct Counter {
    Counted what = Counted::MissingHealth;
    DefIndex subject = no_def; ///< the stack, class, tag or stat
    float every = 1;
    int most = 0; ///< steps; 0 counts nothing

    bool follows_from_build() const { return what >= Counted::ClassWeapons; }
};

} // namespace throng
