#pragma once

#include "shared/content/modes.hpp"
#include "shared/sim/state/mode.hpp"

namespace throng {

const ModeDescriptor& descriptor_of(Mode mode);

} // namespace throng
