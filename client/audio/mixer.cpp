#include "client/audio/mixer.hpp"

#include "client/audio/recording.hpp"
#include "shared/base/errors.hpp"
#include "shared/math/random.hpp"
#include "shared/platform/process.hpp"

#include <SDL.h>
#include <SDL_mixer.h>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <span>
#include <utility>

namespace throng::client {
namespace {

constexpr int voices = 40;
/// A page mixes between its frames, and must outlast a slow one.
constexpr int buffer_frames = in_browser ? 2048 : 1024;
constexpr Seconds seconds_between_openings = 3;
constexpr float ceiling = 0.89f;
constexpr std::size_t most_recorded_seconds = 300;

using Chunk = std::unique_ptr<Mix_Chunk, decltype(&Mix_FreeChunk)>;

struct LoadedEffect {
    SoundDef def;
    std::vector<Samples> pitches; ///< in stereo; the chunks point into them
    std::vector<Chunk> chunks;
    Seconds last_started = -1e9;
    int group = 0;
};

struct PlayingTheme {
    Theme layers;
    std::vector<float> gains;
    std::size_t cursor = 0;
};

std::span<float> as_samples(Uint8* stream, int bytes) {
    return {reinterpret_cast<float*>(stream), static_cast<std::size_t>(bytes) / sizeof(float)};
}

Samples to_stereo(const Samples& mono) {
    Samples stereo(mono.size() * 2);
    for (std::size_t i = 0; i < stereo.size(); ++i) stereo[i] = mono[i / 2];
    return stereo;
}

LoadedEffect load_effect(const SoundDef& def) {
    LoadedEffect loaded{def, def.recording.bytes ? std::vector<Samples>{decode_recording(*def.recording.bytes,
                                                                                         def.timbre.gain)}
                                                 : synthesise_effect(def)};
    for (Samples& samples : loaded.pitches) {
        samples = to_stereo(samples);
        loaded.chunks.emplace_back(
            Mix_QuickLoad_RAW(reinterpret_cast<Uint8*>(samples.data()), samples.size() * sizeof(float)),
            &Mix_FreeChunk);
    }
    return loaded;
}

} // namespace

struct Mixer::Parts {
    std::map<std::string, LoadedEffect, std::less<>> effects;
    Random random;
    float effects_volume = 1;

    std::atomic<float> master_volume = 0;
    std::atomic<float> music_volume = 0;
    std::atomic<float> intensity = 0;
    std::string theme_name;

    // The audio thread's own, while the music is hooked.
    std::array<PlayingTheme, 2> themes; ///< the one that plays, and the one before it
    float limiter_gain = 1;

    void mix_music(std::span<float> out) {
        for (PlayingTheme& theme : themes) {
            const bool chosen = &theme == themes.data();
            theme.gains.resize(theme.layers.size());
            for (std::size_t i = 0; i < theme.layers.size(); ++i) {
                const MusicLayer& layer = theme.layers[i];
                const float wanted = chosen && intensity >= layer.from_intensity ? music_volume.load() : 0;
                float& gain = theme.gains[i];
                if (wanted == 0 && gain < 1e-4f) continue;
                for (std::size_t frame = 0; frame < out.size() / 2; ++frame) {
                    gain += (wanted - gain) * (2.5f / sample_rate);
                    const float sample = layer.loop[(theme.cursor + frame) % layer.loop.size()] * gain;
                    out[2 * frame] += sample * (1 - layer.pan);
                    out[2 * frame + 1] += sample * (1 + layer.pan);
                }
            }
            theme.cursor += out.size() / 2;
        }
    }

    /// Ducks at once for a peak and recovers slowly, so no sum of voices can clip.
    void limit(std::span<float> out) {
        const float master = master_volume;
        for (float& sample : out) {
            sample *= master;
            limiter_gain += (1 - limiter_gain) * (2.f / sample_rate);
            if (std::abs(sample) * limiter_gain > ceiling) limiter_gain = ceiling / std::abs(sample);
            sample *= limiter_gain;
        }
    }
};

Mixer::Mixer() : art_(built_in_art()) {
    open();
}

Mixer::~Mixer() {
    close();
}

void Mixer::handle(const SDL_Event& event) {
    if ((event.type != SDL_AUDIODEVICEADDED && event.type != SDL_AUDIODEVICEREMOVED) ||
        event.adevice.iscapture)
        return;
    // SDL also reports the loss of devices that were never opened, with no id.
    if (event.type == SDL_AUDIODEVICEREMOVED && event.adevice.which == 0) return;
    if (event.type == SDL_AUDIODEVICEREMOVED) close();
    expects_device_ = true;
}

void Mixer::keep_device_open(Seconds now) {
    if (parts_ || !expects_device_ || now < next_try_) return;
    next_try_ = now + seconds_between_openings;
    // A sound server that has restarted needs a new connection.
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    open();
}

void Mixer::open() {
    // Float samples let the voices sum past full scale on their way to the limiter.
    if (Mix_OpenAudioDevice(sample_rate, AUDIO_F32SYS, 2, buffer_frames, nullptr, 0) != 0) return;
    parts_ = std::make_unique<Parts>();
    Mix_AllocateChannels(voices);
    load_effects();
    Mix_SetPostMix([](void* parts, Uint8* stream,
                      int bytes) { static_cast<Parts*>(parts)->limit(as_samples(stream, bytes)); },
                   parts_.get());
}

std::vector<Sentence> Mixer::load_effects() {
    Mix_HaltChannel(-1);
    auto earlier = std::exchange(parts_->effects, {});
    std::vector<Sentence> troubles;
    std::size_t recorded = 0;
    for (const auto& [name, def] : art_->sounds) try {
            if (def.recording.bytes && recorded > 2 * most_recorded_seconds * sample_rate)
                throw std::runtime_error(
                    fmt::format("Recordings last at most {} seconds in all.", most_recorded_seconds));
            const auto known = earlier.find(name);
            LoadedEffect loaded = known != earlier.end() && known->second.def == def
                                      ? std::move(known->second)
                                      : load_effect(def);
            if (def.recording.bytes) recorded += loaded.pitches.front().size();
            loaded.group = static_cast<int>(parts_->effects.size()) + 1;
            parts_->effects.emplace(name, std::move(loaded));
        } catch (const std::runtime_error& error) {
            troubles.push_back(
                tr_later("{file} cannot be played. {cause}", def.recording.name, error.what()));
        }
    return troubles;
}

std::vector<Sentence> Mixer::use(std::shared_ptr<const Art> art) {
    art_.swap(art);
    if (!parts_) return {};
    const ThemeDef& playing = theme_named(*art, parts_->theme_name);
    const auto is_changed = [&](const ThemeLayer& layer) {
        return art->instruments.at(layer.instrument) != art_->instruments.at(layer.instrument);
    };
    if (playing != theme_named(*art_, parts_->theme_name) || std::ranges::any_of(playing.layers, is_changed))
        parts_->theme_name.clear();
    return load_effects();
}

void Mixer::close() {
    if (!parts_) return;
    Mix_HookMusic(nullptr, nullptr);
    Mix_HaltChannel(-1);
    Mix_SetPostMix(nullptr, nullptr);
    parts_.reset();
    Mix_CloseAudio();
}

void Mixer::set_volumes(float master, float music, float effects) {
    if (!parts_) return;
    // Squared, so that a slider's middle sounds like half.
    parts_->master_volume = master * master * 1.4f;
    parts_->music_volume = music * music;
    parts_->effects_volume = effects * effects;
}

void Mixer::set_music(std::string_view theme, float intensity) {
    if (!parts_) return;
    parts_->intensity = intensity;
    if (theme == parts_->theme_name) return;
    parts_->theme_name = theme;
    // A theme is tens of megabytes, so each is made when it is wanted.
    PlayingTheme next{synthesise_theme(*art_, theme)};
    Mix_HookMusic(nullptr, nullptr);
    parts_->themes[1] = std::exchange(parts_->themes[0], std::move(next));
    Mix_HookMusic([](void* parts, Uint8* stream,
                     int bytes) { static_cast<Parts*>(parts)->mix_music(as_samples(stream, bytes)); },
                  parts_.get());
}

void Mixer::play(const Cue& cue, Seconds now) {
    if (!parts_) return;
    const auto found = parts_->effects.find(cue.sound);
    if (found == parts_->effects.end()) return;
    LoadedEffect& loaded = found->second;
    if (now - loaded.last_started < loaded.def.gap) return;

    int channel = -1;
    for (int i = 0; i < voices; ++i)
        if (!Mix_Playing(i)) {
            Mix_GroupChannel(i, -1);
            channel = i;
        }
    if (channel < 0 || Mix_GroupCount(loaded.group) >= loaded.def.cap) return;
    loaded.last_started = now;

    const std::size_t count = loaded.chunks.size();
    const std::size_t pitch =
        !loaded.def.climb.empty() ? std::min<std::size_t>(cue.step, count - 1) : parts_->random.below(count);
    const float pan = std::clamp(cue.pan, -1.f, 1.f) * 0.7f;
    const auto side = [](float away) { return static_cast<Uint8>(255 * std::min(1 - away, 1.f)); };
    Mix_GroupChannel(channel, loaded.group);
    Mix_Volume(channel, rounded(MIX_MAX_VOLUME * std::min(cue.gain, 1.f) * parts_->effects_volume));
    Mix_SetPanning(channel, side(pan), side(-pan));
    Mix_PlayChannel(channel, loaded.chunks[pitch].get(), 0);
}

} // namespace throng::client
