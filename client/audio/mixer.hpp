#pragma once

#include "client/audio/cue.hpp"
#include "shared/base/clock.hpp"

#include <memory>

union SDL_Event;

namespace throng::client {

/// The Master, Music and SFX buses on the audio device. With no device every call does nothing.
class Mixer {
public:
    Mixer();
    ~Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    void handle(const SDL_Event& event);
    /// Call once a frame. A device that was lost, or has been plugged in, is taken up.
    void keep_device_open(Seconds now);
    bool has_device() const { return parts_ != nullptr; }

    void set_volumes(float master, float music, float effects);

    /// Themes cross-fade, and `intensity`, from 0 to 1, brings in their layers. One that there is no recipe
    /// for is played as "run".
    void set_music(std::string_view theme, float intensity);

    /// Dropped when the sound is at its cap or started a moment ago.
    void play(const Cue& cue, Seconds now);

private:
    struct Parts;

    void open();
    void close();

    std::unique_ptr<Parts> parts_;
    bool expects_device_ = false;
    Seconds next_try_ = 0;
};

} // namespace throng::client
