#pragma once

#include "shared/content/content.hpp"
#include "shared/math/random.hpp"
#include "shared/sim/state/units.hpp"
#include <algorithm>

// The ground of a run. It follows from the set-up alone, so clients make their own and predict against it.
namespace throng {

/// Everything within `radius` of a line from `centre - arm` to `centre + arm`.
struct Obstacle {
    Vec2 centre{};
    Vec2 arm{};
    float radius = 0;
    THRONG_FIELDS(centre, arm, radius)

    Vec2 extent() const { return Vec2(std::abs(arm.x), std::abs(arm.y)) + radius; }

    /// From the nearest point of its line.
    Vec2 offset_of(Vec2 point) const {
        const Vec2 local = point - centre;
        return local - arm * std::clamp(dot(local, arm) / (length_squared(arm) + 1e-3f), -1.f, 1.f);
    }

    /// Along its edge, the way that closes the angle to the goal as seen from its centre. Following this
    /// always gets round, where sliding toward the goal would stall behind a wall.
    Vec2 way_round(Vec2 from, Vec2 goal) const {
        const Vec2 along = perpendicular(direction_of(offset_of(from)));
        return dot(perpendicular(from - centre), goal - centre) >= 0 ? along : -along;
    }
};

/// A closed curve, as evenly spaced points.
struct Rail {
    std::vector<Vec2> points;
    float step = 0;
    THRONG_FIELDS(points, step)

    float length() const { return step * static_cast<float>(points.size()); }

    /// These take any distance from its start, and wrap it.
    Vec2 at(float distance) const;
    Vec2 heading_at(float distance) const { return direction_of(at(distance + step) - at(distance - step)); }
};

inline constexpr float cell_size = 96;
inline constexpr int grid_columns = 19;
inline constexpr int grid_rows = 11;

inline Vec2 cell_centre(Vec2 point) {
    return Vec2(rounded(point.x / cell_size), rounded(point.y / cell_size)) * cell_size;
}

/// The arena is centred on the origin.
struct Arena {
    DefIndex map = 0;
    Vec2 half_size{};
    std::vector<Obstacle> obstacles;
    Rail rail; ///< empty with no train
    THRONG_FIELDS(map, half_size, obstacles, rail)

    /// Then every player sees all of it, wherever they stand.
    bool is_one_screen() const { return inside(half_size, view_half_size); }

    /// How far from a player things are seen.
    Vec2 sight() const { return is_one_screen() ? 2.f * half_size + cell_size : view_half_size; }

    /// The nearest place for a body that is inside the walls and outside the obstacles.
    Vec2 confined(Vec2 point, float radius) const;

    /// Whether the cell with this centre is on the grid and off the track.
    bool has_plot(Vec2 cell) const;
};

Arena make_arena(const Content& content, DefIndex def, Random random);

} // namespace throng
