#pragma once

#include "client/effects/easing.hpp"
#include "client/render/palette.hpp"

namespace throng::client {

// The sizes, colours and timings that every screen shares. Sizes are in interface units.

enum class Font : std::uint8_t { Tiny, Small, Body, Heading, Title, Count };

/// Between things, and round them.
namespace space {
inline constexpr float hair = 4, tight = 8, snug = 12, normal = 16, wide = 24, loose = 32, vast = 48;
} // namespace space

namespace corner {
inline constexpr float square = 0, slight = 4, small = 8, control = 12, panel = 16;
} // namespace corner

namespace edge {
inline constexpr float fine = 1.5f, plain = 2, strong = 3;
} // namespace edge

/// Of buttons, fields and rows.
namespace height {
inline constexpr float chip = 28, small = 40, row = 52, control = 60, large = 68;
} // namespace height

/// Radii.
namespace icon {
inline constexpr float tiny = 9, small = 13, medium = 18, large = 24, huge = 30;
} // namespace icon

/// What a line of each font takes in a column of things, with the space under it.
inline constexpr std::array<float, count_of<Font>> line_pitch{22, 30, 36, 48, 62};

inline constexpr float stats_panel_width = 335, advice_panel_width = 370;
inline constexpr float least_button_width = 130;

/// How far a button's side shows below its face.
inline constexpr float button_depth = 5;

inline constexpr Colour panel_colour{35, 35, 42, 250};
inline constexpr Colour tile_colour = rgb(0x32323b);
inline constexpr Colour raised_colour = rgb(0x454551);
inline constexpr Colour well_colour{23, 23, 26, 153};  ///< a hollow in a panel
inline constexpr Colour veil_colour{23, 23, 26, 184};  ///< over what lies beneath a question
inline constexpr Colour groove_colour = rgb(0x0c0c0e); ///< the empty part of a bar
inline constexpr Colour hud_colour{22, 22, 26, 238};

/// How far behind a screen the picture is dimmed.
namespace dimming {
inline constexpr float light = 0.76f, page = 0.82f, heavy = 0.86f;
} // namespace dimming

/// From 0 to 1, as a view fades or slides in.
inline float arrived(float age) {
    return ease_out(age * 4);
}

/// From 1 to 0, with a bounce, as things drop into their places one after another.
inline float still_to_drop(float age, std::size_t place = 0) {
    return 1 - overshoot(age * 3.5f - 0.14f * static_cast<float>(place));
}

/// How much an icon grows while it has the focus.
inline float swollen(float glow) {
    return 1 + 0.1f * glow;
}

} // namespace throng::client
