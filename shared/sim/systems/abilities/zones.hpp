#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Extends the `count` zones that this ability already keeps up. If it keeps another number, they are
/// removed and the result is false.
bool renew_zones(World& world, const Zone& zone, int count);

/// An area, beam or prop that acts once, now.
void go_off(World& world, const Zone& zone, Vec2 position);

void update_zones(World& world);

} // namespace throng
