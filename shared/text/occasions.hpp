#pragma once

#include "shared/text/phrases.hpp"

namespace throng {

/// When an ability is used: "Every 2 s" or "On kill (20%)".
std::string trigger_phrase(const Content& content, const AbilityDef& ability, int level,
                           Side side = Side::Player);

} // namespace throng
