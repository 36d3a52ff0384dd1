#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Steers a boss that turns slowly, and moves, regrows and buries the boss's retinue.
void tend_boss(World& world);

} // namespace throng
