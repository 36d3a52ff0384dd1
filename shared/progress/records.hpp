#pragma once

#include "shared/progress/receipt.hpp"

namespace throng {

/// The run that got furthest, and of those the quickest, for each mode and danger level that was played.
/// Modded runs are left out. Each receipt says which version of the game it was set on.
std::vector<const Receipt*> personal_bests(const std::vector<const Receipt*>& runs);

} // namespace throng
