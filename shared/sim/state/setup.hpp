#pragma once

#include "shared/sim/state/arena.hpp"
#include "shared/sim/state/input.hpp"

namespace throng {

/// Whether the set-up names only things that the content has.
bool fits_content(const Content& content, const RunSetup& setup);

/// The set-up's map, as a place in `Content::maps`.
DefIndex map_of(const Content& content, const RunSetup& setup);

Arena arena_of(const Content& content, const RunSetup& setup);

} // namespace throng
