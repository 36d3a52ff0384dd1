#pragma once

#include "client/render/shapes.hpp"
#include "shared/math/random.hpp"
#include "shared/sim/state/terrain/obstacle.hpp"

// Scenery draws its chances from its place, so that it looks the same in every frame.
namespace throng::client {

inline Random random_of_tile(int x, int y) {
    return Random{static_cast<std::uint64_t>(x) * 7919 + static_cast<std::uint64_t>(y) * 104729};
}

inline Random random_of(const Obstacle& piece) {
    return Random{static_cast<std::uint64_t>(std::abs(piece.centre.x * 31 + piece.centre.y))};
}

inline bool is_in_view(const View& view, const Obstacle& piece, float margin = 40) {
    return inside(piece.centre - view.centre, view.half + piece.extent() + margin);
}

} // namespace throng::client
