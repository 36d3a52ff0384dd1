#pragma once

#include "tests/support/catch.hpp"

#include <SDL.h>

namespace throng::client {

/// Plugged in for as long as it lives. The game hears a change in its next frame.
class VirtualPad {
public:
    VirtualPad()
        : pad_(SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0))) {
        REQUIRE(pad_);
        for (const auto trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT})
            tilt(trigger, SDL_JOYSTICK_AXIS_MIN);
    }
    ~VirtualPad() {
        const SDL_JoystickID id = SDL_JoystickInstanceID(pad_);
        SDL_JoystickClose(pad_);
        for (int index = 0; index < SDL_NumJoysticks(); ++index)
            if (SDL_JoystickGetDeviceInstanceID(index) == id) SDL_JoystickDetachVirtual(index);
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;

    void hold(SDL_GameControllerButton button, bool down) {
        SDL_JoystickSetVirtualButton(pad_, button, down);
    }
    void tilt(SDL_GameControllerAxis axis, int value) {
        SDL_JoystickSetVirtualAxis(pad_, axis, static_cast<Sint16>(value));
    }

private:
    SDL_Joystick* pad_;
};

} // namespace throng::client
