#pragma once

#include "shared/sim/world.hpp"

namespace throng {

/// What level-up cards may offer besides upgrades and levels of held weapons.
struct Dealing {
    bool new_weapons = false;
    bool evolutions = true;
};

/// The rules that make one way to play. A mode keeps its state in the `World`, and the core reaches it
/// only through this.
class ModeRules {
public:
    virtual ~ModeRules() = default;

    /// Called once the first players have joined.
    virtual void begin(World& world) const = 0;

    /// One tick of phases and spawning, before anything moves.
    virtual void advance(World& world) const = 0;

    /// Called for each player who joins.
    virtual void welcome(World& /*world*/, Player& /*player*/) const {}

    /// Hands out the XP of a kill, and whatever else the mode gives for one.
    virtual void reward_kill(World& world, const Enemy& enemy, Vec2 position, float xp) const;

    /// Ends the stage now and pays `pay_share` of what its remainder held. False where it cannot be skipped.
    virtual bool skip_rest_of_stage(World& /*world*/, float /*pay_share*/) const { return false; }

    /// The cheat: moves on by whole stages, with the levels and gold they would have given.
    virtual void jump_stages(World& /*world*/, int /*stages*/) const {}

    /// Where the horde marches, if not at the players.
    virtual std::optional<Vec2> objective() const { return {}; }

    virtual Dealing dealing() const { return {}; }
    virtual int final_stage() const { return 0; }
    virtual bool is_mortal() const { return true; }
};

const ModeRules& waves_rules();
const ModeRules& horde_rules();
const ModeRules& bastion_rules();
const ModeRules& sandbox_rules();
const ModeRules& mode_of(const World& world);

/// With `seconds` of 0 the phase has no deadline.
void enter_phase(World& world, Phase phase, float seconds = 0);

/// A run that was won stays a victory, however its endless part ends.
void end_run(World& world, Outcome outcome);

} // namespace throng
