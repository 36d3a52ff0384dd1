#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Does nothing once the air is full.
void add_shot(World& world, Vec2 position, Vec2 velocity, const Shot& shot);

/// Moves every projectile, and lists the hostile ones for this tick.
void move_shots(World& world);
void resolve_shots(World& world);

} // namespace throng
