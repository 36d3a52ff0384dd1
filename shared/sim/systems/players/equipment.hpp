#pragma once

#include "shared/sim/state/perks.hpp"
#include "shared/sim/state/world.hpp"

// Turns what a player holds into stats and armed abilities.
namespace throng {

/// Call after any change to the build.
void refit(World& world, Player& player);

/// Takes the offer, refits and announces it.
void gain(World& world, Player& player, const Offer& offer, DefIndex replaced = no_def);
/// Call after a change to anything that the stats grow with.
void update_stats(const World& world, Player& player);
/// All that one perk adds to them now, before any gains.
Stats stats_given(const World& world, const Player& player, const HeldPerk& held);

/// An evolution whose parts are all there, a teammate's included; `def` is no_def if there is none.
Offer ready_evolution(const World& world, const Player& player);

void apply_boost(World& world, Player& player, DefIndex ability);
void expire_boosts(const World& world, Player& player);

} // namespace throng
