#pragma once

#include <glm/vec2.hpp>

#include <cmath>

namespace throng {

/// World pixels; y grows downward.
using Vec2 = glm::vec2;

inline float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
inline float length_squared(Vec2 v) {
    return dot(v, v);
}
inline float length(Vec2 v) {
    return std::sqrt(dot(v, v));
}
inline float distance(Vec2 a, Vec2 b) {
    return length(a - b);
}
inline bool within(Vec2 a, Vec2 b, float reach) {
    return length_squared(a - b) <= reach * reach;
}
inline Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}

/// The unit vector along `v`, or `fallback` when `v` has no direction.
inline Vec2 direction_of(Vec2 v, Vec2 fallback = {1, 0}) {
    const float size = length(v);
    return size > 1e-4f ? v / size : fallback;
}

inline Vec2 limited(Vec2 v, float max_length) {
    const float size = length(v);
    return size > max_length ? v * (max_length / size) : v;
}

/// Keeps a point inside the rectangle that reaches `half_size` from the origin.
inline Vec2 clamped(Vec2 point, Vec2 half_size) {
    const auto axis = [](float value, float half) {
        return value < -half ? -half : value > half ? half : value;
    };
    return {axis(point.x, half_size.x), axis(point.y, half_size.y)};
}

/// From the middle of a rectangle along a direction, as far as its edge.
inline Vec2 to_edge(Vec2 direction, Vec2 half_size) {
    const float across = std::abs(direction.x) / half_size.x, down = std::abs(direction.y) / half_size.y;
    return direction / (across > down ? across : down);
}

inline bool inside(Vec2 point, Vec2 half_size) {
    return std::abs(point.x) <= half_size.x && std::abs(point.y) <= half_size.y;
}

inline float mix(float from, float to, float share) {
    return from + (to - from) * share;
}
inline int rounded(float value) {
    return static_cast<int>(std::floor(value + 0.5f));
}
inline Vec2 rounded(Vec2 v) {
    return {rounded(v.x), rounded(v.y)};
}

} // namespace throng
