#include "client/render/silhouette.hpp"

#include "shared/math/trig.hpp"

#include <algorithm>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

namespace throng::client {
namespace {

using Figure = Stroke::Figure;
using Paint = Stroke::Paint;
using Parts = std::function<std::string_view(std::string_view)>;

constexpr float degree = pi / 180;

Vec2 turned(Vec2 v, Vec2 axis) {
    return v * axis.x + perpendicular(v) * axis.y;
}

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
    const float slope = (radius_a - radius_b) / distance(a, b);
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

std::optional<Stroke> make_figure(const std::string& name, std::vector<float> n) {
    const std::size_t count = n.size();
    n.resize(std::max<std::size_t>(count, 6));
    Stroke stroke{.sizes = {n[2], n[3], n[4]}, .origin = {n[0], n[1]}};
    if (name == "circle" && count == 3) return stroke;
    if (name == "ring" && count == 4) {
        stroke.figure = Figure::Ring;
    } else if (name == "arc" && count == 6) {
        stroke.figure = Figure::Arc;
        stroke.axis = unit_at((n[4] + n[5]) * 0.5f * degree);
        const Vec2 end = unit_at((n[5] - n[4]) * 0.5f * degree);
        stroke.sizes = {n[2], n[3], end.x, end.y};
    } else if (name == "box" && (count == 5 || count == 6)) {
        stroke.figure = Figure::Box;
        stroke.axis = unit_at(n[5] * degree);
    } else if (name == "cone" && count == 6) {
        stroke = {.figure = Figure::Cone, .points = {{n[0], n[1]}, {n[3], n[4]}}, .sizes = {n[2], n[5]}};
    } else if (name == "star" && count == 5) {
        stroke.figure = Figure::Polygon;
        stroke.sizes = {0.6f};
        for (int i = 0; i < 2 * rounded(n[2]); ++i)
            stroke.points.push_back(unit_at(pi * i / n[2] - pi / 2) * (n[3 + i % 2] - 0.6f));
    } else if ((name == "line" || name == "poly") && count >= 5 && count % 2 == 1) {
        stroke = {.figure = name == "line" ? Figure::Line : Figure::Polygon, .sizes = {n[0]}};
        for (std::size_t i = 1; i < count; i += 2) stroke.points.emplace_back(n[i], n[i + 1]);
    } else {
        return std::nullopt;
    }
    return stroke;
}

Stroke moved(Stroke stroke, Vec2 origin, float scale, float radians) {
    const Vec2 axis = unit_at(radians);
    stroke.origin = origin + turned(stroke.origin, axis) * scale;
    stroke.axis = turned(stroke.axis, axis);
    stroke.scale *= scale;
    return stroke;
}

Stroke reflected(Stroke stroke) {
    stroke.origin.x = -stroke.origin.x;
    stroke.axis.y = -stroke.axis.y;
    stroke.mirrored = !stroke.mirrored;
    return stroke;
}

void add_step(Silhouette& drawing, const std::string& step, const Parts& part) {
    static constexpr std::array<std::string_view, 5> paints{"body", "shade", "light", "ink", "cut"};
    std::istringstream words(step);
    std::string word;
    std::optional<Paint> paint;
    bool both = false;
    int around = 1;
    while (words >> word) {
        if (const auto found = std::ranges::find(paints, word); found != paints.end())
            paint = static_cast<Paint>(found - paints.begin());
        else if (word == "both")
            both = true;
        else if (word == "around")
            words >> around;
        else
            break;
    }
    if (word.empty()) return;
    std::string used;
    if (word == "use") words >> used;
    std::vector<float> numbers;
    for (float number = 0; words >> number;) numbers.push_back(number);

    Silhouette added;
    if (word == "use" && (numbers.size() == 3 || numbers.size() == 4)) {
        numbers.resize(4);
        for (const Stroke& stroke : parse_silhouette(part(used), part))
            added.push_back(moved(stroke, {numbers[0], numbers[1]}, numbers[2], numbers[3] * degree));
    } else if (const std::optional<Stroke> figure = make_figure(word, numbers)) {
        added.push_back(*figure);
    }
    if (added.empty() || !words.eof()) throw std::runtime_error("Cannot draw '" + step + "'.");
    for (Stroke& stroke : added) {
        if (paint && stroke.paint == Paint::Body) stroke.paint = *paint;
        for (int turn = 0; turn < around; ++turn) {
            drawing.push_back(moved(stroke, {}, 1, tau * turn / around));
            if (both) drawing.push_back(reflected(drawing.back()));
        }
    }
}

} // namespace

Silhouette parse_silhouette(std::string_view text, const Parts& part) {
    Silhouette drawing;
    std::istringstream steps{std::string(text)};
    for (std::string step; std::getline(steps, step, ';');) add_step(drawing, step, part);
    return drawing;
}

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
