#include "client/render/atlas.hpp"

#include "client/render/assets.hpp"
#include "shared/math/trig.hpp"

#include <stb_truetype.h>

#include <cctype>
#include <memory>

namespace throng::client {
namespace {

// The vertex shaders rely on the first two.
constexpr float stored_units = 8;
constexpr float bounds_units = 16;
constexpr float capital_units = 14;
constexpr float px_per_unit = Atlas::cell_px / Atlas::cell_units;
constexpr int channels = 4;
constexpr int row_bytes = Atlas::columns * Atlas::cell_px * channels;

Vec2 point_of(int x, int y) {
    return (Vec2(x, y) + 0.5f - Atlas::cell_px / 2.f) / px_per_unit;
}

} // namespace

Atlas::Atlas() {
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(font_bytes().data()), 0);
    int capital = 0;
    stbtt_GetCodepointBox(&font, 'H', nullptr, nullptr, nullptr, &capital);
    const float scale = capital_units * px_per_unit / capital;
    const auto release = [](unsigned char* field) { stbtt_FreeSDF(field, nullptr); };

    for (const char letter : std::string_view(" 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+-!.")) {
        int advance = 0, width = 0, height = 0, left = 0, top = 0;
        stbtt_GetCodepointHMetrics(&font, letter, &advance, nullptr);
        Glyph& entry = glyphs_[static_cast<unsigned char>(letter)];
        entry.advance = static_cast<float>(advance) / capital + 0.06f;
        const std::unique_ptr<unsigned char, decltype(release)> field(stbtt_GetCodepointSDF(
            &font, scale, letter, 12, 127, 255 / (stored_units * px_per_unit), &width, &height, &left, &top));
        if (!field) continue;
        entry.cell = new_cell();
        entry.drawn = true;
        left += rounded((cell_px - advance * scale) / 2);
        top += rounded((cell_px + capital * scale) / 2);
        for (int y = std::max(0, -top); y < std::min(height, cell_px - top); ++y)
            for (int x = std::max(0, -left); x < std::min(width, cell_px - left); ++x)
                rgba_[offset_of(entry.cell, left + x, top + y)] = 255 - field.get()[y * width + x];
    }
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
    float x = centre.x;
    for (const char letter : text) x -= glyph(letter).advance * height / 2;
    for (const char letter : text) {
        const Glyph& entry = glyph(letter);
        const Vec2 middle{x + entry.advance * height / 2, centre.y};
        if (entry.drawn) batch.sprite(entry.cell, middle, height * 10 / capital_units, colour).rimmed(ink, 2);
        x += entry.advance * height;
    }
    return std::span(batch.sprites).subspan(first);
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

const Atlas::Glyph& Atlas::glyph(char letter) const {
    const auto code = static_cast<unsigned char>(letter);
    return glyphs_[code < glyphs_.size() ? std::toupper(code) : ' '];
}

} // namespace throng::client
