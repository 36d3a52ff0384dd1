#include "server/replication/comparison.hpp"

namespace throng {
namespace {

/// The camera follows the predicted player, who is ahead of this one; bodies are sent before it gets there.
constexpr float entry_margin = 110;
constexpr float exit_margin = 190;

/// Beyond the edge of the view, where the camera may already be.
constexpr float unseen_distance = 30, unseen_tolerance = 22;
/// Nothing depends on exactly where a coin or a friendly shot is.
constexpr float harmless_tolerance = 7;

#ifdef THRONG_AVX2_KERNELS
constexpr std::uint32_t lanes = 8;
#else
constexpr std::uint32_t lanes = 4;
#endif

/// As a condition, a lane of `IntLanes` is 0 or -1.
using FloatLanes = float __attribute__((vector_size(4 * lanes)));
using IntLanes = std::int32_t __attribute__((vector_size(4 * lanes)));

constexpr FloatLanes zeros{};

FloatLanes greater(FloatLanes a, FloatLanes b) {
    return a > b ? a : b;
}
FloatLanes lesser(FloatLanes a, FloatLanes b) {
    return a < b ? a : b;
}
FloatLanes only(IntLanes condition, FloatLanes value) {
    return reinterpret_cast<FloatLanes>(reinterpret_cast<IntLanes>(value) & condition);
}
FloatLanes magnitude(FloatLanes value) {
    return only(IntLanes{} + INT32_MAX, value);
}

/// Bit `n` is set where lane `n` holds.
std::uint64_t bits_of(IntLanes condition) {
#if defined(THRONG_AVX2_KERNELS)
    return __builtin_ia32_movmskps256(reinterpret_cast<FloatLanes>(condition));
#elif defined(__SSE2__)
    return __builtin_ia32_movmskps(reinterpret_cast<FloatLanes>(condition));
#else
    const IntLanes bits = condition & IntLanes{1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

/// Reads as many of a block's slots as are compared at once.
struct BlockPart {
    std::uint32_t first;

    FloatLanes operator()(const float* column) const { return read<FloatLanes>(column); }
    IntLanes operator()(const std::int32_t* column) const { return read<IntLanes>(column); }

    template <class Lanes, class Element>
    Lanes read(const Element* column) const {
        Lanes values;
        __builtin_memcpy(&values, __builtin_assume_aligned(column + first, sizeof values), sizeof values);
        return values;
    }
};

struct Verdict {
    FloatLanes tolerance_squared, drift_squared;
    IntLanes in_view, is_due;
};

template <bool are_enemies>
[[gnu::always_inline]] inline Verdict judge(const BodyBlock& bodies, const BeliefBlock& beliefs, BlockPart of,
                                            const Outlook& outlook) {
    const FloatLanes dx = of(bodies.x) - outlook.eye_x, dy = of(bodies.y) - outlook.eye_y;
    FloatLanes squared = dx * dx + dy * dy;
    for (int i = 0; i < outlook.players; ++i) {
        const FloatLanes x = of(bodies.x) - outlook.player_x[i], y = of(bodies.y) - outlook.player_y[i];
        squared = i == 0 ? x * x + y * y : lesser(squared, x * x + y * y);
    }
    const FloatLanes outside =
        greater(magnitude(dx) - outlook.half_width, magnitude(dy) - outlook.half_height) - of(bodies.extent);
    const IntLanes is_unknown = of(beliefs.marks) == 0;
    const IntLanes in_view = ~(of(bodies.marks) == 0) &
                             (outside < exit_margin - only(is_unknown, zeros + (exit_margin - entry_margin)));

    const auto from = [](IntLanes condition, float tolerance) {
        return only(condition, zeros + tolerance * tolerance);
    };
    FloatLanes tolerance_squared =
        greater(greater(from(outside > unseen_distance, unseen_tolerance),
                        from(squared > near_distance * near_distance, far_tolerance)),
                greater(from(squared > touching_distance * touching_distance, near_tolerance),
                        zeros + touching_tolerance * touching_tolerance));
    if (!are_enemies)
        tolerance_squared = greater(
            tolerance_squared, from((of(bodies.qualities) & BodyBlock::harmless) != 0, harmless_tolerance));
    // What is close enough to touch is corrected before it drifts, not after.
    const FloatLanes reach = of(bodies.extent) + touching_distance;
    const FloatLanes ahead = only(squared < reach * reach, zeros + outlook.seconds_to_next);
    const FloatLanes age =
        __builtin_convertvector(outlook.time - of(beliefs.time), FloatLanes) * (1.f / 60) + ahead;
    FloatLanes travel = age;
    if (are_enemies) {
        const FloatLanes slowed = lesser(age, zeros + BeliefBlock::tumble_seconds);
        const IntLanes tumbles = (of(beliefs.state) & BeliefBlock::gait_bits) == BeliefBlock::tumbling_gait;
        travel = tumbles ? slowed - slowed * slowed * (0.5f / BeliefBlock::tumble_seconds) : age;
    }
    const FloatLanes drift_x =
        of(bodies.x) + of(bodies.vx) * ahead - (of(beliefs.x) + of(beliefs.vx) * travel);
    const FloatLanes drift_y =
        of(bodies.y) + of(bodies.vy) * ahead - (of(beliefs.y) + of(beliefs.vy) * travel);
    const FloatLanes drift_squared = drift_x * drift_x + drift_y * drift_y;

    const IntLanes agrees =
        (drift_squared <= tolerance_squared) &
        (((of(beliefs.marks) ^ of(bodies.marks)) | (of(beliefs.digest) ^ of(bodies.digest))) == 0);
    const IntLanes is_settled =
        ((in_view & agrees) | (~in_view & is_unknown)) & ((of(beliefs.state) & BeliefBlock::debt_bits) == 0);
    return {tolerance_squared, drift_squared, in_view, ~is_settled};
}

template <bool are_enemies>
void compare_batch(const BodyBlock* bodies, const BeliefBlock* beliefs, std::uint32_t left,
                   const Outlook outlook, Comparison& found) {
    constexpr std::uint32_t blocks_ahead = 6;
    std::uint64_t in_view = 0, due = 0;
    for (std::uint32_t block = 0; block < left && block < Comparison::blocks; ++block) {
        if (block + blocks_ahead < left)
#pragma GCC unroll 4
            for (std::size_t offset = 0; offset < sizeof(BeliefBlock); offset += alignof(BeliefBlock))
                __builtin_prefetch(reinterpret_cast<const char*>(beliefs + block + blocks_ahead) + offset);
        for (BlockPart of{0}; of.first < slots_per_block; of.first += lanes) {
            const IntLanes concerns = of(bodies[block].marks) | of(beliefs[block].marks) |
                                      (of(beliefs[block].state) & BeliefBlock::debt_bits);
            if (bits_of(concerns == 0) == (1U << lanes) - 1) continue;
            const Verdict verdict = judge<are_enemies>(bodies[block], beliefs[block], of, outlook);
            const std::uint32_t slot = block * slots_per_block + of.first;
            __builtin_memcpy(found.tolerance_squared + slot, &verdict.tolerance_squared, sizeof(FloatLanes));
            __builtin_memcpy(found.drift_squared + slot, &verdict.drift_squared, sizeof(FloatLanes));
            in_view |= bits_of(verdict.in_view) << slot;
            due |= bits_of(verdict.is_due) << slot;
        }
    }
    found.in_view = in_view;
    found.due = due;
}

} // namespace

#ifdef THRONG_AVX2_KERNELS
void compare_with_avx2(
#else
void compare_portably(
#endif
    const BodyBlock* bodies, const BeliefBlock* beliefs, std::uint32_t left, const Outlook& outlook,
    Comparison& found) {
    (outlook.is_at_enemies ? compare_batch<true> : compare_batch<false>)(bodies, beliefs, left, outlook,
                                                                         found);
}

} // namespace throng
