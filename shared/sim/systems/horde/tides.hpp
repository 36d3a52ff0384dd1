#pragma once

#include "shared/sim/state/world.hpp"

// Chaff: how much of it there is, and where it comes from.
namespace throng {

/// What a mode asks for at high tide, `progress` of the way through a run.
float chaff_for(const World& world, const TideRules& tide, float progress);

/// Chaff this far outside every view have been left behind.
float chaff_straggler_margin(const World& world);

/// Whether chaff that an attack has reached dies of it. Far from the players only so many do in a second, or
/// a strong build would keep the whole tide off the screen.
bool claim_chaff(World& world, Row row, Seat attacker);

/// The director's part of a tick. The tide is high in a surge, and ebbs in easy beats.
void raise_tide(World& world);
/// Tops the chaff up. It looks for free ground, so it follows the horde's move.
void send_tide(World& world);

} // namespace throng
