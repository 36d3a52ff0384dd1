#pragma once

#include "shared/sim/state/world.hpp"

// Aims an ability and hands it to its delivery.
namespace throng {

/// False when it found no target, or when the screen has its fill of telegraphs.
bool perform(World& world, Cast cast);

/// Performs every queued cast that is due, and those that they queue in turn.
void perform_due_casts(World& world);

float cooldown_seconds(const World& world, const Source& source);

/// Casts each player's timed abilities that are ready.
void fire_cooldowns(World& world);

} // namespace throng
