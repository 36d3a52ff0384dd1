#pragma once

#include "shared/content/maps.hpp"
#include "shared/sim/state/arena.hpp"
#include "shared/sim/state/input.hpp"

namespace throng {

/// Whether the set-up names only things that the content has.
bool fits_content(const Content& content, const RunSetup& setup);

/// The set-up's map, as a place in `Content::maps`.
DefIndex map_of(const Content& content, const RunSetup& setup);

Arena arena_of(const Content& content, const RunSetup& setup);

template <class Visit>
void for_each_difficulty(const Content& content, const RunSetup& setup, Visit visit) {
    visit(danger_on(content.maps[map_of(content, setup)], content.dangers[setup.danger]));
    for (std::size_t i = 0; i < content.modifiers.size(); ++i)
        if (setup.modifiers >> i & 1) visit(content.modifiers[i]);
}

} // namespace throng
