#include "shared/content/toml_text.hpp"

#include "shared/base/text.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <vector>

namespace throng {

namespace {

constexpr std::size_t max_cause_characters = 200;

std::string with_plain_line_ends(std::string_view saved) {
    std::string text(saved);
    for (std::size_t i = 0; i < text.size(); ++i)
        if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
    return text;
}

/// The place of the last character of the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const std::string triple(3, quote);
    const bool is_long = text.substr(start).starts_with(triple);
    for (std::size_t i = start + (is_long ? 3 : 1); i < text.size(); ++i) {
        if (text[i] == '\\' && quote == '"')
            ++i;
        else if (!is_long && (text[i] == quote || text[i] == '\n'))
            return i;
        else if (is_long && text.substr(i).starts_with(triple))
            return std::min(text.find_first_not_of(quote, i), text.size()) - 1;
    }
    return text.size();
}

/// toml++ recurses once for each level, and its own limit does not count the parts of dotted keys.
void check_depth(std::string_view text) {
    std::vector<int> enclosing{0};
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        switch (text[i]) {
        case '"':
        case '\'': i = end_of_string(text, i); break;
        case '#': i = std::min(text.find('\n', i), text.size()) - 1; break;
        case '.': ++depth; break;
        case '[':
        case '{': enclosing.push_back(++depth); break;
        case ']':
        case '}':
            if (enclosing.size() > 1) enclosing.pop_back();
            [[fallthrough]];
        case ',':
        case '\n': depth = enclosing.back(); break;
        default: break;
        }
        if (depth > deepest_toml)
            throw TomlError(1 + std::ranges::count(text.substr(0, i), '\n'),
                            fmt::format("Keys, lists and tables are nested more than {} deep", deepest_toml));
    }
}

} // namespace

toml::table parse_toml(std::string_view saved, std::string_view file_name) try {
    if (saved.find('\0') != std::string_view::npos)
        throw TomlError(1, "This is UTF-16 or not text; save it as UTF-8");
    const std::string text = with_plain_line_ends(saved);
    check_depth(text);
    return toml::parse(text, file_name);
} catch (const toml::parse_error& error) {
    throw TomlError(error.source().begin.line,
                    error.description().ends_with("could not determine value type")
                        ? "A value is a number, true, false, a list, or text in straight quotes"
                        : clean_text(error.description(), max_cause_characters));
}

} // namespace throng
