#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Each enemy whose move has come due tries it.
void make_enemy_moves(World& world);

} // namespace throng
