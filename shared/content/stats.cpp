#include "shared/content/stats.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

// The limits keep any pile of items, modded ones included, playable and cheap to simulate.
constexpr std::array<StatInfo, count_of<Stat>> infos{{
    {"max_hp", "Max HP", 100, 10, 5000, false},
    {"speed", "Speed", 200, 140, 420, false},
    {"armour", "Armour", 0, 0, 100, false},
    {"regeneration", "HP per second", 0, 0, 50, false},
    {"pickup_range", "Pickup range", 140, 30, 900, false},
    {"dodge", "Dodge", 0, 0, 0.6f, true},
    {"dash_rate", "Dash recharge", 1, 0.25f, 3, true},
    {"damage", "Damage", 1, 0.1f, 100, true},
    {"flat_damage", "Damage per hit", 0, 0, 1000, false},
    {"attack_speed", "Attack speed", 1, 0.25f, 5, true},
    {"crit_chance", "Crit chance", 0.05f, 0, 1, true},
    {"crit_damage", "Crit damage", 2, 1, 20, true},
    {"area", "Area", 1, 0.4f, 2.5f, true},
    {"duration", "Duration", 1, 0.3f, 3, true},
    {"knockback", "Knockback", 1, 0, 4, true},
    {"life_steal", "Life steal", 0, 0, 1, true},
    {"amount", "Projectiles", 0, 0, 8, false},
    {"pierce", "Pierce", 0, 0, 20, false},
    {"bounce", "Bounces", 0, 0, 8, false},
    {"split", "Splits", 0, 0, 4, false},
    {"chain", "Chains", 0, 0, 8, false},
    {"homing", "Homing", 0, 0, 10, false},
    {"shot_speed", "Shot speed", 1, 0.4f, 2.5f, true},
    {"luck", "Luck", 0, -0.5f, 3, true},
    {"xp_gain", "XP gain", 1, 0.25f, 5, true},
    {"gold_gain", "Gold gain", 1, 0.25f, 5, true},
    {"discount", "Discount", 0, -1, 0.6f, true},
    {"interest", "Interest", 0, 0, 0.5f, true},
    {"healing", "Healing", 1, 0, 4, true},
    {"revive_speed", "Revive speed", 1, 0.25f, 6, true},
    {"weapon_slots", "Weapon slots", 6, 1, 12, false},
    {"marked_chance", "Marked enemies", 0, 0, 0.25f, true},
    {"reaction_damage", "Reaction damage", 0, -1, 20, true},
    {"status_damage", "Burn and poison", 0, -1, 20, true},
    {"summon_damage", "Summon damage", 0, -1, 20, true},
    {"damage_taken", "Damage taken", 0, -0.7f, 3, true, true},
    {"gold_guard", "Wounds paid in gold", 0, 0, 1, true},
    {"item_slots", "Item slots", 0, -6, 8, false},
    {"horde_size", "Horde size", 0, -0.5f, 2, true, true},
    {"horde_speed", "Horde speed", 0, -0.3f, 0.6f, true, true},
}};

} // namespace

const StatInfo& stat_info(Stat stat) {
    return infos[index_of(stat)];
}

Stats base_stats() {
    Stats stats;
    std::ranges::transform(infos, stats.values.begin(), &StatInfo::base);
    return stats;
}

void clamp_to_limits(Stats& stats) {
    for (std::size_t i = 0; i < infos.size(); ++i)
        stats.values[i] = std::clamp(stats.values[i], infos[i].least, infos[i].most);
}

} // namespace throng
