#pragma once

#include "shared/sim/state/damage.hpp"

// An enemy's life: birth, wounds and death.
namespace throng {

/// Nothing when the arena is full.
std::optional<Row> spawn_enemy(World& world, DefIndex kind, Vec2 position, DefIndex elite = no_def);

/// One that is led, in a formation or a retinue, and does not steer. No handle when the arena is full.
Handle spawn_marcher(World& world, DefIndex kind, Vec2 place);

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
void pay_for_death(World& world, Row row, Seat killer);
/// It dies with no reward and no last act.
void dismiss(World& world, Row row);
/// Does nothing for one that has gone.
void dismiss(World& world, Handle enemy);

/// Dismisses every enemy and removes every attack.
void clear_field(World& world);

/// An ability that the enemy casts from where it stands.
Cast cast_by(World& world, Row row, DefIndex ability);

} // namespace throng
