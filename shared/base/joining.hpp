#pragma once

#include "shared/base/translation.hpp"

// Puts whole texts side by side, with the marks of the player's language. Empty ones are left out.

namespace throng {

using Texts = std::vector<std::string>;

/// "a, b, c", "a, b and c" and "a, b or c".
std::string join_list(const Texts& texts);
std::string join_and(const Texts& texts);
std::string join_or(const Texts& texts);
/// "a  ·  b".
std::string join_dots(const Texts& texts);
/// Each ends in a full stop, or is given one.
std::string join_sentences(const Texts& texts);
/// "Burn: damage each second".
std::string with_label(std::string_view label, std::string_view text);
/// "Reroll (2)".
std::string with_note(std::string_view text, std::string_view note);

} // namespace throng
