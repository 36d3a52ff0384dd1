#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace throng {

/// A mod's PNG or WAV file.
struct Asset {
    std::string name;
    std::shared_ptr<const std::string> bytes; ///< null for none
    bool operator==(const Asset&) const = default;
};

inline constexpr float longest_sound_seconds = 10;

/// docs/modding.md has each key of these.
struct Voice {
    enum class Wave : std::uint8_t { Sine, Triangle, Square, Saw, Noise };

    Wave wave = Wave::Sine;
    std::vector<float> hz{440}, lowpass{16000}; ///< a number, or two that it glides between
    float highpass = 20;
    float at = 0, seconds = 0.1f, attack = 0.002f, gain = 1;
    bool hold = false;
    std::vector<float> notes{0}; ///< semitones
    float every = 0;
    bool operator==(const Voice&) const = default;
};

struct Timbre {
    float gain = 0.3f;
    std::vector<Voice> voices;
    bool operator==(const Timbre&) const = default;
};

struct SoundDef {
    Timbre timbre;
    Asset recording; ///< in place of the voices
    int cap = 3;
    float gap = 0.04f;
    bool tuned = false;
    std::vector<float> climb;
    bool operator==(const SoundDef&) const = default;

    static constexpr std::size_t spread_pitches = 4;
    std::size_t pitches() const { return !climb.empty() ? climb.size() : tuned ? 1 : spread_pitches; }
};

struct ThemeLayer {
    std::string instrument;
    std::vector<std::vector<int>> steps; ///< for each, its notes in semitones above A4
    float step = 0.25f;                  ///< beats
    float echo = 0, from = 0, pan = 0;
    bool operator==(const ThemeLayer&) const = default;
};

inline constexpr float faintest_echo = 0.05f;

struct ThemeDef {
    float bpm = 120;
    int beats = 32;
    std::vector<ThemeLayer> layers;
    bool operator==(const ThemeDef&) const = default;
};

} // namespace throng
