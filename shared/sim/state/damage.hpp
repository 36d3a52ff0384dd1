#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// The caster's stats; enemies and hazards have the base ones.
const Stats& stats_behind(const World& world, const Source& source);
/// Of a reaction: what is left of its front's, and more between two players.
float reaction_strength(const World& world, const Source& source);
/// Before crits, exposure and armour.
float base_damage(const World& world, const Source& source);
/// A second, of a burn or a poison that the ability lists.
float status_damage(const World& world, const Source& source, const Effects& effects, float listed);

/// A bit for each `Victim` that the enemy is to this player.
using Victims = std::uint32_t;

Victims victims_in(const World& world, Row row, Seat seat);
/// What the player's edges multiply damage by.
float edge_against(const Player& player, Victims victims);

} // namespace throng
