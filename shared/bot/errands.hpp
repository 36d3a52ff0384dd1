#pragma once

#include "shared/bot/pathfinder.hpp"
#include "shared/math/random.hpp"
#include "shared/view/scene.hpp"

namespace throng {

/// Where the autopilot wants to go on a map that is too large to see: to a chest or an attractor that the
/// team has found, or else to scout.
class Errands {
public:
    /// A pull on its footwork; none on a map with nothing to find.
    Vec2 pull(const Content& content, const Scene& scene, Random& random);

private:
    std::optional<Vec2> scouting_;
    Pathfinder pathfinder_;
};

} // namespace throng
