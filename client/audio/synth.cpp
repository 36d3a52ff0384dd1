#include "client/audio/synth.hpp"

#include "shared/base/embedded.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/toml_text.hpp"
#include "shared/math/random.hpp"

#include <algorithm>
#include <sstream>

namespace throng {

std::span<const EmbeddedFile> sound_files();

namespace client {
namespace {

using Recipe = toml::node_view<const toml::node>;

enum class Wave : std::uint8_t { Sine, Triangle, Square, Saw, Noise };

toml::table read_recipes(std::string_view name) {
    return parse_toml(std::ranges::find(sound_files(), name, &EmbeddedFile::name)->bytes, name);
}

std::size_t to_samples(double seconds) {
    return static_cast<std::size_t>(seconds * sample_rate);
}

float semitones(float steps) {
    return std::exp2(steps / 12);
}

/// A number, or a pair that it glides between.
struct Glide {
    float value;
    float factor = 1;

    Glide(Recipe recipe, float fallback, float scale, std::size_t samples)
        : value((recipe.is_array() ? recipe[0] : recipe).value_or(fallback) * scale) {
        if (recipe.is_array())
            factor =
                std::pow(recipe[1].value_or(fallback) * scale / value, 1.f / static_cast<float>(samples));
    }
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

void add_voice(Samples& out, Recipe voice, float pitch, float start_seconds) {
    static const std::map<std::string_view, Wave> waves{{"sine", Wave::Sine},
                                                        {"triangle", Wave::Triangle},
                                                        {"square", Wave::Square},
                                                        {"saw", Wave::Saw},
                                                        {"noise", Wave::Noise}};
    const Wave wave = waves.at(voice["wave"].value_or(std::string_view("sine")));
    const std::size_t first = to_samples(start_seconds + voice["at"].value_or(0.f));
    const std::size_t count = to_samples(voice["seconds"].value_or(0.1f));
    const float attack = std::max(voice["attack"].value_or(0.002f) * sample_rate, 1.f);
    const float gain = voice["gain"].value_or(1.f);
    const bool held = voice["hold"].value_or(false);
    Glide step(voice["hz"], 440, pitch / sample_rate, count);
    Glide low(voice["lowpass"], 16000, tau / sample_rate, count);
    const float high = voice["highpass"].value_or(20.f) * tau / sample_rate;

    out.resize(std::max(out.size(), first + count));
    Random noise{count};
    float phase = 0, smooth = 0, smoother = 0, rumble = 0;
    for (std::size_t i = 0; i < count; ++i) {
        phase += step.next();
        phase -= std::floor(phase);
        const float follow = low.next() / (1 + low.value);
        smooth += (oscillate(wave, phase, step.value, noise) - smooth) * follow;
        smoother += (smooth - smoother) * follow;
        rumble += (smoother - rumble) * high / (1 + high);
        const float left = 1 - static_cast<float>(i) / static_cast<float>(count);
        const float fall = held ? std::min(left * 4, 1.f) : left * left * left;
        out[first + i] += (smoother - rumble) * gain * std::min(static_cast<float>(i) / attack, 1.f) * fall;
    }
}

/// A voice with `notes` repeats at each of those semitones, `every` so many seconds.
Samples play_voices(Recipe recipe, float pitch) {
    Samples out;
    for (const toml::node& node : *recipe["voices"].as_array()) {
        const Recipe voice(node);
        const toml::array* notes = voice["notes"].as_array();
        for (std::size_t i = 0; i < (notes ? notes->size() : 1); ++i)
            add_voice(out, voice, pitch * semitones(voice["notes"][i].value_or(0.f)),
                      static_cast<float>(i) * voice["every"].value_or(0.f));
    }
    const float gain = recipe["gain"].value_or(0.3f);
    for (float& sample : out) sample *= gain;
    return out;
}

/// Semitones above A4 of a note such as "C#3". A drum's "x" is 0.
int note_number(const std::string& note) {
    if (note == "x") return 0;
    const std::size_t letter = std::string_view("C.D.EF.G.A.B").find(note[0]);
    if (letter == std::string_view::npos || note.size() < 2)
        throw std::runtime_error("'" + note + "' is no note.");
    return static_cast<int>(letter) + (note[1] == '#') + 12 * (note.back() - '0') - 57;
}

/// Repeats the layer's steps to fill the loop. Tails and echoes wrap round, so the loop has no seam.
Samples play_layer(Recipe layer, Recipe instrument, double beat_seconds, int beats) {
    std::vector<std::string> steps;
    std::istringstream words(layer["notes"].value_or(""));
    for (std::string word; words >> word;)
        if (word != "|") steps.push_back(word);

    Samples loop(to_samples(beat_seconds * beats));
    const double step_beats = layer["step"].value_or(0.25);
    const float echo = layer["echo"].value_or(0.f);
    std::map<std::string, Samples> played;
    for (std::size_t step = 0; static_cast<double>(step) * step_beats < beats; ++step) {
        std::istringstream chord(steps[step % steps.size()]);
        for (std::string note; std::getline(chord, note, '+') && note != ".";) {
            Samples& sound = played[note];
            if (sound.empty())
                sound = play_voices(instrument, semitones(static_cast<float>(note_number(note))));
            double beat = static_cast<double>(step) * step_beats;
            for (float gain = 1; gain > 0.05f; gain *= echo, beat += 0.75) {
                std::size_t at = to_samples(beat * beat_seconds) % loop.size();
                for (const float sample : sound) {
                    loop[at] += sample * gain;
                    if (++at == loop.size()) at = 0;
                }
            }
        }
    }
    return loop;
}

} // namespace

std::map<std::string, Effect, std::less<>> synthesise_effects() {
    std::map<std::string, Effect, std::less<>> effects;
    const toml::table recipes = read_recipes("effects.toml");
    for (const auto& [name, node] : recipes) {
        const Recipe recipe(node);
        Effect& effect = effects[std::string(name.str())];
        effect.cap = recipe["cap"].value_or(effect.cap);
        effect.gap_seconds = recipe["gap"].value_or(effect.gap_seconds);
        effect.climbs = recipe["climb"].is_array();
        if (effect.climbs) {
            for (const toml::node& step : *recipe["climb"].as_array())
                effect.pitches.push_back(play_voices(recipe, semitones(step.value_or(0.f))));
        } else if (recipe["tuned"].value_or(false)) {
            effect.pitches.push_back(play_voices(recipe, 1));
        } else {
            for (const float pitch : {0.955f, 0.985f, 1.015f, 1.045f})
                effect.pitches.push_back(play_voices(recipe, pitch));
        }
    }
    return effects;
}

Theme synthesise_theme(std::string_view name) {
    const toml::table music = read_recipes("music.toml");
    const Recipe recipe = music["theme"][music["theme"][name] ? name : "run"];
    Theme theme;
    for (const toml::node& node : *recipe["layer"].as_array()) {
        const Recipe layer(node);
        theme.push_back({play_layer(layer, music["instrument"][layer["instrument"].value_or("")],
                                    60 / recipe["bpm"].value_or(120.0), recipe["beats"].value_or(32)),
                         layer["from"].value_or(0.f), layer["pan"].value_or(0.f)});
    }
    return theme;
}

} // namespace client
} // namespace throng
