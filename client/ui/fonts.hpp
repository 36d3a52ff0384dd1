#pragma once

#include "client/ui/theme.hpp"

#include <array>
#include <string_view>

struct ImFont;

namespace throng::client {

/// Dear ImGui's fonts, each at its exact size in pixels so that it stays sharp. Only ASCII is baked ahead.
/// Any other letter goes into a spare part of the texture when it is first needed.
class Fonts {
public:
    using Sizes = std::array<float, count_of<Font>>;

    /// Between frames.
    void bake(const Sizes& sizes_px);
    /// Baking again then makes room, before any letter has gone without.
    bool is_nearly_full() const { return y_ + row_height_ > bottom_ - (right_ - left_) / 4; }

    ImFont& face(Font font) const { return *faces_[index_of(font)]; }
    /// Adds the letters that the font lacks. Returns how many of them it still lacks.
    int provide(std::string_view text, Font font);

private:
    bool add(char32_t letter, ImFont& face);

    std::array<ImFont*, count_of<Font>> faces_{};
    // The spare part is filled in rows.
    int left_ = 0, right_ = 0, bottom_ = 0;
    int x_ = 0, y_ = 0, row_height_ = 0;
};

} // namespace throng::client
