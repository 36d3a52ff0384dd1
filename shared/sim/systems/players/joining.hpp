#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

void join(World& world, const Join& joining);

void leave(World& world, Player& player);

} // namespace throng
