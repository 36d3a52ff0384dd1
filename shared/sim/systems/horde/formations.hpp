#pragma once

#include "shared/sim/state/world.hpp"

// Groups that march as a pattern and keep a gap open on purpose.
namespace throng {

/// Brings the formation on from off screen, aimed at `target`. False where the ground has no room for it, or
/// another is still on its way there.
bool start_formation(World& world, DefIndex def, Vec2 target);

void march_formations(World& world);

} // namespace throng
