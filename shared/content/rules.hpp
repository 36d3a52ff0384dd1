#pragma once

#include <span>
#include <string_view>

namespace throng {

/// The tuning numbers of `[rules]`; assets/content/rules.toml explains each.
struct Rules {
    float dash_speed, dash_seconds, dash_invulnerable_seconds, dash_cooldown_seconds;
    float hurt_invulnerable_seconds, crowd_damage_step, crowd_damage_limit;
    float revive_seconds, revive_radius, revive_health;
    float pickup_speed, health_orb_chance, health_orb_heal;
    float start_gold, gold_first_wave, gold_last_wave;
    float team_count_step, team_hp_step, team_hp_waves, team_boss_hp_step;
    float group_seconds_first, group_seconds_last, group_size_first, group_size_last;
    float xp_share_last, alive_first, alive_last, elite_share_last, enemy_damage_per_wave, endless_growth;
    float combat_seconds_first, combat_seconds_last, shop_seconds, wave_heal;
    float marked_chance, quick_time_heal, quick_time_harm;
    float overrun_seconds, early_call_bonus, sell_share;
    float horde_group_size_first, horde_group_size_last, horde_alive_first, horde_alive_last,
        horde_most_alive, horde_hp_last, horde_speed_last, horde_damage_per_minute, horde_xp_first,
        horde_xp_last, horde_gold_per_minute, horde_team_hp_step, horde_team_hp_minutes, horde_boss_hp,
        horde_chest_seconds;
    float bastion_start_gold, bastion_gold_first, bastion_gold_last, bastion_xp_first, bastion_xp_last,
        bastion_pack_seconds_first, bastion_pack_seconds_last, bastion_team_count_step, bastion_team_hp_step,
        bastion_damage_per_beat;
    float train_speed_first, train_speed_step, train_speed_price, car_level_price, refund_share;
};

struct RuleInfo {
    std::string_view key;
    float Rules::* value;
    float least;
    float most;
};

/// Every rule with its range, for loading and for the tuning sliders.
std::span<const RuleInfo> rule_infos();

} // namespace throng
