#pragma once

#include "shared/sim/systems/common/phases.hpp"

// What the modes that are played in stages have in common.
namespace throng {

inline constexpr int last_endless_stage = 999;

float seconds_in_phase(const World& world);
bool time_is_up(const World& world);

/// From 0 in the first stage to 1 in the final one.
float stage_progress(const World& world);

/// What the map, the danger level and the modifiers multiply HP by in this stage.
float setup_hp(const World& world);

/// How much of the HP that teammates add applies so far. A team outdoes a lone player only once its builds
/// overlap, and starting weapons would barely scratch the full amount.
float team_hp_share(float stages_played, float stages_to_grow);

/// 1 until the final stage, and compounding after it.
float endless_growth(const World& world);

/// How much stronger the horde is for a boss that has lived too long.
float overrun_growth(const World& world);

/// Health orbs and marked enemies thin as the horde grows past the first wave of Waves, for each player.
float rarity_of_drops(const World& world);

/// Announces the stage, restores charges and fires its triggers.
void open_stage(World& world);

/// Counts the stage toward each player's points, revives the fallen and pays interest.
void credit_stage(World& world);

/// A deadline runs only while somebody could be kept waiting.
bool deadline_has_passed(World& world, float seconds);

/// False when the content has no boss for this stage.
bool send_boss(World& world);

/// One tick of a fight with a boss that has been sent. True once it is dead.
bool boss_has_fallen(World& world);

/// One tick of the vote after a victory. True when the team goes on into endless.
bool goes_endless(World& world);

/// Clears the field for the victory, which follows once the phase is up.
void win(World& world);

/// One tick of what follows `win`. True when the team goes on into endless.
bool celebrate(World& world);

} // namespace throng
