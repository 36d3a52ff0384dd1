#pragma once

#include "shared/sim/state/arena.hpp"
#include "shared/sim/state/terrain/flow_field.hpp"

namespace throng {

/// The autopilot's way to one goal, round whatever the map has between.
class Pathfinder {
public:
    /// The direction to set off in.
    Vec2 toward(const Arena& arena, Vec2 from, Vec2 goal);

private:
    FlowField field_;
    std::shared_ptr<const Terrain> terrain_; ///< that the field was spread over
    Vec2 goal_{};
};

} // namespace throng
