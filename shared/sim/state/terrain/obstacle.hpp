#pragma once

#include "shared/base/fields.hpp"
#include "shared/content/named.hpp"
#include "shared/math/vec.hpp"

#include <algorithm>

namespace throng {

/// Everything within `radius` of a line from `centre - arm` to `centre + arm`. Patches of floor have the same
/// shape.
struct Obstacle {
    Vec2 centre{};
    Vec2 arm{};
    float radius = 0;
    DefIndex terrain = no_def; ///< none if it was scattered
    THRONG_FIELDS(centre, arm, radius, terrain)

    Vec2 extent() const { return Vec2(std::abs(arm.x), std::abs(arm.y)) + radius; }

    /// From the nearest point of its line.
    Vec2 offset_of(Vec2 point) const {
        const Vec2 local = point - centre;
        return local - arm * std::clamp(dot(local, arm) / (length_squared(arm) + 1e-3f), -1.f, 1.f);
    }

    /// Negative inside it.
    float gap_to(Vec2 point) const { return length(offset_of(point)) - radius; }
};

} // namespace throng
