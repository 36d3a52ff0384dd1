#pragma once

#include "client/render/shapes.hpp"
#include "client/render/silhouette.hpp"
#include "client/render/typefaces.hpp"

#include <map>
#include <set>
#include <span>

namespace throng::client {

/// Distance fields of every silhouette, and of the capitals and digits that the world and banners show.
/// Letters beyond ASCII take turns in a few spare cells.
class Atlas {
public:
    static constexpr int cell_px = 80;
    static constexpr int columns = 24;
    static constexpr int turns = 128;

    static constexpr float cell_units = 26; ///< the vertex shaders rely on it

    Atlas();
    /// Takes a function like `distances_at`.
    Cell add(const std::function<std::array<float, 4>(Vec2)>& distances);
    /// Those that were added after so many go.
    void keep_first(int cells);

    int rows() const { return (cells_ + columns - 1) / columns; }
    std::span<const std::uint8_t> rgba() const { return rgba_; }

    /// The distances to the body and to its shaded, light and inked areas; under 128 is inside.
    const std::uint8_t* texel(Cell cell, int x, int y) const { return &rgba_[offset_of(cell, x, y)]; }

    /// A row for each cell and a texel for each of `turns` clockwise turns of it: how far the body then
    /// reaches right, down, left and up. Letters have none.
    std::span<const std::uint8_t> bounds() const { return bounds_; }
    int cells() const { return cells_; }

    /// Adds a sprite for each letter, centred as a line with capitals `height` tall, and returns them.
    std::span<Shape> write(Batch& batch, std::string_view text, Vec2 centre, float height,
                           Colour colour) const;
    /// In heights of a capital.
    float width_of(std::string_view text) const;

    /// Bakes a few of the letters that texts have lacked, and returns the cells that have changed.
    std::vector<Cell> bake_wanted_letters();

private:
    struct Glyph {
        Cell cell = 0;
        float advance = 0; ///< in heights of a capital
        bool is_drawn = false;
    };

    Cell new_cell();
    void measure_bounds(Cell cell);
    static std::size_t offset_of(Cell cell, int x, int y);
    const Glyph& glyph(char32_t letter) const;
    void bake_letter(char32_t letter, const Outline& outline, Cell cell);

    int cells_ = 0;
    std::vector<std::uint8_t> rgba_;
    std::vector<std::uint8_t> bounds_;
    std::map<char32_t, Glyph> glyphs_;
    Cell first_spare_ = 0;
    int spares_used_ = 0;
    mutable std::set<char32_t> wanted_;
};

} // namespace throng::client
