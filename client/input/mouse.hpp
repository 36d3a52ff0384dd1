#pragma once

#include "shared/math/vec.hpp"

namespace throng::client {

/// In one frame. A finger is one too.
struct Mouse {
    Vec2 position_px{-1, -1};
    bool moved = false;
    bool held = false;
    bool clicked = false;
    bool right_clicked = false;
    bool middle_clicked = false;
    float wheel = 0; ///< notches, upward
};

} // namespace throng::client
