#pragma once

#include <map>
#include <string>
#include <vector>

// Every sound and note is computed at start from the recipes in assets/sounds/.
namespace throng::client {

inline constexpr int sample_rate = 44100;

/// One channel, from -1 to 1.
using Samples = std::vector<float>;

struct Effect {
    std::vector<Samples> pitches; ///< the same sound a little higher and lower, or the steps of a climb
    bool climbs = false;
    int cap = 3;               ///< how many may sound at once
    float gap_seconds = 0.04f; ///< the least time between two starts
};

struct MusicLayer {
    Samples loop;
    float from_intensity = 0; ///< it is heard at this intensity and above
    float pan = 0;
};

/// Its layers are equally long and play in step.
using Theme = std::vector<MusicLayer>;

std::map<std::string, Effect, std::less<>> synthesise_effects();
Theme synthesise_theme(std::string_view name);

} // namespace throng::client
