#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace throng {

/// What the loader takes under one key, as its readers have noted while they read.
struct KeyInfo {
    enum class Kind : std::uint8_t {
        Tables,      ///< one with `keys`, or a list of such
        Definitions, ///< a table of those, by id
        Number,
        Whole,
        Numbers, ///< one, or a list
        Flag,
        Text,
        Keyword, ///< one of `words`
        Name,    ///< the same, or one that a mod adds
        Names,
        Counts, ///< those, or a table with a number for each
        Any
    };

    Kind kind = Kind::Tables;
    double least = 0, most = 0; ///< for a text, `most` is its bytes
    std::vector<std::string> words;
    std::map<std::string, KeyInfo, std::less<>> keys;
    bool is_noted = false;
};

/// The keys at the top of a content file, and all beneath them.
KeyInfo content_keys();

} // namespace throng
