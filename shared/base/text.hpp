#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace throng {

/// Takes a long text in parts.
using TextSink = std::function<void(std::string_view part)>;

std::string_view trimmed(std::string_view text);

/// With a space for each tab and line end, so that the words on either side stay apart.
std::string on_one_line(std::string_view text);

/// For ids, keywords and host names, which are ASCII.
std::string lower_case(std::string_view text);

/// Makes a player's text safe to show and log: valid UTF-8 on one line, trimmed, with no control or
/// direction-override characters, and cut to `max_characters` on a character boundary.
std::string clean_text(std::string_view text, std::size_t max_characters);

/// Whether it is valid UTF-8 with nothing in it that `clean_text` would remove, tabs aside.
bool is_plain_utf8(std::string_view text);

/// For comparing what people type: cleaned, in lower case in every script, with full-width letters and odd
/// spaces made plain and invisible characters dropped.
std::string folded_text(std::string_view text, std::size_t max_characters);

} // namespace throng
