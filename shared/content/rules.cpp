#include "shared/content/rules.hpp"

#include <algorithm>
#include <array>

namespace throng {

#define RULE(member) ([](Rules& rules) -> float& { return rules.member; })

namespace {

constexpr auto every_rule = std::to_array<RuleInfo>({
    {"dash_speed", RULE(dash.speed), 100, 1200},
    {"dash_seconds", RULE(dash.seconds), 0.02f, 0.25f},
    {"dash_invulnerable_seconds", RULE(dash.invulnerable_seconds), 0, 2},
    {"dash_cooldown_seconds", RULE(dash.cooldown_seconds), 0.3f, 10},

    {"hurt_invulnerable_seconds", RULE(harm.invulnerable_seconds), 0.1f, 3},
    {"join_invulnerable_seconds", RULE(harm.joining_invulnerable_seconds), 0, 10, 3},
    {"crowd_damage_step", RULE(harm.crowd_step), 0, 2},
    {"crowd_damage_limit", RULE(harm.crowd_limit), 1, 10},
    {"armour_least_share", RULE(harm.share_through_armour), 0, 1, 0.25f},
    {"hazard_damage_share", RULE(harm.hazard_share), 0, 5, 0.5f},
    {"shield_limit_share", RULE(harm.shield_limit), 0, 5, 0.25f},

    {"revive_seconds", RULE(revive.seconds), 0.5f, 20},
    {"revive_radius", RULE(revive.radius), 20, 400},
    {"revive_health", RULE(revive.health), 0.05f, 1},
    {"revive_invulnerable_seconds", RULE(revive.invulnerable_seconds), 0, 10, 2},
    {"revive_fade_share", RULE(revive.fade_share), 0, 10, 0.25f},

    {"pickup_speed", RULE(pickups.speed), 450, 2000},
    {"health_orb_chance", RULE(pickups.orb_chance), 0, 1},
    {"health_orb_heal", RULE(pickups.orb_heal), 0, 200},

    {"team_count_step", RULE(team.count_step), 0, 3},
    {"team_hp_step", RULE(team.hp_step), 0, 3},
    {"team_hp_waves", RULE(team.hp_waves), 1, 20},
    {"team_boss_hp_step", RULE(team.boss_hp_step), 0, 3},
    {"team_formation_step", RULE(team.formation_step), 0, 3, 0.3f},

    {"chain_reach", RULE(combat.chain_reach), 0, 1000, 170},
    {"shot_seek_range", RULE(combat.seek_range), 0, 2000, 380},
    {"split_damage_share", RULE(combat.split_damage), 0, 2, 0.4f},
    {"summon_hunt_range", RULE(combat.hunt_range), 0, 2000, 420},
    {"mine_trigger_radius", RULE(combat.mine_radius), 0, 300, 22},
    {"taunt_radius", RULE(combat.taunt_radius), 0, 2000, 380},
    {"ally_radius", RULE(combat.ally_radius), 0, 2000, 300},
    {"low_health_share", RULE(combat.low_health), 0, 1, 0.35f},
    {"life_steal_seconds", RULE(combat.life_steal_seconds), 0, 10, 0.4f},
    {"most_poison_doses", RULE(combat.poison_doses), 1, 100, 4},
    {"elite_xp", RULE(combat.elite_reward), 0, 100, 3},

    {"xp_base", RULE(levels.xp_base), 1, 10000, 5},
    {"xp_per_level", RULE(levels.xp_linear), 0, 1000, 3},
    {"xp_per_level_squared", RULE(levels.xp_squared), 0, 20, 1},
    {"skip_gold_per_level", RULE(levels.skip_gold), 0, 100, 2},
    {"levels_per_reroll", RULE(levels.reroll_every), 1, 1000, 3},
    {"levels_per_skip", RULE(levels.skip_every), 1, 1000, 5},
    {"levels_per_banish", RULE(levels.banish_every), 1, 1000, 7},

    {"cards_in_hand", RULE(cards.in_hand), 1, 4, 3},
    {"card_weight_begun_upgrade", RULE(cards.begun_upgrade), 0, 100, 1.5f},
    {"card_weight_bought_weapon", RULE(cards.bought_weapon), 0, 100, 0.35f},
    {"card_weight_begun_weapon", RULE(cards.begun_weapon), 0, 100, 2.5f},
    {"card_weight_early_weapon", RULE(cards.early_weapon), 0, 100, 0.6f},
    {"card_weight_late_weapon", RULE(cards.late_weapon), 0, 100, 0.25f},
    {"early_weapons", RULE(cards.early_weapons), 0, 8, 3},

    {"start_gold", RULE(shop.start_gold), 0, 10000},
    {"sell_share", RULE(shop.sell_share), 0, 1},
    {"shop_seconds", RULE(shop.seconds), 1, 600},
    {"most_interest_gold", RULE(shop.most_interest), 0, 10000, 40},
    {"shop_offers", RULE(shop.offers), 1, 4, 4},
    {"merchant_offers", RULE(shop.merchant_offers), 1, 3, 3},
    {"price_percent_per_wave", RULE(shop.percent_per_wave), 0, 100, 12},
    {"reroll_price", RULE(shop.reroll_price), 1, 1000, 2},
    {"reroll_price_step", RULE(shop.reroll_step), 0, 100, 1},
    {"waves_per_reroll_coin", RULE(shop.waves_per_reroll_coin), 1, 1000, 5},
    {"shop_weight_recipe_part", RULE(shop.recipe_part), 0, 100, 3},
    {"shop_weight_weapon_level", RULE(shop.weapon_level), 0, 100, 4},
    {"shop_weight_early_weapon", RULE(shop.early_weapon), 0, 100, 3},

    {"tier_best_wave", RULE(tiers.best_wave), 11, 1000, 16},
    {"tier_rare_first", RULE(tiers.rare_first), 0, 0.25f, 0.2f},
    {"tier_rare_growth", RULE(tiers.rare_growth), 0, 0.2f, 0.15f},
    {"tier_epic_last", RULE(tiers.epic_last), 0, 0.35f, 0.3f},
    {"tier_legendary_last", RULE(tiers.legendary_last), 0, 0.2f, 0.15f},
    {"tier_legendary_after_wave", RULE(tiers.legendary_after), 1, 10, 5},

    {"chest_chance_of_three", RULE(chests.chance_of_three), 0, 1, 0.16f},
    {"chest_chance_of_five", RULE(chests.chance_of_five), 0, 1, 0.04f},
    {"chest_weight_recipe_part", RULE(chests.recipe_part), 0, 100, 6},
    {"chest_weight_weapon_level", RULE(chests.weapon_level), 0, 100, 3},
    {"chest_weight_item", RULE(chests.item), 0, 100, 0.1f},
    {"chest_weight_filler", RULE(chests.filler), 0, 100, 0.02f},
    {"relic_least_tier", RULE(chests.relic_tier), 0, 3, 2},
    {"attractor_fade_share", RULE(chests.fade_share), 0, 10, 0.25f},

    {"marked_chance", RULE(quick_time.marked_chance), 0, 1},
    {"quick_time_heal", RULE(quick_time.heal), 0, 200},
    {"quick_time_harm", RULE(quick_time.harm), 0, 200},
    {"quick_time_zone_seconds", RULE(quick_time.zone_seconds), 0.05f, 0.4f, 0.25f},
    {"quick_time_dots_seconds", RULE(quick_time.dots_seconds), 1, 20, 3.5f},

    {"trickle_share_of_limit", RULE(director.trickle_limit), 0, 1, 0.8f},
    {"trickle_during_surge", RULE(director.trickle_in_surge), 0, 3, 0.4f},
    {"surge_speed", RULE(director.surge_speed), 0, 600, 300},
    {"surge_seconds", RULE(director.surge_seconds), 0, 10, 2.2f},
    {"formations_per_second", RULE(director.formations_per_second), 0, 1, 0.045f},
    {"new_enemy_weight", RULE(director.new_enemy), 0.1f, 100, 3},
    {"new_formation_weight", RULE(director.new_formation), 0.1f, 100, 10},

    {"overrun_seconds", RULE(stages.overrun_seconds), 5, 600},
    {"overrun_growth_seconds", RULE(stages.overrun_growth_seconds), 1, 600, 12},
    {"endless_growth", RULE(stages.endless_growth), 0, 1},
    {"triumph_seconds", RULE(stages.triumph_seconds), 1, 600, 30},

    {"group_seconds_first", RULE(waves.group_seconds.first), 0.1f, 20},
    {"group_seconds_last", RULE(waves.group_seconds.last), 0.1f, 20},
    {"group_size_first", RULE(waves.group_size.first), 1, 200},
    {"group_size_last", RULE(waves.group_size.last), 1, 200},
    {"alive_first", RULE(waves.alive.first), 1, 5000},
    {"alive_last", RULE(waves.alive.last), 1, 5000},
    {"combat_seconds_first", RULE(waves.combat_seconds.first), 1, 300},
    {"combat_seconds_last", RULE(waves.combat_seconds.last), 1, 300},
    {"gold_first_wave", RULE(waves.gold.first), 0, 5000},
    {"gold_last_wave", RULE(waves.gold.last), 0, 5000},
    {"xp_share_last", RULE(waves.xp_share_last), 0, 5},
    {"elite_share_last", RULE(waves.elite_share_last), 0, 1},
    {"enemy_damage_per_wave", RULE(waves.damage_step), 0, 1},
    {"wave_heal", RULE(waves.heal), 0, 1},
    {"early_call_bonus", RULE(waves.early_call_bonus), 0, 5},
    {"wave_clear_gold", RULE(waves.clear_gold), 0, 1000, 5},
    {"wave_clear_gold_per_wave", RULE(waves.clear_gold_step), 0, 100, 2},
    {"wave_surge_seconds", RULE(waves.surge_hold_seconds), 0, 30, 4},
    {"waves_per_boss", RULE(waves.boss_every), 1, 1000, 10},
    {"boss_escort_share", RULE(waves.boss_escort), 0.05f, 3, 0.55f},

    {"horde_group_seconds_first", RULE(horde.group_seconds.first), 0.1f, 20, 2},
    {"horde_group_seconds_last", RULE(horde.group_seconds.last), 0.1f, 20, 0.25f},
    {"horde_group_size_first", RULE(horde.group_size.first), 1, 200},
    {"horde_group_size_last", RULE(horde.group_size.last), 1, 500},
    {"horde_alive_first", RULE(horde.alive.first), 1, 5000},
    {"horde_alive_last", RULE(horde.alive.last), 1, 10000},
    {"horde_xp_first", RULE(horde.xp.first), 0, 5000},
    {"horde_xp_last", RULE(horde.xp.last), 0, 50000},
    {"horde_elite_share_first", RULE(horde.elite_share.first), 0, 1, 0.012f},
    {"horde_elite_share_last", RULE(horde.elite_share.last), 0, 1, 0.03f},
    {"horde_most_alive", RULE(horde.most_alive), 100, most_full_size_enemies},
    {"horde_hp_last", RULE(horde.hp_last), 0.05f, 20},
    {"horde_speed_last", RULE(horde.speed_last), 0.1f, 3},
    {"horde_damage_per_minute", RULE(horde.damage_step), 0, 1},
    {"horde_gold_per_minute", RULE(horde.gold_per_minute), 0, 5000},
    {"horde_team_hp_step", RULE(horde.team_hp_step), 0, 3},
    {"horde_team_hp_minutes", RULE(horde.team_hp_minutes), 1, 20},
    {"horde_chest_seconds", RULE(horde.chest_seconds), 5, 600},
    {"horde_minutes_per_boss", RULE(horde.boss_every), 1, 1000, 5},
    {"horde_boss_hp", RULE(horde.boss_hp), 0.05f, 20},
    {"horde_boss_xp_minutes", RULE(horde.boss_xp), 0, 10, 0.5f},
    {"horde_boss_chest_rewards", RULE(horde.boss_rewards), 1, 5, 3},

    {"bastion_start_gold", RULE(bastion.start_gold), 0, 10000},
    {"bastion_preparation_seconds", RULE(bastion.preparation_seconds), 1, 600, 10},
    {"bastion_last_stand_seconds", RULE(bastion.last_stand_seconds), 0, 600, 20},
    {"bastion_gold_first", RULE(bastion.gold.first), 0, 5000},
    {"bastion_gold_last", RULE(bastion.gold.last), 0, 5000},
    {"bastion_gold_share_dropped", RULE(bastion.gold_dropped), 0, 1, 0.5f},
    {"bastion_xp_first", RULE(bastion.xp.first), 0, 5000},
    {"bastion_xp_last", RULE(bastion.xp.last), 0, 5000},
    {"bastion_pack_seconds_first", RULE(bastion.pack_seconds.first), 0.05f, 20},
    {"bastion_pack_seconds_last", RULE(bastion.pack_seconds.last), 0.05f, 20},
    {"bastion_pack_size", RULE(bastion.pack_size), 1, 100, 4},
    {"bastion_pack_size_per_pressure", RULE(bastion.pack_size_step), 0, 10, 0.8f},
    {"bastion_hp_per_pressure", RULE(bastion.hp_step), 0, 20, 0.7f},
    {"bastion_speed_per_pressure", RULE(bastion.speed_step), 0, 0.1f, 0.01f},
    {"bastion_speed_spread", RULE(bastion.speed_spread), 0, 0.9f, 0.2f},
    {"bastion_damage_per_beat", RULE(bastion.damage_step), 0, 1},
    {"bastion_team_count_step", RULE(bastion.team_count_step), 0, 3},
    {"bastion_team_hp_step", RULE(bastion.team_hp_step), 0, 3},

    {"building_blow_seconds", RULE(buildings.blow_seconds), 0.05f, 10, 0.75f},
    {"repair_share", RULE(buildings.repair_share), 0, 5, 0.5f},
    {"refund_share", RULE(buildings.refund_share), 0, 1},

    {"train_speed_first", RULE(train.speed_first), 100, 2000},
    {"train_speed_step", RULE(train.speed_step), 10, 1000},
    {"train_speed_price", RULE(train.speed_price), 1, 10000},
    {"car_level_price", RULE(train.car_level_price), 1, 10000},
    {"train_corner_braking", RULE(train.corner_braking), 0, 0.9f, 0.55f},
    {"train_ram_push", RULE(train.ram_push), 0, 1000, 230},

    {"lure_leash", RULE(revive.lure_leash), 0, 900, 0},
    {"lure_radius", RULE(revive.lure_radius), 0, 2000, 420},
    {"bell_seconds", RULE(bell.seconds), 0, 300, 0},
    {"bell_crowd", RULE(bell.crowd), 1, 5, 2},
    {"bell_rest_seconds", RULE(bell.rest_seconds), 0, 3600, 60},
    {"reaction_bodies_per_second", RULE(reactions.bodies_per_second), 0, 20000, 3000},
    {"reaction_rest_seconds", RULE(reactions.rest_seconds), 0.3f, 10, 1},
    {"reaction_least_strength", RULE(reactions.least_strength), 0.05f, 1, 0.25f},
    {"reaction_team_strength", RULE(reactions.team_strength), 1, 5, 2},
    {"strong_knockback", RULE(reactions.strong_knockback), 1, 6000, 400},
    {"oiled_knockback", RULE(reactions.oil_knockback), 1, 3, 1.5f},
    {"shocked_crit_chance", RULE(reactions.shock_crit), 0, 1, 0.15f},
    {"weakness_damage", RULE(reactions.weakness), 0, 10, 1.5f},
    {"near_radius", RULE(combat.near_radius), 20, 600, 200},
    {"far_radius", RULE(combat.far_radius), 20, 2000, 320},
    {"most_converts", RULE(combat.most_converts), 1, 100, 24},
    {"hp_per_gold", RULE(combat.hp_per_gold), 0.1f, 100, 2},
    {"horde_item_slots", RULE(builds.item_slots), 0, 32, 0},
    {"horde_upgrade_slots", RULE(builds.upgrade_slots), 0, 32, 0},
    {"tag_lean", RULE(builds.lean), 0, 10, 0},
    {"most_tag_lean", RULE(builds.most_lean), 1, 100, 4},
    {"replacement_weight", RULE(builds.replacement), 0, 1, 0.3f},
    {"augments", RULE(builds.augments), 0, 10, 0},
    {"first_augment_stage", RULE(builds.first_augment), 1, 100, 3},
    {"stages_per_augment", RULE(builds.augment_step), 1, 100, 5},
    {"card_weight_item", RULE(cards.item), 0, 100, 0},
    {"card_weight_begun_item", RULE(cards.begun_item), 0, 100, 0},
    {"card_chance_rare", RULE(cards.rare), 0, 0.5f, 0},
    {"card_chance_epic", RULE(cards.epic), 0, 0.3f, 0},
    {"card_chance_legendary", RULE(cards.legendary), 0, 0.2f, 0},
    {"rarity_upgrade_share", RULE(cards.upgrade_polish), 0, 2, 0.5f},
    {"rarity_weapon_damage", RULE(cards.weapon_polish), 0, 1, 0.08f},
    {"chest_choices", RULE(chests.choices), 0, 3, 0},
    {"bastion_ready_seconds", RULE(bastion.ready_seconds), 0, 600, 0},
    {"bastion_raid_share", RULE(bastion.raid_share), 0, 1, 0.7f},
});
static_assert(every_rule.size() * sizeof(float) == sizeof(Rules), "every rule needs a key and a range");

} // namespace

#undef RULE

std::span<const RuleInfo> rule_infos() {
    return every_rule;
}

const RuleInfo* find_rule(std::string_view key) {
    const auto found = std::ranges::find(every_rule, key, &RuleInfo::key);
    return found == every_rule.end() ? nullptr : &*found;
}

} // namespace throng
