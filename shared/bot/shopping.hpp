#pragma once

#include "shared/bot/appraisal.hpp"
#include "shared/bot/habits.hpp"
#include "shared/math/random.hpp"
#include "shared/sim/state/input.hpp"

// How the autopilot builds: it takes what its model of a fight values most, and works toward evolutions.

namespace throng {

struct Shopper {
    const Content& content;
    const Kit& kit;
    Situation situation;
    Habits habits;
    Random& random;
};

/// What the build would miss least, if the offer needs room; otherwise no_def.
DefIndex least_missed(const Content& content, const Build& build, const Situation& situation,
                      const Offer& offer);

Command choose_card(const Shopper& shopper);
/// `Ready` when it wants nothing more.
Command choose_purchase(const Shopper& shopper);

} // namespace throng
