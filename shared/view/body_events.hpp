#pragma once

#include "shared/math/trig.hpp"
#include "shared/sim/state/bodies.hpp"
#include "shared/sim/state/events.hpp"

// Events that a viewer makes from the bodies that it sees, the same in live play and in a replay.
namespace throng {

inline Event enemy_event(EventType type, const EnemyBody& body) {
    return {.type = type,
            .seat = neutral_side,
            .subject = static_cast<DefIndex>(body.traits.kind),
            .position = body.position,
            .size = static_cast<float>(body.traits.radius),
            .body = body.id};
}

inline Event shot_ended(const ShotBody& shot) {
    return {.type = EventType::ShotEnded,
            .seat = static_cast<Seat>(shot.traits.owner),
            .subject = static_cast<DefIndex>(shot.traits.ability),
            .position = shot.position,
            .angle = angle_of(shot.velocity),
            .size = static_cast<float>(shot.traits.radius),
            .body = shot.id};
}

} // namespace throng
