#pragma once

#include "shared/sim/state/world.hpp"

// How freely a player can move now.
namespace throng {

bool is_snatched(const World& world, const Player& player);
Mobility mobility_of(const World& world, const Player& player);

} // namespace throng
