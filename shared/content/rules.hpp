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
    float team_count_step, team_hp_step, team_boss_hp_step;
    float group_seconds_first, group_seconds_last, group_size_first, group_size_last;
    float xp_share_last, alive_first, alive_last, elite_share_last, enemy_damage_per_wave, endless_growth;
    float combat_seconds_first, combat_seconds_last, shop_seconds, wave_heal;
    float marked_chance, quick_time_heal, quick_time_harm;
    float overrun_seconds, early_call_bonus, sell_share;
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
