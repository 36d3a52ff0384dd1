#include "client/render/atlas.hpp"

#include "shared/base/letters.hpp"
#include "shared/math/trig.hpp"

#include <stb_truetype.h>

#include <memory>
#include <utility>

namespace throng::client {
namespace {

// The vertex shaders rely on the first two.
constexpr float stored_units = 8;
constexpr float bounds_units = 16;
constexpr float capital_units = 14;
constexpr float px_per_unit = Atlas::cell_px / Atlas::cell_units;
constexpr int channels = 4;
constexpr int spare_cells = 72;
/// Each takes a few milliseconds, and a banner's letters come in one by one.
constexpr std::size_t letters_baked_at_once = 2;
constexpr int row_bytes = Atlas::columns * Atlas::cell_px * channels;

Vec2 point_of(int x, int y) {
    return (Vec2(x, y) + 0.5f - Atlas::cell_px / 2.f) / px_per_unit;
}

} // namespace

Atlas::Atlas() {
    for (const char32_t letter : std::u32string_view(U" 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+-!.,"))
        bake_letter(letter, outline_of(letter).value(), new_cell());
    first_spare_ = static_cast<Cell>(cells_);
    keep_first(cells_ + spare_cells);
}

void Atlas::bake_letter(char32_t letter, const Outline& outline, Cell cell) {
    const Outline model = outline_of('H').value();
    int capital = 0, advance = 0, width = 0, height = 0, left = 0, top = 0;
    stbtt_GetGlyphBox(model.font, model.glyph, nullptr, nullptr, nullptr, &capital);
    stbtt_GetGlyphHMetrics(outline.font, outline.glyph, &advance, nullptr);
    constexpr float capital_px = capital_units * px_per_unit;
    // A dense letter would fill its cell, and leave no room for a rim.
    const float scale = capital_px * outline.scale / (model.scale * capital) * (outline.is_light ? 0.8f : 1);
    const auto release = [](unsigned char* field) { stbtt_FreeSDF(field, nullptr); };
    const std::unique_ptr<unsigned char, decltype(release)> field(
        stbtt_GetGlyphSDF(outline.font, scale, outline.glyph, 12, outline.is_light ? 137 : 127,
                          255 / (stored_units * px_per_unit), &width, &height, &left, &top));
    glyphs_[letter] = {cell, advance * scale / capital_px + 0.06f, field != nullptr};
    for (int y = 0; y < cell_px; ++y) std::fill_n(&rgba_[offset_of(cell, 0, y)], cell_px * channels, 255);
    if (!field) return;
    left += rounded((cell_px - advance * scale) / 2);
    top += rounded((cell_px + capital_px * (outline.is_light ? 0.9f : 1)) / 2);
    for (int y = std::max(0, -top); y < std::min(height, cell_px - top); ++y)
        for (int x = std::max(0, -left); x < std::min(width, cell_px - left); ++x)
            rgba_[offset_of(cell, left + x, top + y)] = 255 - field.get()[y * width + x];
}

std::vector<Cell> Atlas::bake_wanted_letters() {
    std::vector<Cell> changed;
    for (const char32_t letter : std::exchange(wanted_, {})) {
        std::optional<Outline> outline = outline_of(capital_of(letter));
        if (!outline) outline = outline_of(letter);
        if (!outline || changed.size() == letters_baked_at_once) continue;
        const auto cell = static_cast<Cell>(first_spare_ + spares_used_++ % spare_cells);
        std::erase_if(glyphs_, [&](const auto& entry) { return entry.second.cell == cell; });
        bake_letter(letter, *outline, cell);
        changed.push_back(cell);
    }
    return changed;
}

Cell Atlas::add(const std::function<std::array<float, 4>(Vec2)>& distances) {
    const Cell cell = new_cell();
    for (int y = 0; y < cell_px; ++y)
        for (int x = 0; x < cell_px; ++x) {
            std::uint8_t* out = &rgba_[offset_of(cell, x, y)];
            for (const float edge : distances(point_of(x, y)))
                *out++ = static_cast<std::uint8_t>(rounded(255 * saturated(0.5f + edge / stored_units)));
        }
    measure_bounds(cell);
    return cell;
}

void Atlas::measure_bounds(Cell cell) {
    // Whatever the direction, the furthest texel is the first or the last of its row.
    std::vector<Vec2> ends;
    for (int y = 0; y < cell_px; ++y) {
        int first = 0, last = cell_px - 1;
        while (first <= last && *texel(cell, first, y) >= 128) ++first;
        while (first < last && *texel(cell, last, y) >= 128) --last;
        if (first <= last) ends.insert(ends.end(), {point_of(first, y), point_of(last, y)});
    }
    for (int turn = 0; turn < turns; ++turn) {
        const Vec2 right = unit_at(-tau * turn / turns);
        float reach = 0;
        for (const Vec2 end : ends) reach = std::max(reach, dot(end, right));
        // The true edge lies between this texel and the next.
        const int stored = rounded(255 * saturated((reach + 0.5f / px_per_unit) / bounds_units));
        // What is to the right now is below after a quarter turn more, and so on.
        for (int side = 0; side < channels; ++side)
            bounds_[(cell * turns + (turn + side * turns / 4) % turns) * channels + side] =
                static_cast<std::uint8_t>(stored);
    }
}

std::span<Shape> Atlas::write(Batch& batch, std::string_view text, Vec2 centre, float height,
                              Colour colour) const {
    const std::size_t first = batch.sprites.size();
    float x = centre.x - width_of(text) * height / 2;
    for (std::size_t place = 0; place < text.size(); place = letter_after(text, place)) {
        const Glyph& entry = glyph(letter_at(text, place));
        const Vec2 middle{x + entry.advance * height / 2, centre.y};
        if (entry.is_drawn)
            batch.sprite(entry.cell, middle, height * 10 / capital_units, colour).rimmed(ink, 2);
        x += entry.advance * height;
    }
    return std::span(batch.sprites).subspan(first);
}

float Atlas::width_of(std::string_view text) const {
    float width = 0;
    for (std::size_t place = 0; place < text.size(); place = letter_after(text, place))
        width += glyph(letter_at(text, place)).advance;
    return width;
}

void Atlas::keep_first(int cells) {
    cells_ = cells;
    rgba_.resize(static_cast<std::size_t>(rows()) * cell_px * row_bytes, 255);
    bounds_.resize(static_cast<std::size_t>(cells_) * turns * channels);
}

Cell Atlas::new_cell() {
    keep_first(cells_ + 1);
    return static_cast<Cell>(cells_ - 1);
}

std::size_t Atlas::offset_of(Cell cell, int x, int y) {
    return (cell / columns * cell_px + y) * row_bytes + (cell % columns * cell_px + x) * channels;
}

const Atlas::Glyph& Atlas::glyph(char32_t letter) const {
    if (const auto found = glyphs_.find(letter < 128 ? capital_of(letter) : letter); found != glyphs_.end())
        return found->second;
    wanted_.insert(letter);
    return glyphs_.at(' ');
}

} // namespace throng::client
