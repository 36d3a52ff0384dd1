#pragma once

#include "shared/math/vec.hpp"

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace throng::client {

/// A mod's PNG, traced into the body and the three paints that a drawing has, so that it takes a hue, a rim
/// and a shadow and stays sharp at any size.
class Tracing {
public:
    /// Throws a sentence if it is damaged.
    explicit Tracing(std::string_view png);

    /// As for a silhouette.
    std::array<float, 4> distances_at(Vec2 point) const;

private:
    /// For each sample, how far above or below it the nearest of some kind is.
    using Gaps = std::vector<std::uint8_t>;

    std::array<Gaps, 4> to_inside_, to_outside_;
};

} // namespace throng::client
