#pragma once

#include "shared/sim/state/world.hpp"

// What lasts for a while on an enemy, and the gait that follows from it.
namespace throng {

/// Call after changing an enemy's afflictions, to bring its status and its gait up to date.
void note_status_change(World& world, Row row);
void cure(World& world, Row row, Reagents statuses);
void start_lunge(World& world, Row row, Vec2 velocity, float warning_seconds, float seconds);

/// Statuses and lunges take their course whenever the crowd steers.
void tend_enemies(World& world);

} // namespace throng
