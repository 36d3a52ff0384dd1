#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Holds every walking enemy back from something that is not part of the terrain. Call it in every tick.
void keep_out_of(World& world, const Obstacle& obstacle);

/// Trims a body's velocity so that it enters no obstacle before the next steering. One that is not
/// sure-footed goes over the edge of a deep one.
void keep_off_obstacles(World& world, Row row, bool is_sure_footed);

/// Does that for the whole horde, and removes those that have fallen or have marched into something.
void keep_horde_off_obstacles(World& world);

} // namespace throng
