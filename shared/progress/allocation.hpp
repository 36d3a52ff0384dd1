#pragma once

#include "shared/base/fields.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace throng {

struct Purchase {
    std::string id;
    std::uint8_t level = 0;
    THRONG_FIELDS(id, level)
    bool operator==(const Purchase&) const = default;
};

/// The permanent upgrades that a player wants. It is a wish, which each server checks against the points.
using Allocation = std::vector<Purchase>;

} // namespace throng
