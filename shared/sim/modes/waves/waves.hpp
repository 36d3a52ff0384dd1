#pragma once

#include "shared/sim/state/mode.hpp"

namespace throng::waves {

extern const ModeDescriptor descriptor;

} // namespace throng::waves
