#include "shared/math/trig.hpp"

namespace throng {

float sine(float radians) {
    float x = wrapped_angle(radians);
    if (x > pi / 2) x = pi - x;
    if (x < -pi / 2) x = -pi - x;
    // Taylor's series, nested; within 4e-6 over a quarter turn.
    const float xx = x * x;
    return x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72))));
}

float cosine(float radians) {
    return sine(radians + pi / 2);
}

float angle_of(Vec2 v) {
    const float across = std::abs(v.x);
    const float down = std::abs(v.y);
    if (across == 0 && down == 0) return 0;
    // Halving the angle brings the tangent under 0.42, where the series is within 1e-5.
    const float tangent = across > down ? down / across : across / down;
    const float t = tangent / (1 + std::sqrt(1 + tangent * tangent));
    const float tt = t * t;
    float angle = 2 * t * (1 - tt * (1 / 3.f - tt * (1 / 5.f - tt * (1 / 7.f - tt / 9))));
    if (down >= across) angle = pi / 2 - angle;
    if (v.x < 0) angle = pi - angle;
    return v.y < 0 ? -angle : angle;
}

} // namespace throng
