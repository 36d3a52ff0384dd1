#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// The rows, dead ones too, for which `is_wanted(row, spot)` holds. It takes no branch, so that the reads of
/// the terrain, which mostly miss the cache, overlap.
template <class Test>
std::span<const Row> rows_by_spot(World& world, Test is_wanted) {
    const Crowd& crowd = world.horde.crowd;
    const Terrain& terrain = *world.arena.terrain;
    std::vector<Row>& found = world.memory.on_terrain;
    if (found.size() < crowd.rows()) found.resize(crowd.rows());
    std::size_t count = 0;
    for (Row row = 0, rows = crowd.rows(); row < rows; ++row) {
        found[count] = row;
        count += is_wanted(row, terrain.spot_at(crowd.position(row))) ? 1 : 0;
    }
    return {found.data(), count};
}

/// Holds every walking enemy back from something that is not part of the terrain. Call it in every tick.
void keep_out_of(World& world, const Obstacle& obstacle);

/// Trims a body's velocity so that it enters no obstacle before the next steering. One that is not
/// sure-footed goes over the edge of a deep one.
void keep_off_obstacles(World& world, Row row, bool is_sure_footed);

/// Does that for the whole horde, and removes those that have fallen or have marched into something.
void keep_horde_off_obstacles(World& world);

} // namespace throng
