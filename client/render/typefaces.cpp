#include "client/render/typefaces.hpp"

#include "client/render/assets.hpp"
#include "shared/platform/page.hpp"
#include "shared/platform/process.hpp"

#include <stb_truetype.h>

namespace throng::client {
namespace {

constexpr std::string_view large_font_file = "wqy-microhei.ttc";

stbtt_fontinfo open_font(std::string_view bytes) {
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    stbtt_fontinfo font{};
    if (const int start = stbtt_GetFontOffsetForIndex(data, 0);
        start < 0 || !stbtt_InitFont(&font, data, start))
        return {};
    return font;
}

bool is_east_asian(char32_t letter) {
    return (letter >= 0x2e80 && letter < 0xd800) || (letter >= 0xf900 && letter < 0xfb00) ||
           (letter >= 0xfe30 && letter < 0xfff0);
}

const stbtt_fontinfo* large_font(bool may_fetch) {
    static stbtt_fontinfo font{};
    if constexpr (in_browser) {
        static std::optional<std::string> bytes;
        if (!bytes && may_fetch) {
            bytes = page::fetched(std::string(large_font_file));
            if (bytes) font = open_font(*bytes);
        }
    } else if (!font.data) {
        font = open_font(file_named(large_font_files(), large_font_file));
    }
    return font.data ? &font : nullptr;
}

} // namespace

std::optional<Outline> outline_of(char32_t letter) {
    static const stbtt_fontinfo own = open_font(font_bytes());
    const auto code = static_cast<int>(letter);
    const float own_scale = stbtt_ScaleForPixelHeight(&own, 1);
    if (const int glyph = stbtt_FindGlyphIndex(&own, code)) return Outline{&own, glyph, own_scale, false};

    const bool is_vietnamese = (letter >= 0x1a0 && letter <= 0x1b0) || (letter >= 0x1ea0 && letter <= 0x1ef9);
    const stbtt_fontinfo* large = large_font(is_east_asian(letter) || is_vietnamese);
    const int glyph = large ? stbtt_FindGlyphIndex(large, code) : 0;
    if (glyph == 0) return {};
    // Dense letters take the whole height of the line, to stay legible.
    const float em = is_east_asian(letter) ? 1 : own_scale / stbtt_ScaleForMappingEmToPixels(&own, 1);
    return Outline{large, glyph, stbtt_ScaleForMappingEmToPixels(large, em), true};
}

} // namespace throng::client
