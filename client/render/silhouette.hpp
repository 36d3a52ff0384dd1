#pragma once

#include "shared/math/vec.hpp"

#include <array>
#include <functional>
#include <string_view>
#include <vector>

namespace throng::client {

/// One step of a drawing, in the notation of docs/contributing.md.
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

/// `part` gives the text of a drawing named by `use`. Throws a sentence on a mistake.
Silhouette parse_silhouette(std::string_view text,
                            const std::function<std::string_view(std::string_view)>& part);

/// Signed distances to the whole body and to its shaded, light and inked areas; negative inside.
std::array<float, 4> distances_at(const Silhouette& silhouette, Vec2 point);

} // namespace throng::client
