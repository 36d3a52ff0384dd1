#include "client/audio/recording.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>

namespace throng::client {

Samples decode_recording(std::string_view wav, float peak) {
    constexpr int least_rate = 4000, most_rate = 192000;
    SDL_AudioSpec format{};
    Uint8* data = nullptr;
    Uint32 bytes = 0;
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(wav.data(), static_cast<int>(wav.size())), 1, &format, &data,
                        &bytes))
        throw std::runtime_error(fmt::format("{}.", SDL_GetError()));
    const std::unique_ptr<Uint8, decltype(&SDL_FreeWAV)> owner(data, &SDL_FreeWAV);
    SDL_AudioCVT converter{};
    if (format.freq < least_rate || format.freq > most_rate ||
        SDL_BuildAudioCVT(&converter, format.format, format.channels, format.freq, AUDIO_F32SYS, 1,
                          sample_rate) < 0)
        throw std::runtime_error("Save it in mono or stereo, at a usual sample rate.");
    const Uint32 frames = bytes / (SDL_AUDIO_BITSIZE(format.format) / 8 * format.channels);
    if (static_cast<float>(frames) > longest_sound_seconds * static_cast<float>(format.freq))
        throw std::runtime_error(fmt::format("A sound lasts at most {} seconds.", longest_sound_seconds));

    Samples samples(std::size_t{bytes} * converter.len_mult / sizeof(float) + 1);
    converter.buf = reinterpret_cast<Uint8*>(samples.data());
    converter.len = static_cast<int>(bytes);
    std::copy_n(data, bytes, converter.buf);
    if (SDL_ConvertAudio(&converter) < 0) throw std::runtime_error(fmt::format("{}.", SDL_GetError()));
    samples.resize(converter.len_cvt / sizeof(float));

    float loudest = 1e-3f;
    for (float& sample : samples) {
        if (!std::isfinite(sample)) sample = 0;
        loudest = std::max(loudest, std::abs(sample));
    }
    for (float& sample : samples) sample *= peak / loudest;
    return samples;
}

} // namespace throng::client
