#include "shared/sim/state/crowd/kernels.hpp"

#ifdef THRONG_AVX2_KERNELS
#include <immintrin.h>
#endif

namespace throng {
namespace {

using Floats = float __attribute__((vector_size(32)));
using Ints = std::int32_t __attribute__((vector_size(32)));
using Words = std::uint32_t __attribute__((vector_size(32)));
using Quad = float __attribute__((vector_size(16)));

constexpr Ints lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
constexpr Floats zeros{};

/// A pile can put any number of bodies in a cell; looking at no more than this keeps the cost flat.
constexpr std::uint32_t neighbours_per_strip = 32;
constexpr float push_per_overlap_px = 5;
constexpr float max_push = 110;
/// Bodies stop pressing forward at this much overlap, so that a deep crowd is no denser than a shallow one.
constexpr float jammed_overlap_px = 22;
/// Chaff touch on every side as they go, and would never get going at that.
constexpr float jammed_chaff_overlap_px = 55;
constexpr float wander = 0.22f;
/// Unseen enemies hurry, so that a wave starts at once and cannot simply be left behind.
constexpr float unseen_haste = 2.6f;
constexpr float seen_half_width = 1010;
constexpr float seen_half_height = 590;

template <class Lanes = Floats, class Element>
Lanes load(const Element* from) {
    Lanes lanes;
    __builtin_memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

template <class Element, class Lanes>
void store(Element* to, Lanes lanes) {
    __builtin_memcpy(to, &lanes, sizeof lanes);
}

Floats lesser(Floats a, Floats b) {
    return a < b ? a : b;
}
Floats greater(Floats a, Floats b) {
    return a > b ? a : b;
}
Floats bounded(Floats value, float low, float high) {
    return lesser(greater(value, zeros + low), zeros + high);
}
Floats magnitude(Floats value) {
    return greater(value, -value);
}
Ints lanes_before(std::uint32_t first, std::uint32_t end) {
    return lane_numbers < static_cast<std::int32_t>(end - first);
}

#ifdef THRONG_AVX2_KERNELS
Floats root(Floats value) {
    return _mm256_sqrt_ps(value);
}
unsigned bits_of(Ints mask) {
    return _mm256_movemask_ps(reinterpret_cast<Floats>(mask));
}
#else
Floats root(Floats value) {
    for (unsigned lane = 0; lane < crowd_lanes; ++lane) value[lane] = __builtin_sqrtf(value[lane]);
    return value;
}
unsigned bits_of(Ints mask) {
    unsigned bits = 0;
    for (unsigned lane = 0; lane < crowd_lanes; ++lane) bits |= (mask[lane] & 1U) << lane;
    return bits;
}
#endif

float sum(Floats lanes) {
    Quad half =
        __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3) + __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7);
    half += __builtin_shufflevector(half, half, 2, 3, 2, 3);
    return half[0] + half[1];
}

float least(Floats lanes) {
    float found = lanes[0];
    for (unsigned lane = 1; lane < crowd_lanes; ++lane) found = lanes[lane] < found ? lanes[lane] : found;
    return found;
}

float move(const CrowdArrays& arrays) {
    const CrowdArrays crowd = arrays; // a copy, so that the stores below cannot alias it
    Floats furthest = zeros;
    for (std::uint32_t i = 0; i < crowd.count; i += crowd_lanes) {
        const Floats across = load(crowd.vx + i) * (1.f / 60), down = load(crowd.vy + i) * (1.f / 60);
        store(crowd.x + i, load(crowd.x + i) + across);
        store(crowd.y + i, load(crowd.y + i) + down);
        furthest = greater(furthest, greater(magnitude(across), magnitude(down)));
    }
    return -least(-furthest);
}

CrowdBounds measure(const CrowdArrays& crowd) {
    Floats left = zeros + 1e9f, top = left, right = -left, bottom = -left, smallest = left, largest = zeros,
           chaff = zeros;
    for (std::uint32_t i = 0; i < crowd.count; i += crowd_lanes) {
        const Floats x = load(crowd.x + i), y = load(crowd.y + i);
        const Ints real = lanes_before(i, crowd.count);
        left = real ? lesser(left, x) : left;
        top = real ? lesser(top, y) : top;
        right = real ? greater(right, x) : right;
        bottom = real ? greater(bottom, y) : bottom;
        smallest = real ? lesser(smallest, load(crowd.radius + i)) : smallest;
        largest = greater(largest, load(crowd.radius + i));
        chaff = load(crowd.standoff + i) == 0 ? greater(chaff, load(crowd.girth + i)) : chaff;
    }
    return {least(left),     least(top),       -least(-right), -least(-bottom),
            least(smallest), -least(-largest), -least(-chaff)};
}

Ints strips_of(Floats y, const GridLayout& grid) {
    return __builtin_convertvector((y - grid.top) * (1 / grid.strip_height), Ints);
}

Ints columns_of(Floats x, const GridLayout& grid) {
    return __builtin_convertvector((x - grid.left) * grid.cells_per_pixel, Ints);
}

void find_cells(const CrowdArrays& arrays, const GridLayout& layout, std::uint32_t* cells) {
    const CrowdArrays crowd = arrays;
    const GridLayout grid = layout;
    for (std::uint32_t i = 0; i < crowd.count; i += crowd_lanes)
        store(cells + i,
              strips_of(load(crowd.y + i), grid) * grid.columns + columns_of(load(crowd.x + i), grid));
}

Floats only(Ints condition, Floats value) {
    return reinterpret_cast<Floats>(reinterpret_cast<Ints>(value) & condition);
}

/// Eight neighbours of a body, from the row `first` on.
struct Contacts {
    std::uint32_t first;
    Floats girth, overlap, push_x, push_y;
};

/// Visits the bodies in a range of cells, and in the same cells of the strips below.
template <int strips, class Visit>
[[gnu::always_inline]] inline void for_contacts(const CrowdArrays& crowd, const GridLayout& grid,
                                                std::uint32_t row, std::int32_t first_cell,
                                                std::int32_t end_cell, Visit visit) {
    const float x = crowd.x[row], y = crowd.y[row], own_girth = crowd.girth[row];
#pragma GCC unroll 3
    for (int strip = 0; strip < strips; ++strip) {
        std::uint32_t first = grid.starts[first_cell + strip * grid.columns];
        std::uint32_t end = grid.starts[end_cell + strip * grid.columns];
        if (end - first > neighbours_per_strip) [[unlikely]] {
            first += (end - first - neighbours_per_strip) / 2;
            end = first + neighbours_per_strip;
        }
        do {
            const Floats dx = x - load(crowd.x + first), dy = y - load(crowd.y + first);
            const Floats girth = load(crowd.girth + first);
            const Floats distance = root(dx * dx + dy * dy + 0.01f);
            const Floats overlap =
                only(lanes_before(first, end), greater(own_girth + girth - distance, zeros));
            const Floats share = overlap / distance;
            visit(Contacts{first, girth, overlap, dx * share, dy * share});
        } while ((first += crowd_lanes) < end);
    }
}

/// What presses on one body.
struct Load {
    Floats push_x{}, push_y{}, pressure{};

    void add(const Contacts& contacts, Ints counted) {
        push_x += only(counted, contacts.push_x);
        push_y += only(counted, contacts.push_y);
        pressure += only(counted, contacts.overlap);
    }

    void store_at(const CrowdArrays& crowd, std::uint32_t row) const {
        crowd.push_x[row] = sum(push_x);
        crowd.push_y[row] = sum(push_y);
        // It met itself too, unless it flies.
        crowd.pressure[row] = sum(pressure) - (crowd.girth[row] > 0 ? 2 * crowd.girth[row] : 0);
    }
};

/// The cells round each of eight bodies, in the topmost strip that it reaches.
struct Surroundings {
    std::int32_t first_cells[crowd_lanes], end_cells[crowd_lanes];

    Surroundings(const CrowdArrays& crowd, const GridLayout& grid, std::uint32_t block, int strips_up) {
        const Floats x = load(crowd.x + block);
        const float reach = grid.strip_height * static_cast<float>(strips_up);
        const Ints above = (strips_of(load(crowd.y + block), grid) - strips_up) * grid.columns;
        store(first_cells, above + columns_of(x - reach, grid));
        store(end_cells, above + columns_of(x + reach, grid) + 1);
    }
};

/// Parts the bodies that are at most half a strip in girth.
template <bool has_wider>
void separate_alike(const CrowdArrays crowd, const GridLayout grid) {
    for (std::uint32_t block = 0; block < crowd.count; block += crowd_lanes) {
        const Surroundings around(crowd, grid, block, 1);
        const Ints is_alike = has_wider ? load(crowd.girth + block) <= grid.strip_height / 2 : ~Ints{};
        for (unsigned left = bits_of(is_alike & lanes_before(block, crowd.count)); left != 0;
             left &= left - 1) {
            const std::uint32_t lane = __builtin_ctz(left), row = block + lane;
            Load felt;
            for_contacts<3>(crowd, grid, row, around.first_cells[lane], around.end_cells[lane],
                            [&](const Contacts& contacts) {
                                felt.add(contacts,
                                         has_wider ? contacts.girth <= grid.strip_height / 2 : ~Ints{});
                            });
            felt.store_at(crowd, row);
        }
    }
}

/// Parts the wider bodies from each other, and pushes the small ones out of their way.
void separate_wider(const CrowdArrays crowd, const GridLayout grid) {
    for (std::uint32_t block = 0; block < crowd.count; block += crowd_lanes) {
        unsigned wide = bits_of(load(crowd.girth + block) > grid.strip_height / 2);
        if (wide == 0) continue;
        const Surroundings around(crowd, grid, block, 2);
        for (; wide != 0; wide &= wide - 1) {
            const int lane = __builtin_ctz(wide);
            Load felt;
            for_contacts<5>(crowd, grid, block + lane, around.first_cells[lane], around.end_cells[lane],
                            [&](const Contacts& contacts) {
                                const Ints is_small = contacts.girth <= grid.strip_height / 2;
                                felt.add(contacts, ~is_small);
                                float *x = crowd.push_x + contacts.first, *y = crowd.push_y + contacts.first;
                                store(x, load(x) - only(is_small, contacts.push_x));
                                store(y, load(y) - only(is_small, contacts.push_y));
                            });
            felt.store_at(crowd, block + lane);
        }
    }
}

void separate(const CrowdArrays& crowd, const GridLayout& grid) {
    if (grid.strip_height == crowd_reach) return separate_alike<false>(crowd, grid);
    separate_alike<true>(crowd, grid);
    separate_wider(crowd, grid);
}

/// A slow triangle wave from -1 to 1, with a phase and a pace of its own for each slot.
Floats meander(Words slot, std::uint32_t time) {
    const Words scrambled = slot * 0x9e3779b1U;
    const Words phase = scrambled + (0x600000U + (scrambled & 0x3fffffU)) * time;
    return magnitude(__builtin_convertvector(reinterpret_cast<Ints>(phase) >> 8, Floats)) * 0x1p-22f - 1;
}

void steer(const CrowdArrays& crowd, const Lure* lures, int lure_count, std::uint32_t time) {
    for (std::uint32_t i = 0; i < crowd.count; i += crowd_lanes) {
        const Floats x = load(crowd.x + i), y = load(crowd.y + i);
        Floats to_x = zeros, to_y = zeros, best = zeros + 1e18f;
        Ints seen{};
        for (int n = 0; n < lure_count; ++n) {
            const Floats dx = lures[n].x - x, dy = lures[n].y - y;
            const Floats squared = dx * dx + dy * dy;
            const Floats score = squared < lures[n].rush_radius * lures[n].rush_radius ? zeros - 1 : squared;
            const Ints better = score < best;
            best = better ? score : best;
            to_x = better ? dx : to_x;
            to_y = better ? dy : to_y;
            seen |= (magnitude(dx) < seen_half_width) & (magnitude(dy) < seen_half_height);
        }
        if (crowd.way_x) {
            const Floats way_x = load(crowd.way_x + i), way_y = load(crowd.way_y + i);
            const Ints is_led = (best >= 0) & ((way_x != 0) | (way_y != 0));
            to_x = is_led ? way_x : to_x;
            to_y = is_led ? way_y : to_y;
        }
        const Floats distance = root(to_x * to_x + to_y * to_y + 0.01f);
        const Floats approach = bounded((distance - load(crowd.standoff + i)) * (1.f / 12), -0.6f, 1);
        const Floats give = load(crowd.standoff + i) == 0 ? zeros + 1 / jammed_chaff_overlap_px
                                                          : zeros + 1 / jammed_overlap_px;
        const Floats room = bounded(1 - load(crowd.pressure + i) * give, 0, 1);
        const Floats haste = best < 0 ? zeros + 2 : seen ? zeros + 1 : zeros + unseen_haste;
        const Floats sideways = meander(load<Words>(crowd.slot + i), time) * wander;
        const Floats pace = load(crowd.speed + i) * room * haste / distance;

        // Bodies on the very same spot jam each other and push in no direction, until their meanders part
        // them.
        const Ints is_locked = (room == 0) & (load(crowd.push_x + i) == 0);
        const Floats apart = is_locked ? sideways : load(crowd.push_x + i);
        const Floats push_x = bounded(apart * push_per_overlap_px, -max_push, max_push);
        const Floats push_y = bounded(load(crowd.push_y + i) * push_per_overlap_px, -max_push, max_push);
        const Floats slip = 1 - load(crowd.grip + i), grip = 1 - slip * slip * slip;
        const Floats vx = load(crowd.vx + i), vy = load(crowd.vy + i);
        const Floats next_x = vx + ((to_x * approach - to_y * sideways) * pace + push_x - vx) * grip;
        const Floats next_y = vy + ((to_y * approach + to_x * sideways) * pace + push_y - vy) * grip;
        // Speeds that decay for ever would become subnormal numbers, which are slow.
        const Ints moving = lanes_before(i, crowd.count) & (magnitude(next_x) + magnitude(next_y) > 1e-3f);
        store(crowd.vx + i, moving ? next_x : zeros);
        store(crowd.vy + i, moving ? next_y : zeros);
    }
}

std::uint32_t* touching(const float* x, const float* y, const float* radius, std::uint32_t begin,
                        std::uint32_t end, float centre_x, float centre_y, float reach,
                        std::uint32_t* found) {
    for (std::uint32_t i = begin; i < end; i += crowd_lanes) {
        const Floats dx = load(x + i) - centre_x, dy = load(y + i) - centre_y;
        const Floats limit = load(radius + i) + reach;
        for (unsigned hits = bits_of((dx * dx + dy * dy <= limit * limit) & lanes_before(i, end)); hits;
             hits &= hits - 1)
            *found++ = i + __builtin_ctz(hits);
    }
    return found;
}

} // namespace

#ifdef THRONG_AVX2_KERNELS
const CrowdKernels avx2_kernels{"avx2", move, measure, find_cells, separate, steer, touching};
#else
const CrowdKernels portable_kernels{"portable", move, measure, find_cells, separate, steer, touching};
#endif

} // namespace throng
