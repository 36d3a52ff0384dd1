#pragma once

#include "shared/sim/state/terrain/terrain.hpp"

#include <array>

namespace throng {

/// From each cell of a terrain's paths, the way to the nearest of a few goals.
class FlowField {
public:
    struct Way {
        std::int8_t x = 0, y = 0; ///< its heading, in 127ths
        std::uint8_t goal = 0;    ///< 1 + its place among the goals; 0 where the field does not reach
        bool is_straight = false; ///< nothing stands between the cell and its goal
        float steps = unreached;  ///< to the goal, in cells

        Vec2 heading() const { return Vec2(x, y) * (1.f / 127); }
    };

    /// Reaches at least `least_reach` pixels along every way, and on until it covers every open cell in the
    /// rectangles of `half_size` round the `wanted` points. Goals are cells, and any that is not open is left
    /// out.
    void spread(const Terrain& terrain, std::span<const int> goals, float least_reach,
                std::span<const Vec2> wanted, Vec2 half_size);

    const Way& at(int cell) const { return ways_[cell]; }

private:
    static constexpr float unreached = 1e9f;

    void settle(const Terrain& terrain, std::span<const int> goals, int cell);
    void offer(const Terrain& terrain, int cell);
    float steps_from(int cell) const { return ways_[cell].goal != 0 ? ways_[cell].steps : unreached; }

    std::vector<Way> ways_;
    std::vector<int> touched_;
    std::array<std::vector<int>, 8> fronts_; ///< a ring, by half steps
    std::size_t front_ = 0;
};

} // namespace throng
