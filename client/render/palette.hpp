#pragma once

#include "shared/base/fields.hpp"
#include "shared/content/art/style.hpp"
#include "shared/sim/state/units.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

namespace throng::client {

struct Colour {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;
    bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
            static_cast<std::uint8_t>(hex), 255};
}

inline float saturated(float value) {
    return std::clamp(value, 0.f, 1.f);
}

inline Colour faded(Colour colour, float opacity) {
    colour.a = static_cast<std::uint8_t>(colour.a * saturated(opacity));
    return colour;
}

[[gnu::always_inline]] inline Colour blended(Colour from, Colour to, float share) {
    // Two channels at a time: this runs several times for each of ten thousand enemies.
    constexpr std::uint32_t alternate = 0x00ff00ff;
    const auto t = static_cast<std::uint32_t>(saturated(share) * 256);
    const auto pair = [t](std::uint32_t a, std::uint32_t b) {
        return ((a & alternate) * (256 - t) + (b & alternate) * t) >> 8 & alternate;
    };
    const auto a = std::bit_cast<std::uint32_t>(from), b = std::bit_cast<std::uint32_t>(to);
    return std::bit_cast<Colour>(pair(a, b) | pair(a >> 8, b >> 8) << 8);
}

inline constexpr Colour paper = rgb(0xdadada);
inline constexpr Colour bright = rgb(0xffffff);
inline constexpr Colour muted = rgb(0xb0a89f);
inline constexpr Colour dim = rgb(0x77736f);
inline constexpr Colour ink = rgb(0x17171a);

inline Hue seat_hue(Seat seat) {
    if (seat >= max_players) return seat == hostile_side ? Hue::Red : Hue::Orange;
    return static_cast<Hue>(index_of(Hue::Blue) + seat);
}

/// A hue's colour, and the lighter neighbour that it breathes toward.
struct Swatch {
    Colour base;
    Colour near;
};

struct Palette {
    std::array<Swatch, count_of<Hue>> swatches;
    const Swatch& operator[](Hue hue) const { return swatches[index_of(hue)]; }
};

inline constexpr Palette standard_palette{{{{rgb(0xe91d39), rgb(0xff4348)},
                                            {rgb(0xcc1a40), rgb(0xee2d55)},
                                            {rgb(0xf5485c), rgb(0xff7a76)},
                                            {rgb(0xe8402a), rgb(0xfb6a3a)},
                                            {rgb(0xe62e8f), rgb(0xff5cb0)},
                                            {rgb(0xc9582c), rgb(0xe57a44)},
                                            {rgb(0xe0c3a8), rgb(0xf7e3cf)},
                                            {rgb(0xf07021), rgb(0xffa23a)},
                                            {rgb(0x019bd6), rgb(0x45ccf7)},
                                            {rgb(0x8bbf40), rgb(0xb8e65e)},
                                            {rgb(0xfacf00), rgb(0xffea70)},
                                            {rgb(0x8e559e), rgb(0xcb8ce6)},
                                            {rgb(0x1fb89e), rgb(0x5fe6c6)},
                                            {rgb(0x86cdee), rgb(0xcdf1ff)},
                                            {rgb(0x9aa3ae), rgb(0xd3d9e0)}}}};

/// Danger is warm and friends are cool or pale, which survives the loss of red or green cones.
inline constexpr Palette colour_blind_palette{{{{rgb(0xd55e00), rgb(0xee7a14)},
                                                {rgb(0xb04a00), rgb(0xd06210)},
                                                {rgb(0xe67f26), rgb(0xf59a42)},
                                                {rgb(0xc96a08), rgb(0xe6871c)},
                                                {rgb(0xf29a54), rgb(0xffb878)},
                                                {rgb(0xb8661c), rgb(0xd47f2c)},
                                                {rgb(0xe8c78e), rgb(0xf8e2b4)},
                                                {rgb(0xf0a800), rgb(0xffc53d)},
                                                {rgb(0x2a86f0), rgb(0x66b0ff)},
                                                {rgb(0x4fe0d2), rgb(0xa6fff4)},
                                                {rgb(0xfff6b0), rgb(0xffffe6)},
                                                {rgb(0x9a78e6), rgb(0xc4acff)},
                                                {rgb(0x35b4c8), rgb(0x7adcec)},
                                                {rgb(0x9ccff5), rgb(0xd6efff)},
                                                {rgb(0x9aa3ae), rgb(0xd3d9e0)}}}};

} // namespace throng::client
