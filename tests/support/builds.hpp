#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// More than any run gathers: six evolved weapons, which differ by seat, every upgrade at its last level, and
/// about thirty items from all through the catalogue.
void give_maxed_build(World& world, Player& player);

/// Gives everyone in a sandbox a maxed build, and its enemies the HP to stay in view under that fire.
void max_out_sandbox(World& world);

} // namespace throng
