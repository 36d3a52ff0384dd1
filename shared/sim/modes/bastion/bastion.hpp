#pragma once

#include "shared/sim/state/mode.hpp"

namespace throng::bastion {

extern const ModeDescriptor descriptor;

} // namespace throng::bastion
