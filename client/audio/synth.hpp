#pragma once

#include "shared/content/art/art.hpp"

// Every sound and note is computed from a recipe.
namespace throng::client {

inline constexpr int sample_rate = 44100;

/// One channel, from -1 to 1.
using Samples = std::vector<float>;

struct MusicLayer {
    Samples loop;
    float from_intensity = 0; ///< it is heard at this intensity and above
    float pan = 0;
};

/// Its layers are equally long and play in step.
using Theme = std::vector<MusicLayer>;

/// The same sound a little higher and lower, or the steps of a climb.
std::vector<Samples> synthesise_effect(const SoundDef& sound);

/// One that there is no recipe for is played as "run".
const ThemeDef& theme_named(const Art& art, std::string_view name);
Theme synthesise_theme(const Art& art, std::string_view name);

} // namespace throng::client
