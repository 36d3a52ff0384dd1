#pragma once

#include "shared/sim/state/world.hpp"

// How the horde finds its way through terrain.
namespace throng {

/// Brings the flow field up to date, and returns what leads bodies along it. Empty with no obstacles.
CrowdGrid::Guide guide_for_horde(World& world);

} // namespace throng
