#pragma once

#include "shared/sim/world.hpp"

namespace throng {

void drop_pickup(World& world, PickupKind kind, int value, Vec2 position);

/// Draws pickups toward players in range, and collects them.
void update_pickups(World& world);

/// Sends every coin flying to the nearest player.
void call_in_gold(World& world);

/// Pays for the coins that are still lying or flying, and clears the floor.
void settle_pickups(World& world);

/// Gold goes to every player's own wallet.
void pay_team(World& world, float gold);

} // namespace throng
