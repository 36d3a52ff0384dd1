#include "client/effects/camera.hpp"

#include "client/effects/easing.hpp"

namespace throng::client {

namespace {

constexpr struct {
    float grip = 12;
    float kick_stiffness = 900, kick_damping = 26, longest_kick = 12;
    float shake_decay = 7, shake_speed = 70;
    float pulse_zoom = 0.07f, pulse_seconds = 1.1f;
} camera_style;

} // namespace

Vec2 view_half_for(Vec2 window_px) {
    const float aspect = window_px.x / window_px.y;
    const float half_width = std::min(view_half_size.y * aspect, widest_view_half_width);
    return {half_width, half_width / aspect};
}

void Camera::follow(Vec2 target, float seconds) {
    position_ += (target - position_) * approach(camera_style.grip, seconds);
    // Small steps keep the spring stable in a slow frame.
    const int steps = 1 + static_cast<int>(seconds * 120);
    for (int i = 0; i < steps; ++i) {
        kick_velocity_ -= (kick_ * camera_style.kick_stiffness + kick_velocity_ * camera_style.kick_damping) *
                          (seconds / steps);
        kick_ += kick_velocity_ * (seconds / steps);
    }
    shake_ *= 1 - approach(camera_style.shake_decay, seconds);
    shake_phase_ = std::fmod(shake_phase_ + seconds * camera_style.shake_speed, 100 * tau);
    pulse_age_ += seconds;
}

void Camera::kick(Vec2 offset) {
    kick_ = limited(kick_ + offset, camera_style.longest_kick);
}

View Camera::view(Vec2 half, float strength) const {
    const Vec2 tremble = Vec2(std::sin(shake_phase_), std::cos(shake_phase_ * 1.37f)) * shake_;
    const float zoom = camera_style.pulse_zoom * ease_out(pulse_age_ * 8) *
                       (1 - ease_out(pulse_age_ / camera_style.pulse_seconds));
    return {position_ + (kick_ + tremble) * strength, half * (1 - zoom * strength)};
}

} // namespace throng::client
