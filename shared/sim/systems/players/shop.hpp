#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Restocks all but the locked offers.
void open_shop(World& world, Player& player, std::size_t offers);

/// Buy, ToggleLock, RerollShop and Sell.
void use_shop(World& world, Player& player, const Command& command);

} // namespace throng
