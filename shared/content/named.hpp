#pragma once

#include "shared/base/translation.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

/// A position in one of `Content`'s tables.
using DefIndex = std::uint16_t;
inline constexpr DefIndex no_def = 0xffff;

struct Named {
    std::string id;
    std::string name;
    std::string look; ///< the id, unless it borrows another's silhouette or icon
};

inline std::string tr_name(const Named& def) {
    return tr_content(def.name);
}

template <class Def>
DefIndex find_def(const std::vector<Def>& table, std::string_view id) {
    for (std::size_t i = 0; i < table.size(); ++i)
        if (table[i].id == id) return static_cast<DefIndex>(i);
    return no_def;
}

} // namespace throng
