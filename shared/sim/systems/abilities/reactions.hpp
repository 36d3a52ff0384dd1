#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Takes each front a step further whenever the crowd steers. What is past the budget waits for its turn.
void advance_reactions(World& world);

} // namespace throng
