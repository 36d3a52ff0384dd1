#pragma once

#include "shared/math/vec.hpp"

#include <cstdint>

namespace throng {

using Tick = std::int32_t;
inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.f / ticks_per_second;

inline Tick to_ticks(float seconds) {
    return rounded(seconds * ticks_per_second);
}

using Seat = std::uint8_t;
inline constexpr Seat max_players = 4;
/// Owners of an attack that are not players.
inline constexpr Seat hostile_side = 4;
inline constexpr Seat neutral_side = 5;

/// Half of what a 16:9 window shows. Wider windows see further, up to 21:9.
inline constexpr Vec2 view_half_size{960, 540};
inline constexpr float widest_view_half_width = 1260;

inline constexpr float player_body_radius = 14;
inline constexpr float player_hurt_radius = 12;

} // namespace throng
