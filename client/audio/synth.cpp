#include "client/audio/synth.hpp"

#include "shared/math/random.hpp"

#include <algorithm>

namespace throng::client {
namespace {

using Wave = Voice::Wave;

std::size_t to_samples(double seconds) {
    return static_cast<std::size_t>(seconds * sample_rate);
}

float semitones(float steps) {
    return std::exp2(steps / 12);
}

/// A number, or a pair that it glides between.
struct Glide {
    float value;
    float factor;

    Glide(const std::vector<float>& ends, float scale, std::size_t samples)
        : value(ends.front() * scale),
          factor(std::pow(ends.back() / ends.front(), 1.f / static_cast<float>(samples))) {}
    float next() { return value *= factor; }
};

/// Rounds off a wave's jump at phase 0, which would otherwise alias into a whistle.
float softened_step(float phase, float step) {
    if (phase < step) return -(1 - phase / step) * (1 - phase / step);
    if (phase > 1 - step) return (1 + (phase - 1) / step) * (1 + (phase - 1) / step);
    return 0;
}

float oscillate(Wave wave, float phase, float step, Random& noise) {
    const auto saw = [step](float at) { return 2 * at - 1 - softened_step(at, step); };
    switch (wave) {
    case Wave::Sine: return std::sin(phase * tau);
    case Wave::Triangle: return 4 * std::abs(phase - 0.5f) - 1;
    case Wave::Square: return saw(phase) - saw(phase < 0.5f ? phase + 0.5f : phase - 0.5f);
    case Wave::Saw: return saw(phase);
    case Wave::Noise: return noise.between(-1, 1);
    }
    return 0;
}

void add_voice(Samples& out, const Voice& voice, float pitch, float start_seconds) {
    const std::size_t first = to_samples(start_seconds + voice.at), count = to_samples(voice.seconds);
    const float attack = std::max(voice.attack * sample_rate, 1.f);
    Glide step(voice.hz, pitch / sample_rate, count);
    Glide low(voice.lowpass, tau / sample_rate, count);
    const float high = voice.highpass * tau / sample_rate;

    out.resize(std::max(out.size(), first + count));
    Random noise{count};
    float phase = 0, smooth = 0, smoother = 0, rumble = 0;
    for (std::size_t i = 0; i < count; ++i) {
        phase += step.next();
        phase -= std::floor(phase);
        const float follow = low.next() / (1 + low.value);
        smooth += (oscillate(voice.wave, phase, step.value, noise) - smooth) * follow;
        smoother += (smooth - smoother) * follow;
        rumble += (smoother - rumble) * high / (1 + high);
        const float left = 1 - static_cast<float>(i) / static_cast<float>(count);
        const float fall = voice.hold ? std::min(left * 4, 1.f) : left * left * left;
        out[first + i] +=
            (smoother - rumble) * voice.gain * std::min(static_cast<float>(i) / attack, 1.f) * fall;
    }
}

/// A voice with `notes` repeats at each of those semitones, `every` so many seconds.
Samples play_voices(const Timbre& timbre, float pitch) {
    Samples out;
    for (const Voice& voice : timbre.voices)
        for (std::size_t i = 0; i < voice.notes.size(); ++i)
            add_voice(out, voice, pitch * semitones(voice.notes[i]), static_cast<float>(i) * voice.every);
    for (float& sample : out) sample *= timbre.gain;
    return out;
}

/// Repeats the layer's steps to fill the loop. Tails and echoes wrap round, so the loop has no seam.
Samples play_layer(const ThemeLayer& layer, const Timbre& instrument, double beat_seconds, int beats) {
    Samples loop(to_samples(beat_seconds * beats));
    std::map<int, Samples> played;
    for (std::size_t step = 0; static_cast<double>(step) * layer.step < beats; ++step)
        for (const int note : layer.steps[step % layer.steps.size()]) {
            Samples& sound = played[note];
            if (sound.empty()) sound = play_voices(instrument, semitones(static_cast<float>(note)));
            double beat = static_cast<double>(step) * layer.step;
            for (float gain = 1; gain > faintest_echo; gain *= layer.echo, beat += 0.75) {
                std::size_t at = to_samples(beat * beat_seconds) % loop.size();
                for (const float sample : sound) {
                    loop[at] += sample * gain;
                    if (++at == loop.size()) at = 0;
                }
            }
        }
    return loop;
}

} // namespace

std::vector<Samples> synthesise_effect(const SoundDef& sound) {
    constexpr std::array<float, SoundDef::spread_pitches> spread{0.955f, 0.985f, 1.015f, 1.045f};
    std::vector<Samples> pitches(sound.pitches());
    for (std::size_t i = 0; i < pitches.size(); ++i)
        pitches[i] = play_voices(sound.timbre, !sound.climb.empty() ? semitones(sound.climb[i])
                                               : sound.tuned        ? 1
                                                                    : spread[i]);
    return pitches;
}

const ThemeDef& theme_named(const Art& art, std::string_view name) {
    return art.themes.find(art.themes.contains(name) ? name : "run")->second;
}

Theme synthesise_theme(const Art& art, std::string_view name) {
    const ThemeDef& recipe = theme_named(art, name);
    Theme theme;
    for (const ThemeLayer& layer : recipe.layers)
        theme.push_back(
            {play_layer(layer, art.instruments.at(layer.instrument), 60.0 / recipe.bpm, recipe.beats),
             layer.from, layer.pan});
    return theme;
}

} // namespace throng::client
