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
    THRONG_FIELDS(position, radius, damage, body, is_shot)
};

struct HarmfulGround {
    HitArea shape;
    float damage = 0;
    THRONG_FIELDS(shape, damage)
};

/// All that could hurt players at one tick. Contact is judged against the one that the victim saw.
struct Threats {
    std::array<std::vector<Toucher>, max_players> near;
    std::vector<HarmfulGround> ground;
    THRONG_FIELDS(near, ground)
};

} // namespace throng
