#pragma once

#include "shared/sim/world.hpp"

// An enemy's life: birth, statuses, moves and death.
namespace throng {

/// Nothing when the arena is full.
std::optional<Row> spawn_enemy(World& world, DefIndex kind, Vec2 position, DefIndex elite = no_def);

/// Like `spawn_enemy`, but it gives way once summons have swollen the horde well past what the mode wants.
void summon_enemy(World& world, DefIndex kind, Vec2 position);

/// Kills it, with its rewards and whatever it does on dying.
void slay(World& world, Row row, Seat killer);

/// It dies with no reward and no last act.
void dismiss(World& world, Row row);

/// Dismisses every enemy and removes every attack.
void clear_field(World& world);

/// Call after changing an enemy's afflictions, to bring its status and its gait up to date.
void note_status_change(World& world, Row row);
void start_lunge(World& world, Row row, Vec2 velocity, float warning_seconds, float seconds);

void move_horde(World& world);
void tend_enemies(World& world);
void make_enemy_moves(World& world);

} // namespace throng
