#pragma once

#include "shared/math/vec.hpp"

namespace throng::client {

/// In interface units. Layouts are made by cutting strips off a rectangle's sides.
struct Rect {
    float x = 0, y = 0, w = 0, h = 0;

    static Rect around(Vec2 centre, float width, float height) {
        return {centre.x - width / 2, centre.y - height / 2, width, height};
    }
    float right() const { return x + w; }
    float bottom() const { return y + h; }
    Vec2 centre() const { return {x + w / 2, y + h / 2}; }
    bool contains(Vec2 p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }

    Rect inset(float dx, float dy) const { return {x + dx, y + dy, w - 2 * dx, h - 2 * dy}; }
    Rect inset(float by) const { return inset(by, by); }
    Rect moved(float dx, float dy) const { return {x + dx, y + dy, w, h}; }

    Rect cut_top(float size, float gap = 0) {
        const Rect strip{x, y, w, size};
        y += size + gap;
        h -= size + gap;
        return strip;
    }
    Rect cut_bottom(float size, float gap = 0) {
        h -= size + gap;
        return {x, bottom() + gap, w, size};
    }
    Rect cut_left(float size, float gap = 0) {
        const Rect strip{x, y, size, h};
        x += size + gap;
        w -= size + gap;
        return strip;
    }
    Rect cut_right(float size, float gap = 0) {
        w -= size + gap;
        return {right() + gap, y, size, h};
    }

    /// One of `count` equal columns.
    Rect column(std::size_t index, std::size_t count, float gap) const {
        const float width = (w + gap) / static_cast<float>(count);
        return {x + width * static_cast<float>(index), y, width - gap, h};
    }
    /// A place in a grid of rows `height` tall that starts at the top.
    Rect cell(std::size_t index, std::size_t columns, float height, float gap) const {
        const std::size_t row = index / columns;
        return Rect{x, y + (height + gap) * static_cast<float>(row), w, height}.column(index % columns,
                                                                                       columns, gap);
    }
};

} // namespace throng::client
