#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// The whole team shares one level.
void earn_xp(World& world, float xp);

/// Gives a new player the picks that the team has had.
void catch_up_levels(World& world, Player& player);

/// Replaces cards that the build can no longer take, and deals when a pick is waiting.
void refresh_hand(World& world, Player& player);

/// PickCard, BanishCard, RerollCards and SkipCards.
void use_hand(World& world, Player& player, const Command& command);

} // namespace throng
