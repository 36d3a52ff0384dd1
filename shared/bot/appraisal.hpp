#pragma once

#include "shared/content/reactions.hpp"
#include "shared/view/scene.hpp"

// A rough model of a fight, which says what a build is worth from its data alone, so that it holds for mods
// too. The autopilot picks by it, and cards quote it.

namespace throng {

/// What a build's worth depends on besides itself.
struct Situation {
    int stage = 1;
    float run_left = 1; ///< as a share
    int players = 1;
    float gold = 0;
    bool has_dash = true;
    bool has_base = false;      ///< which the horde goes for, in place of the players
    Reagents team_reagents = 0; ///< that teammates bring
};

/// Of the scene's own seat, unless another is named.
Situation situation_of(const Content& content, const Scene& scene, const TeamKits& kits,
                       std::optional<Seat> whose = {});

struct Appraisal {
    float damage = 0;    ///< a second
    float toughness = 0; ///< the damage that it takes to fell the player
    float worth = 0;     ///< all in all; only ratios mean anything
};

Appraisal appraise(const Content& content, const Build& build, const Situation& situation);

} // namespace throng
