#pragma once

#include "shared/sim/state/world.hpp"

// Anyone can call a larger horde down on the team. If nobody falls while it lasts, everyone gets a rarer
// card.

namespace throng {

void ring_bell(World& world, const Player& ringer);
/// Its time passes only in a fight.
void tend_bell(World& world);

} // namespace throng
