#pragma once

#include "shared/sim/state/world.hpp"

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
    std::int32_t status = 0;
    bool elite = false;
};

Occasion occasion_at(const World& world, Row row);

/// A hit, crit, kill or expiry. A weapon's abilities hear only that weapon's; all others hear every one.
void fire_attack_trigger(World& world, const Source& cause, Trigger trigger, const Occasion& occasion);

/// Something that happened to the player.
void fire_own_trigger(World& world, Player& player, Trigger trigger);

/// Queues the ability named by an effect's `cast`.
void queue_follow_up(World& world, const Source& cause, const Occasion& occasion, bool deeper = true);

bool passes_chance(World& world, const Source& source);
void restore_charges(Player& player);

/// Whether its cooldown is over, it has a charge left, and its condition holds.
bool is_ready(const World& world, const Player& player, const Armed& armed, const Occasion& occasion);

} // namespace throng
