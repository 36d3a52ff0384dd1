#pragma once

#include "shared/base/text.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/text/stock_names.hpp"

namespace throng {

/// Safe to show and to store, and never empty.
inline std::string name_for_player(std::string_view typed) {
    const std::string name = clean_text(typed, max_name_characters);
    return name.empty() ? std::string(unnamed_player.id) : name;
}

} // namespace throng
