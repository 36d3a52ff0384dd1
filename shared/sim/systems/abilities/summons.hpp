#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// It fetches if it collects, hunts if it can hurt, and otherwise keeps near its player.
void steer_summon(World& world, const Zone& zone, Vec2 position, Vec2& velocity);
/// Fires its player's first weapon that can be carried, at that weapon's own pace.
void fire_carried_weapon(World& world, Zone& zone, Vec2 position);

} // namespace throng
