#pragma once

#include "client/input/input.hpp"
#include "shared/sim/state/input.hpp"

namespace throng::client {

/// A screen sets these for a player in each frame that no menu holds their keys. Otherwise they stand still.
struct Steering {
    bool takes_controls = false;
    std::optional<Vec2> by_mouse;
    std::uint8_t clicked_buttons = 0;

    Controls take(const Input& input) {
        if (!std::exchange(takes_controls, false)) return {};
        Controls controls{by_mouse.value_or(input.movement()), std::exchange(clicked_buttons, 0)};
        if (input.pressed(Verb::Dash) || input.mouse().right_clicked) controls.pressed |= DashButton;
        for (int i = 0; i < quick_time_buttons; ++i)
            if (input.pressed(nth(Verb::Quick1, i))) controls.pressed |= QuickTimeButton0 << i;
        return controls;
    }
};

} // namespace throng::client
