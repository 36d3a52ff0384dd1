#pragma once

#include "shared/sim/state/world.hpp"

// What the horde does to a player besides hitting: slowing, pushing, stinging, snatching and swamping.
namespace throng {

/// The effects of an enemy's ability, which pushes away from `from` or pulls toward it.
void hinder(World& world, Player& player, const Source& source, Vec2 from);

void snatch(World& world, Player& player, Handle snatcher, float seconds);

/// Weighs the chaff round each player, and lets stings and snatches take their course.
void tend_hindrances(World& world);

} // namespace throng
