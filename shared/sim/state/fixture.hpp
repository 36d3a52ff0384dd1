#pragma once

#include "shared/content/named.hpp"
#include "shared/sim/state/bodies.hpp"
#include "shared/sim/state/slots.hpp"

#include <cmath>

namespace throng {

/// Few enough that every one can be sent to every player.
inline constexpr std::size_t most_fixtures = 400;

/// Half the side of a building's square, which leaves a seam between neighbours too narrow to pass.
inline constexpr float building_half_size = 42;

struct Fixture {
    DefIndex def = 0;
    Seat owner = 0; ///< whose stats a building or a car uses, and who is credited
    std::int32_t status = 0;
    std::int32_t level = 1; ///< for a chest, the fewest rewards
    std::int32_t place = 0; ///< in the train, from the head
    float hp = 0;
    float filled = 0; ///< from 0 to 1
    Tick ready_at = 0;
    Tick ends = 0;
    Handle enemy;              ///< a hoarder on the run
    std::uint32_t volleys = 0; ///< so that it borrows from each neighbour in turn
    THRONG_FIELDS(def, owner, status, level, place, hp, filled, ready_at, ends, enemy, volleys)

    void set_in_use(bool in_use) { status = in_use ? status | InUse : status & ~InUse; }
};

struct Train {
    float distance = 0; ///< of its head along the track
    float speed = 0;
    std::int32_t gear = 0;
    THRONG_FIELDS(distance, speed, gear)
};

/// All but the generation.
inline FixtureTraits traits_of(const Fixture& fixture) {
    return {.def = fixture.def,
            .owner = fixture.owner,
            .level = fixture.level,
            .percent_filled = rounded(fixture.filled * 100),
            .place = fixture.place,
            .status = fixture.status,
            .hp = static_cast<std::int32_t>(std::ceil(fixture.hp)),
            .ends = fixture.ends};
}

} // namespace throng
