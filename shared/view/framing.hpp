#pragma once

#include "shared/view/scene.hpp"

// One view for several players at the same screen. A set of seats has a bit for each.

namespace throng {

inline constexpr float widest_zoom = 1.4f;

struct Spread {
    Vec2 centre{};
    Vec2 half_size{};
};

/// The least box round those of the seats that are present.
inline Spread spread_of(const std::array<PlayerView, max_players>& players, std::uint8_t seats) {
    std::optional<std::pair<Vec2, Vec2>> corners;
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!(seats >> seat & 1) || !players[seat].present) continue;
        const Vec2 at = players[seat].motion.position;
        if (!corners) corners.emplace(at, at);
        for (int axis = 0; axis < 2; ++axis) {
            corners->first[axis] = std::min(corners->first[axis], at[axis]);
            corners->second[axis] = std::max(corners->second[axis], at[axis]);
        }
    }
    return corners
               ? Spread{(corners->first + corners->second) / 2.f, (corners->second - corners->first) / 2.f}
               : Spread{};
}

} // namespace throng
