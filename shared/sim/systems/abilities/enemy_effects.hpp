#pragma once

#include "shared/sim/state/world.hpp"

// What the abilities of enemies do to the horde itself.
namespace throng {

/// Heals it, and if the ability affects the horde or `is_meant` for it, does the rest too.
void sway_enemy(World& world, const Source& source, Row row, Vec2 from, bool is_meant = false);

/// The same for all in a shape. `caster` is fed on whatever chaff it devours.
void sway_horde(World& world, const Source& source, const HitArea& shape, Handle caster);

} // namespace throng
