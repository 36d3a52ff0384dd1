#pragma once

#include "shared/sim/state/mode.hpp"

namespace throng::sandbox {

extern const ModeDescriptor descriptor;

} // namespace throng::sandbox
