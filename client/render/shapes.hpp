#pragma once

#include "client/render/palette.hpp"
#include "shared/math/trig.hpp"

#include <vector>

namespace throng::client {

/// A silhouette's place in the atlas.
using Cell = std::uint16_t;

/// Which part of a form shows.
enum class Trim : std::uint8_t { Whole, Brackets, FourArcs, Sector, Glow, Shade };

/// One instance, as the shaders read it. A sprite is a silhouette from the atlas; a form is a rounded box,
/// which covers discs, rings and lines too.
struct Shape {
    Vec2 centre{};
    Vec2 half{};
    Vec2 axis{1, 0}; ///< where its own x points
    Colour colour;
    Colour second;
    Colour third;
    Colour rim;
    float corner = 0; ///< a form's corner radius
    float line = 0;   ///< a form's outline in its own units; a sprite's rim in tenths of `half`
    float span = 0;   ///< half a sector's angle, or the length of a bracket
    float inside = 1; ///< opacity within the outline
    Fill fill;
    Cell cell = 0;
    Trim trim = Trim::Whole;
    std::uint8_t flash = 0;

    Shape& outlined(float width, float opacity_inside = 0) {
        line = width;
        inside = opacity_inside;
        return *this;
    }
    Shape& trimmed(Trim how, float extent = 0) {
        trim = how;
        span = extent;
        return *this;
    }
    Shape& rimmed(Colour with, float width) {
        rim = with;
        line = width;
        return *this;
    }
    Shape& filled(Fill with, const Swatch& swatch) {
        fill = with;
        second = swatch.near;
        third = blended(swatch.near, bright, 0.6f);
        return *this;
    }
};

/// Forms are drawn first, then the shadows if the layer has them, then the crowd, then the other sprites.
struct Batch {
    std::vector<Shape> forms;
    std::vector<Shape> crowd;
    std::vector<Shape> sprites;

    Shape& sprite(Cell cell, Vec2 centre, float radius, Colour colour, Vec2 axis = {1, 0}) {
        return sprites.emplace_back(
            Shape{.centre = centre, .half = Vec2(radius), .axis = axis, .colour = colour, .cell = cell});
    }
    /// A cheaper sprite, for what comes in thousands. It must be opaque, with a simple fill and a rim of ink.
    Shape& in_crowd(Cell cell, Vec2 centre, float radius, const Swatch& swatch, Fill fill, Vec2 axis) {
        // Filled in place, since copying a shape that has just been written stalls the processor.
        Shape& shape = crowd.emplace_back();
        shape.centre = centre;
        shape.half = Vec2(radius);
        shape.axis = axis;
        shape.colour = swatch.base;
        shape.second = swatch.near;
        shape.fill = fill;
        shape.cell = cell;
        return shape;
    }
    Shape& box(Vec2 centre, Vec2 half, float corner, Colour colour, Vec2 axis = {1, 0}) {
        return forms.emplace_back(
            Shape{.centre = centre, .half = half, .axis = axis, .colour = colour, .corner = corner});
    }
    Shape& disc(Vec2 centre, float radius, Colour colour, Vec2 axis = {1, 0}) {
        return box(centre, Vec2(radius), radius, colour, axis);
    }
    Shape& ring(Vec2 centre, float radius, float width, Colour colour, Vec2 axis = {1, 0}) {
        return disc(centre, radius, colour, axis).outlined(width);
    }
    Shape& glow(Vec2 centre, float radius, Colour colour) {
        return disc(centre, radius, colour).trimmed(Trim::Glow);
    }
    Shape& stroke(Vec2 from, Vec2 to, float radius, Colour colour) {
        return box((from + to) * 0.5f, {distance(from, to) * 0.5f + radius, radius}, radius, colour,
                   direction_of(to - from));
    }
    /// A ring that fills clockwise from the top.
    Shape& dial(Vec2 centre, float radius, float width, float share, Colour colour) {
        const float half_angle = saturated(share) * pi;
        return ring(centre, radius, width, colour, {std::sin(half_angle), -std::cos(half_angle)})
            .trimmed(Trim::Sector, half_angle);
    }
    std::size_t silhouettes() const { return crowd.size() + sprites.size(); }
    void clear() {
        forms.clear();
        crowd.clear();
        sprites.clear();
    }
};

/// The part of a plane that fills the window.
struct View {
    Vec2 centre{};
    Vec2 half{1, 1};
    bool sees(Vec2 point, float margin) const { return inside(point - centre, half + margin); }
};

/// All that the renderer needs for one picture of the world, bottom layer first.
struct WorldFrame {
    View view;
    Vec2 arena_half{};
    FloorDef floor{.checker = 0.04f};
    float seconds = 0;
    Batch ground;
    Batch tide;
    Batch loot; ///< and all else on the ground that chaff must not hide
    Batch bodies;
    Batch effects;
    Batch numbers;
    Batch threats;
    Batch players;
    Colour vignette;
    Colour flash;

    void clear() {
        for (Batch* batch : {&ground, &tide, &loot, &bodies, &effects, &numbers, &threats, &players})
            batch->clear();
        vignette = flash = {};
    }
};

} // namespace throng::client
