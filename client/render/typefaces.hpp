#pragma once

#include <optional>

struct stbtt_fontinfo;

namespace throng::client {

/// Where a letter's shape is to be found.
struct Outline {
    const stbtt_fontinfo* font;
    int glyph;
    float scale;   ///< from the font's units to the height of a line
    bool is_light; ///< it needs thickening to stand beside the game's own font
};

/// In the game's own font, or else in the large one for Chinese, Japanese and Korean. A page fetches that for
/// the first letter that needs it, and has nothing for such letters meanwhile.
std::optional<Outline> outline_of(char32_t letter);

} // namespace throng::client
