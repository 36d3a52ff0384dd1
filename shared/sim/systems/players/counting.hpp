#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Keeps what counters read, lets stacks decay, and brings the stats that grow with them up to date.
void keep_counts(World& world);

} // namespace throng
