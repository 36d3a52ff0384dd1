#pragma once

#include "shared/bot/habits.hpp"
#include "shared/math/random.hpp"
#include "shared/view/scene.hpp"

// How the autopilot defends a base.

namespace throng {

/// A pull toward the attackers that are nearest to the base.
Vec2 toward_breach(const Content& content, const Scene& scene, Vec2 base, float reach);

class Fortifier {
public:
    /// Nothing while it saves up.
    std::optional<Command> choose(const Content& content, const Scene& scene, const Habits& habits,
                                  Random& random);

private:
    std::vector<Vec2> plots_; ///< the nearest to the base first
    std::vector<Vec2> rail_;  ///< that they were found for
    int wanted_ = -1;         ///< what a random builder is saving for
    int saving_for_ = 0;      ///< gold, so that it does not plan again at every thought
    int planned_in_ = 0;      ///< stage
};

} // namespace throng
