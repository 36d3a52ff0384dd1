#pragma once

#include "shared/sim/state/world.hpp"

// Where reactions begin. They are only queued here, and travel in systems/abilities/reactions.cpp.

namespace throng {

/// Starts each reaction that needs something `fresh`, and finds the rest in the body.
void start_reactions(World& world, const Source& cause, Row row, Reagents fresh);
/// False if the reaction has reached the body lately, or if too many are waiting.
bool add_spark(World& world, const Source& source, Row row, Vec2 heading, bool is_first);

} // namespace throng
