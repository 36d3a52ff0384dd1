#include "shared/sim/systems/players/leveling.hpp"

#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/players/hands.hpp"
#include "shared/sim/systems/players/pickups.hpp"

namespace throng {
namespace {

constexpr int highest_level = 10000;

void grant_level(const LevelsRules& rules, Hand& hand, int level) {
    ++hand.picks;
    // A level early, so that the very first hand can be rerolled.
    if ((level + 1) % rounded(rules.reroll_every) == 0) ++hand.rerolls;
    if (level % rounded(rules.skip_every) == 0) ++hand.skips;
    if (level % rounded(rules.banish_every) == 0) ++hand.banishes;
}

} // namespace

void earn_xp(World& world, float xp) {
    float gain = 0;
    for (const Player& player : world.players) gain += player.present ? player.stats[Stat::XpGain] : 0;
    RunState& run = world.run;
    run.xp += xp * gain / static_cast<float>(std::max(1, team_size(world)));
    while (run.xp >= static_cast<float>(xp_to_leave_level(world.rules, run.level)) &&
           run.level < highest_level) {
        run.xp -= static_cast<float>(xp_to_leave_level(world.rules, run.level++));
        world.emit({.type = EventType::LevelUp, .value = run.level});
        call_in(world, PickupKind::Gold);
        for (Player& player : world.players) {
            if (!player.present) continue;
            grant_level(world.rules.levels, player.kit.hand, run.level);
            refresh_hand(world, player);
            fire_own_trigger(world, player, Trigger::LevelUp);
        }
    }
}

void catch_up_levels(World& world, Player& player) {
    for (int level = 2; level <= world.run.level; ++level)
        grant_level(world.rules.levels, player.kit.hand, level);
    refresh_hand(world, player);
    deal_augments(world, player, world.run.stage - 1);
}

void deal_augments(World& world, Player& player, int stages_behind) {
    const BuildRules& rules = world.rules.builds;
    for (;
         player.augments_dealt < rounded(rules.augments) &&
         rounded(rules.first_augment) + player.augments_dealt * rounded(rules.augment_step) <= stages_behind;
         ++player.augments_dealt)
        queue_draft(world, player, Draft::Augment);
}

} // namespace throng
