#pragma once

#include "shared/content/content.hpp"
#include "shared/math/random.hpp"
#include "shared/sim/state/terrain/terrain.hpp"
#include "shared/sim/state/units.hpp"

// The ground of a run. It follows from the set-up alone, so clients make their own and predict against it.
namespace throng {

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

inline Vec2 cell_centre(Vec2 point) {
    return rounded(point / cell_size) * cell_size;
}

/// Each has a bit in what clients are told.
inline constexpr std::size_t most_gates = 32;

/// The arena is centred on the origin.
struct Arena {
    DefIndex map = 0;
    Vec2 half_size{};
    std::vector<Obstacle> obstacles;
    Rail rail;                              ///< empty with no train
    std::vector<Obstacle> patches;          ///< of floor; a later one lies on an earlier
    Vec2 flip{1, 1};                        ///< of the map's plan
    std::shared_ptr<const Terrain> terrain; ///< null on bare ground
    THRONG_FIELDS_BUT((patches, flip, terrain, ), map, half_size, obstacles, rail)

    /// Call after changing the obstacles or the patches.
    void index(const Content& content);

    /// Only a mode with a base to build round has one.
    bool has_rail() const { return !rail.points.empty(); }

    /// Then every player sees all of it, wherever they stand.
    bool is_one_screen() const { return inside(half_size, view_half_size); }

    /// How far from a player things are seen.
    Vec2 sight() const { return is_one_screen() ? 2.f * half_size + cell_size : view_half_size; }

    /// The nearest place for a body that is inside the walls and outside the obstacles.
    Vec2 confined(Vec2 point, float radius) const;

    /// Whether a body fits there, and could walk there from the start. Beyond the walls only obstacles count.
    bool is_open(Vec2 point, float radius) const;

    /// How far a body can go in a straight line before it meets an obstacle, up to `most`.
    float free_run(Vec2 from, Vec2 direction, float radius, float most) const {
        return terrain ? terrain->free_run(from, direction, radius, most) : most;
    }
    bool is_clear_between(Vec2 from, Vec2 to, float radius) const {
        return free_run(from, direction_of(to - from), radius, distance(from, to)) == distance(from, to);
    }

    /// Where a short step ends, sliding along whatever it meets.
    Vec2 reached(Vec2 from, Vec2 to, float radius) const;

    Footing footing_at(Vec2 point) const {
        return terrain ? terrain->floor_of(terrain->spot_at(point)).footing : Footing{};
    }

    /// Whether the cell with this centre is on the grid, and off the track and the obstacles.
    bool has_plot(Vec2 cell) const;
};

/// A bare one leaves out the map's plan.
Arena make_arena(const Content& content, DefIndex def, Random random, bool is_bare = false);

} // namespace throng
