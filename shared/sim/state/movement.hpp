#pragma once

#include "shared/sim/state/arena.hpp"
#include "shared/sim/state/input.hpp"

namespace throng {

/// Positions stay on a lattice this fine, so snapshots carry them exactly and prediction replays exactly.
inline constexpr float motion_steps_per_pixel = 16;

/// All that movement changes.
struct PlayerMotion {
    Vec2 position{};
    std::int8_t heading_x = 127; ///< the last direction steered, which a dash keeps
    std::int8_t heading_y = 0;
    Tick dash_left = 0;
    Tick dash_cooldown = 0;
    THRONG_FIELDS(position, heading_x, heading_y, dash_left, dash_cooldown)
    bool operator==(const PlayerMotion&) const = default;

    Vec2 facing() const { return direction_of(Vec2(heading_x, heading_y)); }
};

/// All that movement reads from a player's build and state.
struct Mobility {
    std::int32_t speed = 0;      ///< px/s; 0 holds the player still
    std::int32_t dash_speed = 0; ///< px/s; 0 makes the dash a button with no movement
    Tick dash_ticks = 0;         ///< 0 takes the button away
    Tick dash_cooldown = 0;
    std::int32_t leash = 0; ///< how far from `anchor` a fallen player's lure can go; 0 for anyone else
    Vec2 anchor{};
    Vec2 push{}; ///< whole px/s, from enemies; a dash breaks free of it

    THRONG_FIELDS(speed, dash_speed, dash_ticks, dash_cooldown, leash, anchor, push)
    bool operator==(const Mobility&) const = default;
};

/// One tick of movement, on the server and in prediction alike. True when the dash button took effect.
bool move_player(PlayerMotion& motion, const Mobility& mobility, const Arena& arena, InputFrame input);

} // namespace throng
