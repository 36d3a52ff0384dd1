#pragma once

#include "client/render/palette.hpp"
#include "shared/math/trig.hpp"

// Curves of an age in seconds or a share from 0 to 1, so that most things need no state to move.
namespace throng::client {

/// The age of something that has not happened.
inline constexpr double long_ago = -1e6;

/// A plucked spring: 1 at first, then swinging about 0 until it rests.
inline float spring(float age, float hertz = 4.5f, float damping = 9) {
    return age * damping > 6 || age < 0 ? 0 : std::exp(-damping * age) * std::cos(tau * hertz * age);
}

inline float ease_out(float share) {
    const float left = 1 - saturated(share);
    return 1 - left * left * left;
}

/// From 0 to 1, a little past it on the way.
inline float overshoot(float share) {
    const float t = saturated(share) - 1;
    return 1 + t * t * (2.7f * t + 1.7f);
}

/// Between 0 and 1, `hertz` times a second.
inline float throb(double seconds, float hertz) {
    return 0.5f + 0.5f * static_cast<float>(std::sin(seconds * hertz * tau));
}

/// The share of the way to a target to move in this frame, whatever the frame rate.
inline float approach(float rate, float seconds) {
    return 1 - std::exp(-rate * seconds);
}

} // namespace throng::client
