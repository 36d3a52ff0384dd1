#pragma once

#include "shared/sim/state/world.hpp"

// Who and what gets the credit.

namespace throng {

/// To the weapon, the item or the reaction. Two players share that of a reaction between their statuses.
void credit_damage(World& world, const Source& source, int damage);
void credit_help(World& world, const Source& source, const Player& helped, float health, float gold);
/// Shares what a stat has done among the items that raise it, by their parts of all that does.
void credit_stat(const World& world, Player& player, Stat stat, float Contribution::* figure, float amount);
/// Every few seconds, credits items with the damage that their stats added, and tells the players.
void keep_contributions(World& world);

} // namespace throng
