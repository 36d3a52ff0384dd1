#pragma once

#include "shared/content/challenges.hpp"
#include "shared/content/content.hpp"

namespace throng {

/// "Defeat 1,000 enemies in one run".
std::string describe_challenge(const Content& content, const ChallengeDef& challenge);

} // namespace throng
