#pragma once

#include "client/render/shapes.hpp"

#include <optional>

namespace throng::client {

/// What a window of this size shows of the world: 1080 high, and wider with the window up to 21:9.
Vec2 view_half_for(Vec2 window_px);

/// What the camera is to show.
struct Aim {
    std::optional<Vec2> centre; ///< in place of the scene's own player
    float zoom = 1;
};

class Camera {
public:
    void jump_to(Vec2 position) { position_ = position; }
    void follow(Vec2 target, float seconds);

    void kick(Vec2 offset);
    void shake(float pixels) { shake_ = std::max(shake_, pixels); }
    void pulse() { pulse_age_ = 0; }

    /// `strength` scales kicks, shakes and pulses.
    View view(Vec2 half, float strength) const;

private:
    Vec2 position_{};
    Vec2 kick_{};
    Vec2 kick_velocity_{};
    float shake_ = 0;
    float shake_phase_ = 0;
    float pulse_age_ = 10;
};

} // namespace throng::client
