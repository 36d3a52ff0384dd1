#pragma once

#include "shared/base/fields.hpp"
#include "shared/math/vec.hpp"

#include <array>
#include <cstdint>
#include <string_view>

// The colours and fills that a look can name.
namespace throng {

/// The first eight belong to danger alone.
enum class Hue : std::uint8_t {
    Red,
    Crimson,
    Coral,
    Ember,
    Magenta,
    Rust,
    Bone,
    Orange,
    Blue,
    Green,
    Yellow,
    Purple,
    Teal,
    Ice,
    Steel,
    Count
};
inline constexpr std::array<std::string_view, count_of<Hue>> hue_names{
    "red",  "crimson", "coral",  "ember",  "magenta", "rust", "bone", "orange",
    "blue", "green",   "yellow", "purple", "teal",    "ice",  "steel"};

inline bool is_danger(Hue hue) {
    return hue <= Hue::Orange;
}

/// Four independent choices. assets/shaders/shape.frag gives each its meaning.
struct Fill {
    enum Pattern : std::uint8_t { Flat, Drift, Linear, Radial, Diagonal };
    enum Colouring : std::uint8_t { Solid, Mix, Ramp };
    Pattern pattern = Flat;
    Colouring colouring = Solid;
    bool bayer = false;
    bool dots = false;

    /// Whether one straight gradient between two colours can stand for it across a small body.
    bool is_simple() const { return pattern <= Linear && colouring != Ramp && !bayer && !dots; }
};

/// Tiles that cover the whole arena. assets/shaders/screen.frag gives each number its meaning.
struct FloorDef {
    int colour = 0x303030;
    Vec2 tile{96, 96};
    float stagger = 0; ///< of each row, in tiles
    float slant = 0;
    float wave = 0;    ///< how far rows zigzag, in tiles
    float checker = 0; ///< this and the next two are shares of darkness
    float mottle = 0;
    float seam = 0;
};

} // namespace throng
