#pragma once

#include "client/ui/rect.hpp"
#include "client/ui/theme.hpp"
#include <array>

namespace throng::client {

/// In place of a size: an equal share of what the others leave.
inline constexpr float rest = 0;

/// Side by side: `auto [list, detail] = columns(page, {rest, 480})`.
template <std::size_t count>
std::array<Rect, count> columns(Rect area, const float (&widths)[count], float gap = space::normal) {
    float left = area.w + gap, sharers = 0;
    for (const float width : widths) {
        left -= width + gap;
        sharers += width == rest ? 1 : 0;
    }
    std::array<Rect, count> parts;
    for (std::size_t i = 0; i < count; ++i)
        parts[i] = area.cut_left(widths[i] == rest ? left / sharers : widths[i], gap);
    return parts;
}

/// One above another.
template <std::size_t count>
std::array<Rect, count> rows(Rect area, const float (&heights)[count], float gap = space::snug) {
    std::array<Rect, count> parts = columns({area.y, area.x, area.h, area.w}, heights, gap);
    for (Rect& part : parts) part = {part.y, part.x, part.h, part.w};
    return parts;
}

enum class Anchor : std::uint8_t {
    TopLeft,
    Top,
    TopRight,
    Left,
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight
};

/// A box of this size in a corner of the area, at the middle of a side, or at its centre.
inline Rect anchored(Rect area, Anchor anchor, Vec2 size) {
    const std::size_t across = index_of(anchor) % 3, down = index_of(anchor) / 3;
    return {area.x + (area.w - size.x) * static_cast<float>(across) / 2,
            area.y + (area.h - size.y) * static_cast<float>(down) / 2, size.x, size.y};
}

} // namespace throng::client
