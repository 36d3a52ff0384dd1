#pragma once

#include "shared/math/vec.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace throng {

/// How a large crowd moves on the whole, at the nodes of a lattice that covers one view. Bodies deep in a
/// crowd go where their neighbours go, so one flow corrects thousands of tracks at once.
struct Flow {
    static constexpr float spacing = 128;       ///< px between nodes
    static constexpr float speed_step = 3;      ///< px/s
    static constexpr std::int32_t fastest = 63; ///< in those steps
    static constexpr std::int32_t most_columns = 24, most_rows = 13;

    std::int32_t left = 0, top = 0; ///< the first node's place, in nodes from the origin
    std::int32_t columns = 0, rows = 0;
    std::vector<Vec2> velocities; ///< row by row, each a whole number of steps

    bool is_empty() const { return velocities.empty(); }

    /// A point's place among the nodes, or the nearest that is among them.
    Vec2 place_of(Vec2 point) const {
        const auto axis = [](float value, std::int32_t first, std::int32_t count) {
            return std::clamp(value * (1 / spacing) - static_cast<float>(first), 0.f,
                              static_cast<float>(count) - 1.001f);
        };
        return {axis(point.x, left, columns), axis(point.y, top, rows)};
    }

    Vec2 velocity_at(Vec2 point) const {
        if (is_empty()) return {};
        const Vec2 place = place_of(point);
        const int column = static_cast<int>(place.x), row = static_cast<int>(place.y);
        const Vec2 share = place - Vec2(column, row);
        const Vec2 *above = &velocities[row * columns + column], *below = above + columns;
        const Vec2 upper = above[0] + (above[1] - above[0]) * share.x;
        return upper + (below[0] + (below[1] - below[0]) * share.x - upper) * share.y;
    }
};

} // namespace throng
