#pragma once

#include "shared/sim/state/mode.hpp"

namespace throng::horde {

extern const ModeDescriptor descriptor;

} // namespace throng::horde
