#pragma once

#include "shared/sim/state/world.hpp"

// Health: losing it, regaining it, falling and being revived.
namespace throng {

/// One hit, through dodge, armour and shield. `toucher` is the enemy's slot, for the event.
void hurt(World& world, Player& player, float damage, const Blow& blow = {}, DefIndex toucher = no_def);
/// The same for damage that is no hit: it cannot be dodged, and gives no moment of safety.
void wear(World& world, Player& player, float damage, const Blow& blow = {}, DefIndex toucher = no_def);

/// These return what the player gained. Healing is a trigger even at full HP.
float heal(World& world, Player& player, float amount, const Source* cause = nullptr);
float add_shield(World& world, Player& player, float amount);
void revive(World& world, Player& player);
void rescue(World& world, Player& rescuer, Player& fallen);

/// Regeneration, and revives by teammates who stand near.
void tend_players(World& world);

} // namespace throng
