#pragma once

#include "shared/sim/state/world.hpp"

// What you see is what hits you. A player is drawn ahead of the server and the horde behind it, so contact
// is tested between the player now and the threats as they stood at the tick on that player's screen.
namespace throng {

/// This tick's entry in the ring, emptied. Zones add their ground to it.
void begin_threats(World& world);
Threats& current_threats(World& world);

/// Notes the enemies and hostile shots that each player could reach while still seeing this tick.
void record_touchers(World& world);

void resolve_contact(World& world, const TickInput& input);

} // namespace throng
