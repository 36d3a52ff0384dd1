#include "shared/sim/state/movement.hpp"

namespace throng {

bool move_player(PlayerMotion& motion, const Mobility& mobility, const Arena& arena, InputFrame input) {
    if (motion.dash_cooldown > 0) --motion.dash_cooldown;
    if (mobility.speed == 0) {
        motion.dash_left = 0;
        return false;
    }
    if ((input.move_x != 0 || input.move_y != 0) && motion.dash_left == 0) {
        motion.heading_x = input.move_x;
        motion.heading_y = input.move_y;
    }

    const bool dashed = (input.buttons & DashButton) && motion.dash_cooldown == 0 && mobility.dash_ticks > 0;
    if (dashed) {
        motion.dash_cooldown = mobility.dash_cooldown;
        motion.dash_left = mobility.dash_speed > 0 ? mobility.dash_ticks : 0;
    }

    Vec2 velocity = limited(Vec2(input.move_x, input.move_y) / 127.f, 1) * static_cast<float>(mobility.speed);
    const Footing footing = arena.footing_at(motion.position);
    velocity = velocity * footing.speed + footing.drift + mobility.push;
    if (motion.dash_left > 0) {
        --motion.dash_left;
        velocity = motion.facing() * static_cast<float>(mobility.dash_speed);
    }
    Vec2 goal = motion.position + velocity * tick_seconds;
    if (mobility.leash > 0)
        goal = mobility.anchor + limited(goal - mobility.anchor, static_cast<float>(mobility.leash));
    const Vec2 steps = arena.reached(motion.position, goal, player_body_radius) * motion_steps_per_pixel;
    motion.position = rounded(steps) / motion_steps_per_pixel;
    return dashed;
}

} // namespace throng
