#pragma once

#include <string>
#include <string_view>

// Steps through UTF-8 by whole letters. Places are counted in bytes.
namespace throng {

inline bool is_inside_letter(std::string_view text, std::size_t place) {
    return place < text.size() && (static_cast<unsigned char>(text[place]) & 0xc0) == 0x80;
}

inline std::size_t letter_after(std::string_view text, std::size_t place) {
    if (place < text.size()) ++place;
    while (is_inside_letter(text, place)) ++place;
    return place;
}

inline std::size_t letter_before(std::string_view text, std::size_t place) {
    if (place > 0) --place;
    while (place > 0 && is_inside_letter(text, place)) --place;
    return place;
}

inline std::size_t count_letters(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t place = 0; place < text.size(); place = letter_after(text, place)) ++count;
    return count;
}

char32_t letter_at(std::string_view text, std::size_t place);
char32_t capital_of(char32_t letter);
std::string with_small_first_letter(std::string_view text);

/// Whether a line may end there: at a space, or in Chinese and Japanese, between most letters.
bool may_break_before(std::string_view text, std::size_t place);

/// A dot for each letter of a secret.
inline std::string masked(std::string_view text) {
    std::string dots;
    for (std::size_t left = count_letters(text); left > 0; --left) dots += "•";
    return dots;
}

} // namespace throng
