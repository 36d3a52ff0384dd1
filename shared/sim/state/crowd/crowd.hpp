#pragma once

#include "shared/sim/state/crowd/kernels.hpp"
#include "shared/sim/state/slots.hpp"
#include "shared/sim/state/units.hpp"

#include <functional>
#include <span>

namespace throng {

using Row = std::uint32_t;

/// How quickly a steering body takes up the velocity it wants, as a share each tick.
inline constexpr float steering_grip = 0.14f;

/// A crowd moves in every tick, and steers just before each snapshot. In between it keeps to straight lines,
/// which is what clients expect of it.
inline constexpr Tick ticks_between_steerings = 3;
inline constexpr float steering_seconds = ticks_between_steerings * tick_seconds;

inline bool is_steering_tick(Tick tick) {
    return tick % ticks_between_steerings == 0;
}

struct CrowdBody {
    Vec2 position{};
    float radius = 0;
    float speed = 0;
    float standoff = 0; ///< 0 makes it chaff
    bool flying = false;
};

/// The horde's bodies, re-sorted by grid cell at each steering so that neighbours lie together in memory.
/// Every column ends in `crowd_lanes` rows of zeros, for the kernels.
struct Crowd {
    using Column = std::vector<float>;
    Column x, y, vx, vy;
    Column radius;
    Column girth; ///< the radius it keeps clear; negative for those that ignore crowds
    Column speed;
    Column standoff;                    ///< how near it comes to its lure
    Column grip;                        ///< 0 keeps its velocity, whatever pushes it
    std::vector<std::uint32_t> slot_of; ///< `Handle::none` once removed; the row goes at the next sort
    SlotTable slots;
    std::int32_t chaff = 0; ///< of the count
    THRONG_FIELDS(x, y, vx, vy, radius, girth, speed, standoff, grip, slot_of, slots, chaff)

    Crowd();

    Row rows() const { return static_cast<Row>(x.size()) - crowd_lanes; }
    int count() const { return static_cast<int>(slots.in_use()); }
    bool alive(Row row) const { return slot_of[row] != Handle::none; }
    bool flies(Row row) const { return girth[row] < 0; }
    /// Chaff alone keep no distance.
    bool is_chaff(Row row) const { return standoff[row] == 0; }
    int threats() const { return count() - chaff; }
    Row row_of(Handle handle) const {
        assert(slots.holds(handle));
        return slots.rows[handle.slot];
    }
    Handle handle_of(Row row) const { return slots.handle_of(slot_of[row]); }
    Vec2 position(Row row) const { return {x[row], y[row]}; }
    Vec2 velocity(Row row) const { return {vx[row], vy[row]}; }

    void set_velocity(Row row, Vec2 velocity) {
        vx[row] = velocity.x;
        vy[row] = velocity.y;
    }

    Handle add(const CrowdBody& body);
    void remove(Row row);
};

/// The fastest kernels that this processor runs.
const CrowdKernels& best_kernels();

/// Moves a crowd and then answers questions about where its bodies are. The answers are exact, so a new grid
/// gives the same ones as an old, only more slowly until it has sorted. Bodies added since the last move are
/// not found, and a body may be put somewhere else only just before a steering.
class CrowdGrid {
public:
    const CrowdKernels* kernels = &best_kernels();

    /// Starts loading what moving and searching will read.
    void warm(const Crowd& crowd) const;

    /// Moves every body by its velocity.
    void move(Crowd& crowd);

    /// Fills in `CrowdArrays::way_x` and `way_y`, for bodies that have just been sorted.
    using Guide = std::function<void(float* way_x, float* way_y)>;

    /// Follows a move. Sorts the bodies into the grid, and sets their velocities until the next steering.
    void steer(Crowd& crowd, std::span<const Lure> lures, Tick time, const Guide& guide = {});

    /// The rows that touch a circle, some perhaps removed since the step. `buffer` holds the result.
    std::span<const Row> touching(const Crowd& crowd, Vec2 centre, float radius,
                                  std::vector<Row>& buffer) const;

private:
    CrowdArrays arrays_of(Crowd& crowd);
    void lay_out(const CrowdBounds& bounds, int bodies);
    void sort(Crowd& crowd);
    void shoulder_aside(const Crowd& crowd);

    GridLayout layout_{};
    float largest_radius_ = 0;
    float moved_since_sort_ = 0;
    Row rows_moved_ = 0;
    std::vector<std::uint32_t> starts_, cells_, order_, spare_slots_, nearby_;
    Crowd::Column spare_column_, push_x_, push_y_, pressure_, way_x_, way_y_;
};

} // namespace throng
