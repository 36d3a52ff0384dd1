#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// The caster's stats; enemies and hazards have the base ones.
const Stats& stats_behind(const World& world, const Source& source);

/// Before crits, exposure and armour.
float base_damage(const World& world, const Source& source);

} // namespace throng
