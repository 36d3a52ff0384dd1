#pragma once

#include <cstdint>
#include <string_view>

namespace throng {

/// Ask before parsing a stranger's JSON, since copying and printing it recurse, and each container takes
/// memory.
inline bool is_shallow_json(std::string_view text, std::size_t max_containers = SIZE_MAX) {
    constexpr int deepest_nesting = 16;
    int depth = 0;
    std::size_t containers = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\')
            ++i;
        else if (text[i] == '"')
            quoted = !quoted;
        else if (!quoted && (text[i] == ']' || text[i] == '}'))
            --depth;
        else if (!quoted && (text[i] == '[' || text[i] == '{') &&
                 (++depth > deepest_nesting || ++containers > max_containers))
            return false;
    }
    return true;
}

} // namespace throng
