#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Covers every field that influences the run, and is the same on every platform.
std::uint64_t state_hash(const World& world);

/// JSON in which every value is named.
std::string save_world(const World& world);

/// Reads what `save_world` wrote under the same content. Throws if it is not that.
World load_world(SharedContent content, std::string_view saved);

} // namespace throng
