#pragma once

#include <string_view>

namespace throng::client {

/// A request for one of the sounds in assets/sounds/effects.toml.
struct Cue {
    std::string_view sound;
    float pan = 0; ///< -1 left to 1 right
    float gain = 1;
    int step = 0; ///< how far up a climbing sound is
};

} // namespace throng::client
