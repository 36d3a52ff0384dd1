#include "shared/content/stats.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

// The limits keep any pile of items, modded ones included, playable and cheap to simulate.
constexpr std::array<StatInfo, count_of<Stat>> infos{{
    {"max_hp", msgid("Max HP"), 100, 10, 5000, false},
    {"speed", msgid("Speed"), 200, 140, 420, false},
    {"armour", msgid("Armour"), 0, 0, 100, false},
    {"regeneration", msgid("HP per second"), 0, 0, 50, false},
    {"pickup_range", msgid("Pickup range"), 140, 30, 900, false},
    {"dodge", msgid("Dodge"), 0, 0, 0.6f, true},
    {"dash_rate", msgid("Dash recharge"), 1, 0.25f, 3, true},
    {"damage", msgid("Damage"), 1, 0.1f, 100, true},
    {"flat_damage", msgid("Damage per hit"), 0, 0, 1000, false},
    {"attack_speed", msgid("Attack speed"), 1, 0.25f, 5, true},
    {"crit_chance", msgid("Crit chance"), 0.05f, 0, 1, true},
    {"crit_damage", msgid("Crit damage"), 2, 1, 20, true},
    {"area", msgid("Area"), 1, 0.4f, 2.5f, true},
    {"duration", msgid("Duration"), 1, 0.3f, 3, true},
    {"knockback", msgid("Knockback"), 1, 0, 4, true},
    {"life_steal", msgid("Life steal"), 0, 0, 1, true},
    {"amount", msgid("Projectiles"), 0, 0, 8, false},
    {"pierce", msgid("Pierce"), 0, 0, 20, false},
    {"bounce", msgid("Bounces"), 0, 0, 8, false},
    {"split", msgid("Splits"), 0, 0, 4, false},
    {"chain", msgid("Chains"), 0, 0, 8, false},
    {"homing", msgid("Homing"), 0, 0, 10, false},
    {"shot_speed", msgid("Shot speed"), 1, 0.4f, 2.5f, true},
    {"luck", msgid("Luck"), 0, -0.5f, 3, true},
    {"xp_gain", msgid("XP gain"), 1, 0.25f, 5, true},
    {"gold_gain", msgid("Gold gain"), 1, 0.25f, 5, true},
    {"discount", msgid("Discount"), 0, -1, 0.6f, true},
    {"interest", msgid("Interest"), 0, 0, 0.5f, true},
    {"healing", msgid("Healing"), 1, 0, 4, true},
    {"revive_speed", msgid("Revive speed"), 1, 0.25f, 6, true},
    {"weapon_slots", msgid("Weapon slots"), 6, 1, 12, false},
    {"marked_chance", msgid("Marked enemies"), 0, 0, 0.25f, true},
    {"reaction_damage", msgid("Reaction damage"), 0, -1, 20, true},
    {"status_damage", msgid("Burn and poison"), 0, -1, 20, true},
    {"summon_damage", msgid("Summon damage"), 0, -1, 20, true},
    {"damage_taken", msgid("Damage taken"), 0, -0.7f, 3, true, true},
    {"gold_guard", msgid("Wounds paid in gold"), 0, 0, 1, true},
    {"item_slots", msgid("Item slots"), 0, -6, 8, false},
    {"horde_size", msgid("Horde size"), 0, -0.5f, 2, true, true},
    {"horde_speed", msgid("Horde speed"), 0, -0.3f, 0.6f, true, true},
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
