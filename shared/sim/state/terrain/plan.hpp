#pragma once

#include "shared/sim/state/arena.hpp"

namespace throng {

/// Turns the marks of the arena's map into its obstacles and patches. The plan may be flipped either way, and
/// pieces may be left out, shifted or resized.
void build_from_plan(const Content& content, Arena& arena, Random& random);

} // namespace throng
