#pragma once

#include "shared/sim/state/world.hpp"

// Chaff: how much of it there is, and where it comes from.
namespace throng {

/// What a mode asks for at high tide, `progress` of the way through a run.
float chaff_for(const World& world, const TideRules& tide, float progress);

/// One tick of topping the chaff up. The tide is high in a surge, and ebbs in easy beats.
void bring_tide(World& world, int beat);

} // namespace throng
