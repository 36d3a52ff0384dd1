#pragma once

#include "shared/sim/state/damage.hpp"

// An enemy's life: birth, statuses, moves and death.
namespace throng {

/// Nothing when the arena is full.
std::optional<Row> spawn_enemy(World& world, DefIndex kind, Vec2 position, DefIndex elite = no_def);

/// Like `spawn_enemy`, but it gives way once summons have swollen the horde well past what the mode wants.
void summon_enemy(World& world, DefIndex kind, Vec2 position);

/// Takes HP, credits it, and kills if that was the last.
void wound(World& world, const Source& source, Row row, float damage, Victims victims = 0);
/// Takes all the HP that it has left.
void execute(World& world, const Source& source, Row row, Victims victims);

/// Takes a share of its full HP, with no attack behind that.
void bleed(World& world, Row row, float share, Seat cause);
/// Kills chaff, as cheaply as can be.
void crush(World& world, Row row, Seat killer);

/// Kills it, with its rewards and whatever it does on dying.
void slay(World& world, Row row, Seat killer);

/// It leaves the horde, with its rewards but no last act.
void recruit(World& world, Row row, Seat killer);
/// It dies with no reward and no last act.
void dismiss(World& world, Row row);

/// Dismisses every enemy and removes every attack.
void clear_field(World& world);

/// Call after changing an enemy's afflictions, to bring its status and its gait up to date.
void note_status_change(World& world, Row row);
void cure(World& world, Row row, Reagents statuses);
void start_lunge(World& world, Row row, Vec2 velocity, float warning_seconds, float seconds);

void move_horde(World& world);
/// Statuses and lunges take their course whenever the crowd steers.
void tend_enemies(World& world);

/// An ability that the enemy casts from where it stands.
Cast cast_by(World& world, Row row, DefIndex ability);

} // namespace throng
