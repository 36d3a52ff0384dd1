#include "shared/base/text.hpp"

// The real `clean_text` needs utf8proc, which a cross-compiler lacks. The built-in content is clean already,
// and no text enters the hash.
std::string throng::clean_text(std::string_view text, std::size_t max_characters) {
    return std::string(text.substr(0, max_characters));
}
