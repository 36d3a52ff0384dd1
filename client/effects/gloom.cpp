#include "client/effects/gloom.hpp"

#include "client/effects/easing.hpp"

namespace throng::client {

Gloom::Gloom(std::size_t enemies, Vec2 middle, double seconds)
    : middle_(middle), strength_(saturated((static_cast<float>(enemies) - gloom_style.from_enemies) /
                                           gloom_style.over_enemies)),
      swell_(swell_style.depth *
             saturated((static_cast<float>(enemies) - swell_style.from_enemies) / swell_style.over_enemies)),
      phase_(static_cast<float>(std::fmod(seconds * swell_style.hertz, 1.0))),
      bend_phase_(static_cast<float>(std::fmod(seconds * swell_style.bend_hertz, 1.0))) {
    if (swell_ == 0) return;
    for (int i = 0; i < steps; ++i) {
        // Narrow crests between wide troughs.
        const float height = throb(i, 1.f / steps);
        wave_[i] = 1 - height * height;
    }
}

} // namespace throng::client
