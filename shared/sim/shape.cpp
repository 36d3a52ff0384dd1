#include "shared/sim/shape.hpp"

#include "shared/math/trig.hpp"

namespace throng {

float Shape::bounding_radius() const {
    return kind == ShapeKind::Rectangle ? throng::length({length / 2, size}) : size;
}

bool Shape::touches(Vec2 point, float radius) const {
    const Vec2 offset = point - centre;
    if (kind == ShapeKind::Rectangle) {
        const Vec2 local{dot(offset, heading), dot(offset, perpendicular(heading))};
        return within(local, clamped(local, {length / 2, size}), radius);
    }
    if (!within(point, centre, size + radius)) return false;
    if (kind == ShapeKind::Ring) return throng::length(offset) + radius >= size - length;
    if (kind == ShapeKind::Arc) return dot(offset, heading) + radius >= length * throng::length(offset);
    return true;
}

Shape shape_of(const AbilityDef& ability, Vec2 position, float angle, float size, float length) {
    if (ability.carrier == Carrier::Beam) {
        const Vec2 heading = unit_at(angle);
        return {ShapeKind::Rectangle, position + heading * (length / 2), heading, size, length};
    }
    if (ability.carrier != Carrier::Area || ability.shape == ShapeKind::Circle)
        return {.centre = position, .size = size};
    return {ability.shape, position, unit_at(angle), size,
            ability.shape == ShapeKind::Arc ? cosine(ability.spread / 2) : length};
}

} // namespace throng
