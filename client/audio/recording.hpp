#pragma once

#include "client/audio/synth.hpp"

namespace throng::client {

/// A mod's WAV file, scaled so that its loudest moment is `peak`. Throws a sentence if it cannot be played.
Samples decode_recording(std::string_view wav, float peak);

} // namespace throng::client
