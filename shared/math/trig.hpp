#pragma once

#include "shared/math/vec.hpp"

// The standard library's trigonometry differs between platforms, so the simulation uses this.
namespace throng {

inline constexpr float pi = 3.14159265f;
inline constexpr float tau = 2 * pi;

float sine(float radians);
float cosine(float radians);

/// From -pi to pi; 0 for the zero vector.
float angle_of(Vec2 v);

inline Vec2 unit_at(float radians) {
    return {cosine(radians), sine(radians)};
}

inline Vec2 rotated(Vec2 v, float radians) {
    const Vec2 turn = unit_at(radians);
    return v * turn.x + perpendicular(v) * turn.y;
}

/// The same direction, from -pi to pi.
inline float wrapped_angle(float radians) {
    return radians - tau * std::floor(radians / tau + 0.5f);
}

} // namespace throng
