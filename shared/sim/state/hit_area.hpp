#pragma once

#include "shared/content/ability.hpp"
#include "shared/math/vec.hpp"

namespace throng {

/// The ground that an attack covers.
struct HitArea {
    AreaShape kind = AreaShape::Circle;
    Vec2 centre{};
    Vec2 heading{1, 0};
    float size = 0;   ///< radius, or half a rectangle's width
    float length = 0; ///< a rectangle's length, a ring's thickness, or the cosine of half an arc's angle
    THRONG_FIELDS(kind, centre, heading, size, length)

    float bounding_radius() const;
    bool touches(Vec2 point, float radius) const;
};

/// A beam starts at `position`; every other shape is centred on it.
HitArea hit_area_of(const AbilityDef& ability, Vec2 position, float angle, float size, float length);

} // namespace throng
