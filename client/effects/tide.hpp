#pragma once

#include "client/effects/easing.hpp"
#include "client/render/shapes.hpp"

namespace throng::client {

/// What the eye remembers of the chaff. They die by the thousand, so their deaths are shown together.
struct Tide {
    /// One body's last moment.
    struct Pop {
        Vec2 position;
        double time;
    };

    /// The deaths in one place, which have not yet made a ripple.
    struct Splash {
        Vec2 sum{};
        int deaths = 0;
        double began = 0;

        Vec2 middle() const { return sum / static_cast<float>(deaths); }
    };

    std::vector<Pop> pops;
    std::vector<Splash> splashes;
    int streak = 0; ///< deaths with no pause between them
    float heat = 0; ///< the deaths of the last moments
    double grew = long_ago;

    std::vector<std::uint32_t> in_view; ///< places among the scene's enemies
    std::vector<std::uint8_t> density;
};

} // namespace throng::client
