#pragma once

#include "shared/math/vec.hpp"

#include <array>
#include <functional>
#include <string_view>
#include <vector>

namespace throng {

/// One step of a drawing, in the notation of docs/modding.md.
struct Stroke {
    enum class Figure : std::uint8_t { Circle, Ring, Arc, Box, Line, Cone, Polygon };
    enum class Paint : std::uint8_t { Body, Shade, Light, Ink, Cut };
    Figure figure = Figure::Circle;
    Paint paint = Paint::Body;
    std::vector<Vec2> points;
    std::array<float, 4> sizes{};
    Vec2 origin{}; ///< with `axis`, `scale` and `mirrored`, carries the figure into the drawing
    Vec2 axis{1, 0};
    float scale = 1;
    bool mirrored = false;
};

using Silhouette = std::vector<Stroke>;

/// Figures and the corners of their paths, which is what baking one costs.
std::size_t size_of(const Silhouette& drawing);

/// `part` gives the text of a drawing named by `use`. Throws a sentence on a mistake.
Silhouette parse_silhouette(std::string_view text,
                            const std::function<std::string_view(std::string_view)>& part);

inline Vec2 turned(Vec2 v, Vec2 axis) {
    return v * axis.x + perpendicular(v) * axis.y;
}

} // namespace throng
