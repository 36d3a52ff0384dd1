#pragma once

#include "shared/text/describe.hpp"

namespace throng {

/// A word of the descriptions that stands for a rule.
struct Keyword {
    std::string name;
    std::string meaning;
};

/// Those that the perk's description uses.
std::vector<Keyword> keywords_of(const Content& content, const Perk& perk);
std::vector<Keyword> all_keywords(const Content& content);

} // namespace throng
