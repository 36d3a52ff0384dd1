#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// With `seconds` of 0 the phase has no deadline.
void enter_phase(World& world, Phase phase, float seconds = 0);

/// A run that was won stays a victory, however its endless part ends.
void end_run(World& world, Outcome outcome);

} // namespace throng
