#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Gems that would crowd each other merge. What finds no room on the floor is paid at once.
void drop_pickup(World& world, PickupKind kind, int value, Vec2 position);

/// Draws pickups toward players in range, and collects them.
void update_pickups(World& world);

/// Sends every one of a kind flying to the nearest player.
void call_in(World& world, PickupKind kind);

/// Pays for the coins and gems that are still lying or flying, and clears the floor.
void settle_pickups(World& world);

/// Gold goes to every player's own wallet.
void pay_team(World& world, float gold);

/// The XP and gold of all the enemies that come in this long.
void pay_for_seconds(World& world, float seconds);

} // namespace throng
