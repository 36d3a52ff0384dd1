#pragma once

#include "shared/sim/state/terrain/obstacle.hpp"

#include <span>

namespace throng {

/// Square cells over a rectangle that is centred on the origin.
struct Lattice {
    float pitch = 1;
    int columns = 0, rows = 0;
    Vec2 corner{};

    Lattice(Vec2 half_size, float cell)
        : pitch(cell), columns(static_cast<int>(2 * half_size.x / cell) + 1),
          rows(static_cast<int>(2 * half_size.y / cell) + 1), corner(Vec2(columns, rows) * (-cell / 2)) {}

    std::size_t size() const { return static_cast<std::size_t>(columns) * rows; }

    // A point outside counts as being in the nearest cell.
    int column_of(float x) const {
        return static_cast<int>(
            std::clamp((x - corner.x) * (1 / pitch), 0.f, static_cast<float>(columns - 1)));
    }
    int row_of(float y) const {
        return static_cast<int>(std::clamp((y - corner.y) * (1 / pitch), 0.f, static_cast<float>(rows - 1)));
    }
    int cell_of(Vec2 point) const { return row_of(point.y) * columns + column_of(point.x); }
    Vec2 centre_of(int cell) const {
        const int row = cell / columns;
        return corner + (Vec2(cell - row * columns, row) + 0.5f) * pitch;
    }

    /// Calls `visit(cell, centre)` for the cells that a rectangle touches.
    template <class Visit>
    void cover(Vec2 centre, Vec2 half, Visit visit) const {
        const int first = column_of(centre.x - half.x), last = column_of(centre.x + half.x);
        for (int row = row_of(centre.y - half.y), end = row_of(centre.y + half.y); row <= end; ++row)
            for (int column = first; column <= last; ++column)
                visit(row * columns + column, corner + (Vec2(column, row) + 0.5f) * pitch);
    }
};

/// What a floor does to movement.
struct Footing {
    float speed = 1; ///< multiplies a player's
    Vec2 drift{};    ///< px/s, for all that walks
};

struct Floor {
    DefIndex def = no_def;
    Footing footing;
};

/// An arena's obstacles and floors, indexed by place.
class Terrain {
public:
    /// The largest body that can be kept out of obstacles.
    static constexpr float widest_body = 170;
    /// A point this far from every obstacle is in a cell of `paths` that is open.
    static constexpr float sure_clearance = 66;

    enum Passage : std::uint8_t {
        Closed, ///< solid, or cut off from the start
        Narrow,
        Wide,
    };

    struct Spot {
        std::uint8_t clearance; ///< no obstacle is nearer to any point of the cell
        std::uint8_t floor;     ///< 0 if plain
    };

    /// Ways lead through all of `half_size`.
    Terrain(Vec2 half_size, std::vector<Obstacle> obstacles, std::span<const Obstacle> patches,
            std::span<const Floor> floors);

    Spot spot_at(Vec2 point) const { return spots_[fine_.cell_of(point)]; }
    bool has_floors() const { return floors_.size() > 1; }
    const Floor& floor_of(Spot spot) const { return floors_[spot.floor]; }

    /// Calls `visit` for at least every obstacle within `widest_body`, in the arena's order.
    template <class Visit>
    void for_obstacles_near(Vec2 point, Visit visit) const {
        const int bucket = buckets_.cell_of(point);
        for (std::uint32_t i = bucket_starts_[bucket]; i < bucket_starts_[bucket + 1]; ++i)
            visit(obstacles_[bucketed_[i]]);
    }

    /// The distance to the nearest obstacle, up to `widest_body`.
    float clearance_at(Vec2 point) const;
    /// Moves a body out of the obstacles that it overlaps. Deep in a large one, or in a crack, that may fail.
    Vec2 pushed_out(Vec2 point, float radius) const;
    /// How far a body can go in a straight line, up to `most`.
    float free_run(Vec2 from, Vec2 direction, float radius, float most) const;

    const Lattice& paths() const { return paths_; }
    Passage passage(int cell) const { return passages_[cell]; }
    /// A cell of `paths` that is open, and on the point's side of any wall; -1 if there is none close by.
    int open_cell_by(Vec2 point) const;
    /// The nearest, however far.
    int nearest_open_cell(Vec2 point) const;

private:
    void sort_into_buckets();
    void find_passages(Vec2 half_size);

    std::vector<Obstacle> obstacles_;
    Lattice fine_, buckets_, paths_;
    std::vector<Spot> spots_;
    std::vector<Floor> floors_{Floor{}};
    std::vector<std::uint32_t> bucket_starts_, bucketed_;
    std::vector<Passage> passages_;
};

} // namespace throng
