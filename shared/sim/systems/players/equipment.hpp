#pragma once

#include "shared/sim/state/world.hpp"

// Turns what a player holds into stats and armed abilities.
namespace throng {

template <class Visit>
void for_each_difficulty(const Content& content, const RunSetup& setup, Visit visit) {
    visit(danger_on(content.maps[map_of(content, setup)], content.dangers[setup.danger]));
    for (std::size_t i = 0; i < content.modifiers.size(); ++i)
        if (setup.modifiers >> i & 1) visit(content.modifiers[i]);
}

/// Call after any change to the build.
void refit(World& world, Player& player);

/// Takes the offer, refits and announces it.
void gain(World& world, Player& player, const Offer& offer);

/// Of a weapon or an item. A character's own weapon can be levelled before it is unlocked for the others.
bool is_locked(const Player& player, const Offer& ware);

/// An evolution whose parts are all there, a teammate's included; `def` is no_def if there is none.
Offer ready_evolution(const World& world, const Player& player);

void apply_boost(World& world, Player& player, DefIndex ability);
void expire_boosts(const World& world, Player& player);

Mobility mobility_of(const World& world, const Player& player);

/// False for an item or upgrade that is made for what this run lacks: a teammate, or the dash.
bool is_of_use(const World& world, const Player& player, const Offer& offer);

} // namespace throng
