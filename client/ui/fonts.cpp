#include "client/ui/fonts.hpp"

#include "client/render/assets.hpp"
#include "client/render/opengl.hpp"
#include "client/render/typefaces.hpp"
#include "shared/base/letters.hpp"

#include <imgui.h>
#include <stb_truetype.h>

#include <backends/imgui_impl_opengl3.h>

namespace throng::client {
namespace {

/// The spare part holds the square of this many letters of the body font.
constexpr float spare_letters_across = 52;
constexpr int smallest_spare_px = 512, largest_spare_px = 2046;

/// As white with that opacity. Each stroke is widened to the right by `thickening` of a pixel.
std::vector<Colour> paint(const Outline& outline, float scale, int width, int height, float thickening) {
    std::vector<unsigned char> cover(static_cast<std::size_t>(width) * height);
    stbtt_MakeGlyphBitmap(outline.font, cover.data(), width, height, width, scale, scale, outline.glyph);
    std::vector<Colour> pixels(cover.size());
    for (std::size_t i = 0; i < cover.size(); ++i) {
        const float beside = i % width == 0 ? 0 : thickening * cover[i - 1];
        pixels[i] = {255, 255, 255,
                     static_cast<std::uint8_t>(std::min(255.f, cover[i] * (1 + thickening / 2) + beside))};
    }
    return pixels;
}

} // namespace

void Fonts::bake(const Sizes& sizes_px) {
    static constexpr std::array<ImWchar, 3> ascii{0x20, 0x7e, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    for (std::size_t i = 0; i < faces_.size(); ++i)
        faces_[i] = atlas.AddFontFromMemoryTTF(const_cast<char*>(font_bytes().data()),
                                               std::ssize(font_bytes()), sizes_px[i], &config, ascii.data());
    const int side = std::clamp(rounded(spare_letters_across * sizes_px[index_of(Font::Body)]),
                                smallest_spare_px, largest_spare_px);
    atlas.TexDesiredWidth = side + 2;
    atlas.Flags |= ImFontAtlasFlags_NoPowerOfTwoHeight;
    const int spare = atlas.AddCustomRectRegular(side, side);
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();

    const ImFontAtlasCustomRect& place = *atlas.GetCustomRectByIndex(spare);
    x_ = left_ = place.X + 1;
    y_ = place.Y + 1;
    right_ = place.X + side;
    bottom_ = place.Y + side;
    row_height_ = 0;
}

bool Fonts::add(char32_t letter, ImFont& face) {
    const std::optional<Outline> outline = letter <= 0xffff ? outline_of(letter) : std::nullopt;
    if (!outline) return false;
    const float scale = outline->scale * face.FontSize;
    int advance = 0, left = 0, top = 0, right = 0, bottom = 0;
    stbtt_GetGlyphHMetrics(outline->font, outline->glyph, &advance, nullptr);
    stbtt_GetGlyphBitmapBox(outline->font, outline->glyph, scale, scale, &left, &top, &right, &bottom);
    const int width = right - left + 1, height = bottom - top;
    if (x_ + width >= right_) {
        x_ = left_;
        y_ += std::exchange(row_height_, 0) + 1;
    }
    if (y_ + height >= bottom_) return false;

    const ImFontAtlas& atlas = *face.ContainerAtlas;
    if (height > 0) {
        // Small letters would clog.
        const float thickening = outline->is_light ? saturated((face.FontSize - 10) / 20) : 0;
        glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(reinterpret_cast<std::uintptr_t>(atlas.TexID)));
        glTexSubImage2D(GL_TEXTURE_2D, 0, x_, y_, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                        paint(*outline, scale, width, height, thickening).data());
    }
    const Vec2 size(width, height), corner(left, top + std::round(face.Ascent));
    const Vec2 texel{atlas.TexUvScale.x, atlas.TexUvScale.y};
    const Vec2 from = Vec2(x_, y_) * texel, to = from + size * texel;
    face.AddGlyph(nullptr, static_cast<ImWchar>(letter), corner.x, corner.y, corner.x + size.x,
                  corner.y + size.y, from.x, from.y, to.x, to.y, std::round(advance * scale));
    face.BuildLookupTable();
    x_ += width + 1;
    row_height_ = std::max(row_height_, height);
    return true;
}

int Fonts::provide(std::string_view text, Font font) {
    int missing = 0;
    for (std::size_t place = 0; place < text.size(); place = letter_after(text, place)) {
        if (static_cast<unsigned char>(text[place]) < 0x80) continue;
        const char32_t letter = letter_at(text, place);
        const bool is_there =
            letter <= 0xffff && face(font).FindGlyphNoFallback(static_cast<ImWchar>(letter));
        missing += !is_there && !add(letter, face(font));
    }
    return missing;
}

} // namespace throng::client
