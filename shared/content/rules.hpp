#pragma once

#include "shared/math/vec.hpp"
#include <optional>
#include <span>
#include <string_view>

namespace throng {

/// The most that `horde_most_alive` can be. A larger sandbox is made of small enemies.
inline constexpr int most_full_size_enemies = 16000;

// The tuning numbers of `[rules]`; assets/content/rules.toml explains each.

/// A number that goes from one value at the start of a run to another at its end.
struct Ramp {
    float first, last;

    float at(float progress) const { return mix(first, last, progress); }
};

struct DashRules {
    float speed, seconds, invulnerable_seconds, cooldown_seconds;
};

struct HarmRules {
    float invulnerable_seconds, joining_invulnerable_seconds, crowd_step, crowd_limit, share_through_armour,
        hazard_share, shield_limit;
};

struct ReviveRules {
    float seconds, radius, health, invulnerable_seconds, fade_share, lure_leash, lure_radius;
};

struct BellRules {
    float seconds, crowd, rest_seconds;
};

struct ReactionRules {
    float bodies_per_second, rest_seconds, least_strength, team_strength, strong_knockback, oil_knockback,
        shock_crit, weakness;
};

struct BuildRules {
    float item_slots, upgrade_slots, lean, most_lean, replacement, augments, first_augment, augment_step;
};

struct PickupsRules {
    float speed, orb_chance, orb_heal;
};

struct TeamRules {
    float count_step, hp_step, hp_waves, boss_hp_step, formation_step;
};

struct CombatRules {
    float chain_reach, seek_range, split_damage, hunt_range, mine_radius, taunt_radius, ally_radius,
        low_health, life_steal_seconds, poison_doses, elite_reward, near_radius, far_radius, most_converts,
        hp_per_gold;
};

struct LevelsRules {
    float xp_base, xp_linear, xp_squared, skip_gold, reroll_every, skip_every, banish_every;
};

struct CardsRules {
    float in_hand, begun_upgrade, bought_weapon, begun_weapon, early_weapon, late_weapon, early_weapons, item,
        begun_item, rare, epic, legendary, upgrade_polish, weapon_polish;
};

struct ShopRules {
    float start_gold, sell_share, seconds, most_interest, offers, merchant_offers, percent_per_wave,
        reroll_price, reroll_step, waves_per_reroll_coin, recipe_part, weapon_level, early_weapon;
};

struct TiersRules {
    float best_wave, rare_first, rare_growth, epic_last, legendary_last, legendary_after;
};

struct ChestsRules {
    float chance_of_three, chance_of_five, recipe_part, weapon_level, item, filler, relic_tier, fade_share,
        choices;
};

struct QuickTimeRules {
    float marked_chance, heal, harm, zone_seconds, dots_seconds, rest_seconds;
};

struct DirectorRules {
    float trickle_limit, trickle_in_surge, surge_speed, surge_seconds, formations_per_second, new_enemy,
        added_enemy, new_formation, ambush_share;
};

struct ChaffRules {
    float ebb, refill_seconds, most_alive, xp_share, proc_share, least_mass, full_mass, slow, push,
        wear_after_seconds, bite_share, per_shot, sure_radius, far_losses;
};

struct FormationRules {
    float fuse_speed, pay_seconds, turned_damage;
};

struct EventRules {
    float first_seconds, rest_seconds, pay_seconds, heal_share;
};

/// How much chaff one mode has.
struct TideRules {
    Ramp alive;
    float team_step;
};

struct StagesRules {
    float overrun_seconds, overrun_growth_seconds, endless_growth, triumph_seconds;
};

struct WavesRules {
    Ramp group_seconds, group_size, alive, combat_seconds, gold;
    float xp_share_last, elite_share_last, damage_step, heal, early_call_bonus, clear_gold, clear_gold_step,
        surge_hold_seconds, boss_every, boss_escort, hp_last;
};

struct HordeRules {
    Ramp group_seconds, group_size, alive, xp, elite_share;
    float most_alive, hp_last, speed_last, damage_step, gold_per_minute, team_hp_step, team_hp_minutes,
        chest_seconds, boss_every, boss_hp, boss_xp, boss_rewards, opening_tide, opening_minutes;
};

struct BastionRules {
    Ramp gold, xp, pack_seconds;
    float start_gold, preparation_seconds, last_stand_seconds, gold_dropped, pack_size, pack_size_step,
        hp_step, speed_step, speed_spread, damage_step, team_count_step, team_hp_step, ready_seconds,
        raid_share, team_hp_beats, boss_hp;
};

struct BuildingsRules {
    float blow_seconds, repair_share, refund_share;
};

struct TrainRules {
    float speed_first, speed_step, speed_price, car_level_price, corner_braking, ram_push;
};

struct Rules {
    DashRules dash;
    HarmRules harm;
    ReviveRules revive;
    PickupsRules pickups;
    TeamRules team;
    CombatRules combat;
    LevelsRules levels;
    CardsRules cards;
    ShopRules shop;
    TiersRules tiers;
    ChestsRules chests;
    QuickTimeRules quick_time;
    DirectorRules director;
    StagesRules stages;
    WavesRules waves;
    HordeRules horde;
    BastionRules bastion;
    BuildingsRules buildings;
    TrainRules train;
    BellRules bell;
    ReactionRules reactions;
    BuildRules builds;
    ChaffRules chaff;
    TideRules waves_tide, horde_tide, bastion_tide;
    FormationRules formations;
    EventRules events;
};

struct RuleInfo {
    std::string_view key;
    float& (*in)(Rules&);
    float least;
    float most;
    /// For content that was stored before the rule existed: the value under which it plays as it did then.
    /// Every rule that the first release lacked has one, and it never changes.
    std::optional<float> fallback;

    float of(const Rules& rules) const { return in(const_cast<Rules&>(rules)); }
};

/// Every rule with its range, for loading, saving and the tuning sliders.
std::span<const RuleInfo> rule_infos();

/// Null if there is none.
const RuleInfo* find_rule(std::string_view key);

} // namespace throng
