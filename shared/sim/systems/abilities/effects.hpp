#pragma once

#include "shared/sim/state/world.hpp"

// What an ability does to whatever its delivery reaches, whichever delivery that is.
namespace throng {

/// Sends it tumbling away from a point, or with a negative speed, toward it. Returns `Knockback` if that was
/// strong.
Reagents shove(World& world, Row row, Vec2 from, float speed);

/// The statuses of `effects`. Returns what it was given.
Reagents afflict(World& world, const Source& source, const Effects& effects, Row row);
/// The ability's knockback or pull. Returns `Knockback` if that was strong.
Reagents push(World& world, const Source& source, Row row, Vec2 from);

/// Every effect on one enemy. Knockback pushes it away from `from`, and a pull toward it.
void hit_enemy(World& world, const Source& source, Row row, Vec2 from);

/// Hits an enemy across a visible leap from `from`, and returns where it stood.
Vec2 leap_to_enemy(World& world, const Source& source, Row row, Vec2 from, RecentHits& hits);

/// Hops from a struck enemy to others, hitting each.
void chain_from(World& world, const Source& source, Vec2 position, int hops, RecentHits hits);

/// Hits the enemies in a shape, helps the players in it, and shoots down bullets.
void sweep(World& world, const Source& source, const HitArea& shape);
void shoot_down_bullets(World& world, const HitArea& shape);

/// Healing, shields, boosts, gold and taunts.
void help_player(World& world, const Source& source, Player& player);

void crush_chaff(World& world, Vec2 centre, float radius, Seat killer);

/// The bodies that touch a disc, which count against the owner's budget of hits. None once that is spent.
std::span<const Row> enemies_reached(World& world, const Source& source, Vec2 centre, float radius);

} // namespace throng
