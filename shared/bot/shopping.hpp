#pragma once

#include "shared/sim/state/build.hpp"
#include "shared/sim/state/input.hpp"

// How the autopilot builds: it fills its slots, levels what it has, and works toward evolutions.
namespace throng {

Command choose_card(const Content& content, const Kit& kit);
Command choose_purchase(const Content& content, const Kit& kit, int gold);

} // namespace throng
