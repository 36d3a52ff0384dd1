#pragma once

#include "shared/sim/state/hit_area.hpp"
#include "shared/sim/state/slots.hpp"
#include "shared/sim/state/units.hpp"

namespace throng {

/// An enemy or a hostile shot as it stood near a player.
struct Toucher {
    Vec2 position{};
    float radius = 0;
    float damage = 0;
    Handle body;
    bool is_shot = false;
    DefIndex ability = no_def; ///< of a shot
    THRONG_FIELDS(position, radius, damage, body, is_shot, ability)
};

struct HarmfulGround {
    HitArea shape;
    float damage = 0;
    DefIndex ability = no_def; ///< if an enemy cast it
    THRONG_FIELDS(shape, damage, ability)
};

/// All that could hurt players at one tick. Contact is judged against the one that the victim saw.
struct Threats {
    std::array<std::vector<Toucher>, max_players> near;
    std::vector<HarmfulGround> ground;
    THRONG_FIELDS(near, ground)
};

} // namespace throng
