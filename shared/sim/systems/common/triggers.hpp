#pragma once

#include "shared/sim/state/damage.hpp"

// Decides when abilities go off. Triggers only queue casts, so nothing recurses.

namespace throng {

/// A cast this many triggers deep sets off nothing more.
inline constexpr int max_proc_depth = 3;
/// Each player's procs may cost this much in a tick; a direct effect costs 1 and any other delivery 4.
inline constexpr int proc_budget_per_tick = 160;

/// The enemy or place that something happened to.
struct Occasion {
    Vec2 position{};
    Handle enemy;
    Victims victims = 0;
    int count = 1;           ///< toward an ability's `every`
    DefIndex stack = no_def; ///< that is full
};

Occasion occasion_at(const World& world, Row row, Seat attacker);

/// A hit, crit, kill or expiry. A weapon's abilities hear only that weapon's; all others hear every one.
void fire_attack_trigger(World& world, const Source& cause, Trigger trigger, const Occasion& occasion);
/// Anything else, which the player's abilities hear, and those of teammates that listen to allies. True if
/// any answered.
bool fire_trigger(World& world, Player& player, Trigger trigger, const Occasion& occasion,
                  const Source* cause = nullptr);
inline bool fire_own_trigger(World& world, Player& player, Trigger trigger, const Source* cause = nullptr) {
    return fire_trigger(world, player, trigger, {player.position()}, cause);
}

/// Queues an ability that the cause's own leads to, if it is not no_def.
void queue_follow_up(World& world, const Source& cause, DefIndex ability, const Occasion& occasion,
                     bool deeper = true);
/// For the one named by its effect's `cast`.
inline void queue_follow_up(World& world, const Source& cause, const Occasion& occasion, bool deeper = true) {
    queue_follow_up(world, cause, world.ability(cause).effects.cast, occasion, deeper);
}

/// Stacks that fill are spent, if an ability wants them.
void change_stacks(World& world, Player& player, DefIndex stack, int change, const Source* cause);
bool passes_chance(World& world, const Source& source);
void restore_charges(Player& player);
/// Whether its cooldown is over, it has a charge and a use left, and its condition holds.
bool is_ready(const World& world, const Player& player, const Armed& armed, const Occasion& occasion);
void count_cast(const World& world, Player& player, Armed& armed);

} // namespace throng
