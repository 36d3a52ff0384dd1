#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// The whole team shares one level.
void earn_xp(World& world, float xp);

/// Gives a new player the picks that the team has had.
void catch_up_levels(World& world, Player& player);

/// Those that are due with so many stages behind, and that the player has not had.
void deal_augments(World& world, Player& player, int stages_behind);

} // namespace throng
