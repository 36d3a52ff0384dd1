#pragma once

#include "shared/sim/world.hpp"

// What an ability does to whatever its carrier reaches, whichever carrier that is.
namespace throng {

/// The caster's stats; enemies and hazards have the base ones.
const Stats& stats_behind(const World& world, const Source& source);

/// Before crits, exposure and armour.
float base_damage(const World& world, const Source& source);

/// Sends it tumbling away from a point, or with a negative speed, toward it.
void shove(World& world, Row row, Vec2 from, float speed);

/// Every effect on one enemy. Knockback pushes it away from `from`, and a pull toward it.
void hit_enemy(World& world, const Source& source, Row row, Vec2 from);

/// Hits an enemy across a visible leap from `from`, and returns where it stood.
Vec2 leap_to_enemy(World& world, const Source& source, Row row, Vec2 from, RecentHits& hits);

/// Hops from a struck enemy to others, hitting each.
void chain_from(World& world, const Source& source, Vec2 position, int hops, RecentHits hits);

/// Hits the enemies in a shape, helps the players in it, and shoots down bullets.
void sweep(World& world, const Source& source, const Shape& shape);
void shoot_down_bullets(World& world, const Shape& shape);

/// Healing, shields, boosts, gold and taunts.
void help_player(World& world, const Source& source, Player& player);
void heal_enemy(World& world, const Source& source, Row row);

/// Takes HP, credits it, and kills if that was the last.
void wound(World& world, const Source& source, Row row, float damage);

} // namespace throng
