#pragma once

#include <cstdint>

// Finds the bodies that a client is wrong about. comparison.cpp is compiled once portably and, on x86-64,
// once more for AVX2, so like the crowd's kernels it shares no inline code with the rest of the program.
namespace throng {

inline constexpr std::uint32_t slots_per_block = 8;

/// A body's marks are an enemy's status, and above that its occupant: a number that is 0 for an empty slot
/// and differs from one body in the slot to the next.
inline constexpr int occupant_shift = 16;
inline constexpr std::int32_t status_marks = (1 << occupant_shift) - 1;

/// Bodies as they are. Of an empty slot, only the marks count.
struct alignas(64) BodyBlock {
    static constexpr std::int32_t harmless = 1, tumbling = 2; ///< qualities
    static constexpr float seen_from_anywhere = 1e9f;         ///< as an extent

    float x[slots_per_block], y[slots_per_block]; ///< as tracked
    float vx[slots_per_block], vy[slots_per_block];
    float extent[slots_per_block];        ///< how far beyond its position it can be seen
    std::int32_t digest[slots_per_block]; ///< of the traits that are not among the marks
    std::int32_t marks[slots_per_block];
    std::int32_t qualities[slots_per_block];
};

/// The same bodies as one client has them.
struct alignas(64) BeliefBlock {
    static constexpr float tumble_seconds = 0.35f;

    // The bits of a state.
    static constexpr std::int32_t gait_bits = 3, tumbling_gait = 2;
    static constexpr std::int32_t harmless = 1 << 2;
    static constexpr std::int32_t owes_repeat = 1 << 3;
    static constexpr std::int32_t owes_track = 1
                                               << 4; ///< a correction was lost; the next must not build on it
    static constexpr std::int32_t owes_all = 1 << 5; ///< its coming, its going or a trait was lost
    static constexpr std::int32_t may_have_strayed = 1 << 6; ///< a flow was lost, which moves it a little
    static constexpr std::int32_t debt_bits = owes_repeat | owes_track | owes_all | may_have_strayed;
    static constexpr std::int32_t ended = 1 << 7; ///< the client's last body died, and did not just leave
    static constexpr int waited_shift = 8;

    float x[slots_per_block], y[slots_per_block], vx[slots_per_block], vy[slots_per_block];
    std::int32_t time[slots_per_block], digest[slots_per_block], marks[slots_per_block];
    std::int32_t state[slots_per_block];
};

/// How far a body may drift, by how far it is from the player.
inline constexpr float touching_distance = 60, touching_tolerance = 1.9f;
inline constexpr float near_distance = 204, near_tolerance = 2.85f;
inline constexpr float far_tolerance = 10.9f;

/// Where and when a client looks.
struct Outlook {
    float eye_x, eye_y, half_width, half_height;
    std::int32_t time;
    float seconds_to_next; ///< snapshot
    bool is_at_enemies;
    /// Where several share the view, what is near any of them counts as near, and not what is near the eye.
    int players = 0;
    float player_x[4]{}, player_y[4]{};
};

/// Which slots are due cannot be predicted, so a batch is compared before any is looked at.
struct Comparison {
    static constexpr std::uint32_t slots = 64, blocks = slots / slots_per_block;

    std::uint64_t in_view, due; ///< a bit for each slot
    float tolerance_squared[slots], drift_squared[slots];
};

/// For a batch that begins at these blocks, of which `left` remain in the layer.
using Compare = void(const BodyBlock* bodies, const BeliefBlock* beliefs, std::uint32_t left,
                     const Outlook& outlook, Comparison& found);
Compare compare_portably, compare_with_avx2;

} // namespace throng
