#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Rises whenever the pinned hash changes. An input log replays exactly only under the version that wrote it.
inline constexpr int rules_version = 9;

/// A run with nobody in it yet: players join through the first step's input.
World make_world(SharedContent content, const RunSetup& setup);

/// The only way to change a world. `world.events` then holds what happened.
void step(World& world, const TickInput& input);

/// Starts loading a small world into the cache, for a server whose other rooms have pushed it out.
void warm(const World& world);

} // namespace throng
