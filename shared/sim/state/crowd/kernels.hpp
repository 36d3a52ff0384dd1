#pragma once

#include <cstdint>

// The crowd's inner loops. kernels.cpp is compiled once portably and, on x86-64, once more for AVX2. Both
// work on eight lanes and add them in the same order, so they give the same bits. It shares no inline code
// with the rest of the program, which could otherwise be linked in its AVX2 form.
namespace throng {

/// Every array handed to a kernel has this many readable entries past its count.
inline constexpr std::uint32_t crowd_lanes = 8;

/// The most that two bodies' girths add up to, and the height of the grid's strips.
inline constexpr float crowd_reach = 24;
inline constexpr float max_girth = crowd_reach / 2;

/// Small bodies pack more densely, so while there are any, the strips are only as high as they are wide. They
/// keep clear of each other and of larger bodies, which wade through them. Chaff are small even if they are
/// wider than this.
inline constexpr float small_girth = crowd_reach / 4;

struct CrowdArrays {
    std::uint32_t count;
    float *x, *y, *vx, *vy;
    const float *radius, *girth, *speed, *standoff, *grip;
    const std::uint32_t* slot;
    float *push_x, *push_y, *pressure;
    const float *way_x,
        *way_y; ///< where each body is led, as far off as its lure; zeros, or null for all, lead nowhere
};

/// Bodies are sorted by cell, a strip at a time, so neighbouring cells of a strip are one range of rows.
struct GridLayout {
    float left, top;
    float cells_per_pixel; ///< across; cells widen when the horde is sparse
    float strip_height;
    std::int32_t columns, strips;
    const std::uint32_t* starts;
};

struct CrowdBounds {
    float left, top, right, bottom;
    float smallest_radius, largest_radius;
    float widest_chaff;
};

/// Something the horde walks toward.
struct Lure {
    float x, y;
    float rush_radius; ///< enemies this near prefer it and run
};

struct CrowdKernels {
    const char* name;
    /// Returns the furthest that any body went along either axis.
    float (*move)(const CrowdArrays& crowd);
    CrowdBounds (*measure)(const CrowdArrays& crowd);
    void (*find_cells)(const CrowdArrays& crowd, const GridLayout& grid, std::uint32_t* cells);
    void (*separate)(const CrowdArrays& crowd, const GridLayout& grid);
    /// Sets the velocities for the next three ticks.
    void (*steer)(const CrowdArrays& crowd, const Lure* lures, int lure_count, std::uint32_t time);

    /// Writes the rows from `begin` to `end` that touch the circle to `found`, and returns its new end.
    std::uint32_t* (*touching)(const float* x, const float* y, const float* radius, std::uint32_t begin,
                               std::uint32_t end, float centre_x, float centre_y, float reach,
                               std::uint32_t* found);
};

extern const CrowdKernels portable_kernels;
extern const CrowdKernels avx2_kernels;

} // namespace throng
