#include "shared/base/letters.hpp"

#include <utf8proc.h>

#include <array>

namespace throng {

char32_t letter_at(std::string_view text, std::size_t place) {
    constexpr char32_t replacement = 0xfffd;
    utf8proc_int32_t letter = 0;
    utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()) + place,
                     static_cast<utf8proc_ssize_t>(text.size() - place), &letter);
    return letter < 0 ? replacement : static_cast<char32_t>(letter);
}

char32_t capital_of(char32_t letter) {
    return static_cast<char32_t>(utf8proc_toupper(static_cast<utf8proc_int32_t>(letter)));
}

std::string with_small_first_letter(std::string_view text) {
    if (text.empty()) return {};
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(
        utf8proc_tolower(static_cast<utf8proc_int32_t>(letter_at(text, 0))), bytes.data());
    return std::string(bytes.begin(), bytes.begin() + length).append(text.substr(letter_after(text, 0)));
}

bool may_break_before(std::string_view text, std::size_t place) {
    constexpr std::u32string_view
        closing = U"、。，．：；！？）」』】》〉”’…・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ％%,.:;!?)",
        opening = U"（「『【《〈“‘(+×";
    if (place == 0 || place >= text.size()) return false;
    const char32_t before = letter_at(text, letter_before(text, place)), next = letter_at(text, place);
    const auto is_unspaced = [](char32_t letter) {
        return (letter >= 0x2e80 && letter < 0xa000) || (letter >= 0xff00 && letter < 0xfff0);
    };
    return next == ' ' || ((is_unspaced(before) || is_unspaced(next)) && before != ' ' &&
                           closing.find(next) == closing.npos && opening.find(before) == opening.npos);
}

} // namespace throng
