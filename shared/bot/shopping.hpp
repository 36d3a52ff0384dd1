#pragma once

#include "shared/sim/input.hpp"
#include "shared/sim/players/build.hpp"

// How the autopilot builds: it fills its slots, levels what it has, and works toward evolutions.
namespace throng {

Command choose_card(const Content& content, const Kit& kit);
Command choose_purchase(const Content& content, const Kit& kit, int gold);

} // namespace throng
