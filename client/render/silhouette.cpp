#include "client/render/silhouette.hpp"

#include <algorithm>

namespace throng::client {
namespace {

using Figure = Stroke::Figure;
using Paint = Stroke::Paint;

float to_segment(Vec2 p, Vec2 a, Vec2 b) {
    const float along = std::clamp(dot(p - a, b - a) / std::max(length_squared(b - a), 1e-6f), 0.f, 1.f);
    return distance(p, a + (b - a) * along);
}

float to_polygon(Vec2 p, const std::vector<Vec2>& corners) {
    float nearest = 1e6f;
    bool enclosed = false;
    Vec2 a = corners.back();
    for (const Vec2 b : corners) {
        nearest = std::min(nearest, to_segment(p, a, b));
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y))
            enclosed = !enclosed;
        a = b;
    }
    return enclosed ? -nearest : nearest;
}

/// The hull of two circles.
float to_cone(Vec2 p, Vec2 a, Vec2 b, float radius_a, float radius_b) {
    const Vec2 along = direction_of(b - a);
    const Vec2 q{std::abs(dot(p - a, perpendicular(along))), dot(p - a, along)};
    const float slope = (radius_a - radius_b) / std::max(distance(a, b), 1e-3f);
    const Vec2 normal{std::sqrt(std::max(1 - slope * slope, 0.f)), slope};
    const float reach = dot(q, perpendicular(normal));
    if (reach < 0) return distance(p, a) - radius_a;
    if (reach > normal.x * distance(a, b)) return distance(p, b) - radius_b;
    return dot(q, normal) - radius_a;
}

float to_figure(const Stroke& stroke, Vec2 p) {
    const auto& [first, second, third, fourth] = stroke.sizes;
    const std::vector<Vec2>& points = stroke.points;
    switch (stroke.figure) {
    case Figure::Circle: return length(p) - first;
    case Figure::Ring: return std::abs(length(p) - first) - second;
    case Figure::Arc:
        if (p.x >= third * length(p)) return std::abs(length(p) - first) - second;
        return distance({p.x, std::abs(p.y)}, Vec2(third, fourth) * first) - second;
    case Figure::Box: {
        const Vec2 q{std::abs(p.x) - first + third, std::abs(p.y) - second + third};
        return length({std::max(q.x, 0.f), std::max(q.y, 0.f)}) + std::min(std::max(q.x, q.y), 0.f) - third;
    }
    case Figure::Line: {
        float nearest = 1e6f;
        for (std::size_t i = 1; i < points.size(); ++i)
            nearest = std::min(nearest, to_segment(p, points[i - 1], points[i]));
        return nearest - first;
    }
    case Figure::Cone: return to_cone(p, points[0], points[1], first, second);
    case Figure::Polygon: return to_polygon(p, points) - first;
    }
    return 0;
}

} // namespace

std::array<float, 4> distances_at(const Silhouette& silhouette, Vec2 point) {
    std::array<float, 4> distances{99, 99, 99, 99};
    for (const Stroke& stroke : silhouette) {
        Vec2 local = turned(point - stroke.origin, {stroke.axis.x, -stroke.axis.y}) / stroke.scale;
        if (stroke.mirrored) local.x = -local.x;
        const float edge = to_figure(stroke, local) * stroke.scale;
        if (stroke.paint == Paint::Cut) {
            distances[0] = std::max(distances[0], -edge);
            continue;
        }
        // Ink only marks what is already there. Any paint covers the others.
        if (stroke.paint != Paint::Ink) distances[0] = std::min(distances[0], edge);
        for (std::size_t tone = 1; tone < distances.size(); ++tone)
            distances[tone] = tone == static_cast<std::size_t>(stroke.paint)
                                  ? std::min(distances[tone], edge)
                                  : std::max(distances[tone], -edge);
    }
    return distances;
}

} // namespace throng::client
