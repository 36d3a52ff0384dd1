#pragma once

#include "client/audio/cue.hpp"
#include "shared/base/clock.hpp"
#include "shared/base/translation.hpp"

#include <memory>
#include <string>
#include <vector>

union SDL_Event;

namespace throng {
struct Art;
}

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

    /// In place of the built-in sounds. Returns a sentence for each recording that cannot be played.
    std::vector<Sentence> use(std::shared_ptr<const Art> art);

    void set_volumes(float master, float music, float effects);

    /// Themes cross-fade, and `intensity`, from 0 to 1, brings in their layers.
    void set_music(std::string_view theme, float intensity);

    /// Dropped when the sound is at its cap or started a moment ago.
    void play(const Cue& cue, Seconds now);

private:
    struct Parts;

    void open();
    void close();
    std::vector<Sentence> load_effects();

    std::shared_ptr<const Art> art_;
    std::unique_ptr<Parts> parts_;
    bool expects_device_ = false;
    Seconds next_try_ = 0;
};

} // namespace throng::client
