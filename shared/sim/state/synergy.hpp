#pragma once

#include "shared/content/ability.hpp"
#include "shared/sim/state/build.hpp"

// What goes with what. Cards say it, and the autopilot reckons with it.

namespace throng {

/// What an ability and those that it leads to can bring to a body.
Reagents reagents_of(const Content& content, DefIndex ability, int level, float knockback = 1);
Reagents reagents_of(const Content& content, const Perk& perk, int level, float knockback = 1);
/// Its own, and what it lends.
Reagents reagents_of(const Content& content, const FixtureDef& fixture);
/// Death is always among them.
Reagents reagents_of(const Content& content, const Build& build);

inline bool can_start(const ReactionDef& reaction, Reagents present) {
    return (reaction.needs & ~present) == 0;
}

/// The reactions that are possible with `after` and were not with `before`.
std::vector<DefIndex> reactions_opened(const Content& content, Reagents before, Reagents after);

/// What an offer would finish in a build. All are no_def if nothing.
struct Completion {
    DefIndex evolution = no_def; ///< whose other part it is
    DefIndex reaction = no_def;
    DefIndex weapon_class = no_def; ///< this and the next: whose next bonus it earns
    DefIndex tag = no_def;

    bool any() const {
        return evolution != no_def || reaction != no_def || weapon_class != no_def || tag != no_def;
    }
};

Completion completion_by(const Content& content, const Build& build, const Offer& offer);

} // namespace throng
