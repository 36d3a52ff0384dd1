#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Throws unless every index in the world names something, its tables agree with each other, and its numbers
/// are within what a run can reach. The step trusts all that.
void require_sound(const World& world);

} // namespace throng
