#include "shared/sim/state/hit_area.hpp"

#include "shared/math/trig.hpp"

namespace throng {

float HitArea::bounding_radius() const {
    return kind == AreaShape::Rectangle ? throng::length({length / 2, size}) : size;
}

bool HitArea::touches(Vec2 point, float radius) const {
    const Vec2 offset = point - centre;
    if (kind == AreaShape::Rectangle) {
        const Vec2 local{dot(offset, heading), dot(offset, perpendicular(heading))};
        return within(local, clamped(local, {length / 2, size}), radius);
    }
    if (!within(point, centre, size + radius)) return false;
    if (kind == AreaShape::Ring) return throng::length(offset) + radius >= size - length;
    if (kind == AreaShape::Arc) return dot(offset, heading) + radius >= length * throng::length(offset);
    return true;
}

HitArea hit_area_of(const AbilityDef& ability, Vec2 position, float angle, float size, float length) {
    if (ability.delivery == Delivery::Beam) {
        const Vec2 heading = unit_at(angle);
        return {AreaShape::Rectangle, position + heading * (length / 2), heading, size, length};
    }
    if (ability.delivery != Delivery::Area || ability.shape == AreaShape::Circle)
        return {.centre = position, .size = size};
    return {ability.shape, position, unit_at(angle), size,
            ability.shape == AreaShape::Arc ? cosine(ability.spread / 2) : length};
}

} // namespace throng
