#pragma once

#include "client/render/shapes.hpp"

namespace throng::client {

inline constexpr struct {
    Colour colour = rgb(0x2c0a1e);
    float from_enemies = 500, over_enemies = 2000;
    float full_at = 820; ///< from the middle of the view
    float depth = 0.6f, unevenness = 0.022f;
} gloom_style;

/// Lengths are those of one wave.
inline constexpr struct {
    float from_enemies = 16000, over_enemies = 4000;
    float depth = 0.42f;
    float length = 210, hertz = 0.3f;
    float bend = 0.3f, bend_hertz = 0.05f; ///< by up to this share of a wave, in each of three directions
    std::array<Vec2, 3> bends{{{1 / 610.f, 1 / 1900.f}, {-1 / 1100.f, 1 / 470.f}, {1 / 370.f, -1 / 430.f}}};
} swell_style;

/// How a horde is shaded in one frame. A screen full of bodies would be a flat wall, so they darken away from
/// the player and unevenly. When they are too many to tell apart, swells of shade also roll inward.
class Gloom {
public:
    Gloom(std::size_t enemies, Vec2 middle, double seconds);

    Swatch shaded(const Swatch& swatch, Vec2 position, std::uint32_t id) const {
        if (strength_ == 0) return swatch;
        const float squared = length_squared(position - middle_);
        const float far = std::min(squared * (1 / (gloom_style.full_at * gloom_style.full_at)), 1.f);
        float dark = strength_ * (far * (2 - far) * gloom_style.depth +
                                  gloom_style.unevenness * static_cast<float>(id * 5 % 8));
        if (swell_ > 0) dark += (1 - dark) * swell_ * trough_at(position, std::sqrt(squared));
        return {blended(swatch.base, gloom_style.colour, dark),
                blended(swatch.near, gloom_style.colour, dark)};
    }

private:
    /// From 0 on a crest to 1 in a trough.
    float trough_at(Vec2 position, float from_middle) const {
        const auto bend = [&](std::size_t i) {
            return wave(dot(position, swell_style.bends[i]) + bend_phase_);
        };
        return wave(from_middle * (1 / swell_style.length) + phase_ +
                    2 * swell_style.bend * (bend(0) + bend(1) + bend(2)));
    }
    float wave(float turns) const { return wave_[static_cast<std::int64_t>(turns * steps) & (steps - 1)]; }

    static constexpr int steps = 256;
    std::array<float, steps> wave_{}; ///< a sine for each of 25,000 bodies would cost as much as all the rest
    Vec2 middle_;
    float strength_;
    float swell_;
    float phase_;
    float bend_phase_;
};

} // namespace throng::client
