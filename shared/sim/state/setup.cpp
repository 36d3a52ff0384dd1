#include "shared/sim/state/setup.hpp"

#include "shared/content/maps.hpp"

namespace throng {

bool fits_content(const Content& content, const RunSetup& setup) {
    return setup.map < maps_for(content, setup.mode).size() && setup.danger < content.dangers.size() &&
           std::uint64_t{setup.modifiers} >> content.modifiers.size() == 0 && setup.sandbox_enemies >= 0 &&
           setup.sandbox_enemies <= max_enemies;
}

DefIndex map_of(const Content& content, const RunSetup& setup) {
    return maps_for(content, setup.mode).at(setup.map);
}

Arena arena_of(const Content& content, const RunSetup& setup) {
    const bool borrows_map = mode_maps[index_of(setup.mode)].listed_under != setup.mode;
    return make_arena(content, map_of(content, setup), Random{~setup.seed}, borrows_map);
}

} // namespace throng
