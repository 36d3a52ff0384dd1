#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Offers an event to whoever killed a marked enemy, unless they have one or turned them off.
void offer_quick_time(World& world, Player& player);

/// Judges this tick's presses. An input is applied at the tick it was made for, so latency does not count.
void judge_quick_time(World& world, Player& player, std::uint8_t buttons);

} // namespace throng
