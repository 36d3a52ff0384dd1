#include "shared/base/text.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <utility>

namespace throng {
namespace {

bool disturbs_layout(utf8proc_int32_t character) {
    const utf8proc_category_t category = utf8proc_category(character);
    const bool overrides_direction =
        (character >= 0x202a && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP || overrides_direction || character == 0xfeff;
}

} // namespace

std::string clean_text(std::string_view text, std::size_t max_characters) {
    std::string clean;
    std::size_t last_break = 0;
    utf8proc_int32_t previous = 0, break_state = 0;
    for (text = trimmed(text); !text.empty();) {
        utf8proc_int32_t character = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &character);
        if (length > 0 && !disturbs_layout(character)) {
            if (utf8proc_grapheme_break_stateful(std::exchange(previous, character), character, &break_state))
                last_break = clean.size();
            if (max_characters-- == 0) {
                // A letter keeps its accents and a flag both halves, unless that would leave nothing.
                if (last_break > 0) clean.resize(last_break);
                break;
            }
            clean += text.substr(0, length);
        }
        text.remove_prefix(length > 0 ? length : 1);
    }
    return std::string(trimmed(clean));
}

bool is_plain_utf8(std::string_view text) {
    for (utf8proc_int32_t character = 0; !text.empty();) {
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &character);
        if (length <= 0 || (character != '\t' && disturbs_layout(character))) return false;
        text.remove_prefix(length);
    }
    return true;
}

std::string folded_text(std::string_view text, std::size_t max_characters) {
    const std::string clean = clean_text(text, max_characters);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(clean.c_str())), std::free);
    if (!folded) throw std::bad_alloc();
    return std::string(trimmed(reinterpret_cast<const char*>(folded.get())));
}

} // namespace throng
