#include "shared/content/rules.hpp"

#include <array>

namespace throng {

std::span<const RuleInfo> rule_infos() {
    static constexpr auto infos = std::to_array<RuleInfo>({
        {"dash_speed", &Rules::dash_speed, 100, 1200},
        {"dash_seconds", &Rules::dash_seconds, 0.02f, 0.25f},
        {"dash_invulnerable_seconds", &Rules::dash_invulnerable_seconds, 0, 2},
        {"dash_cooldown_seconds", &Rules::dash_cooldown_seconds, 0.3f, 10},
        {"hurt_invulnerable_seconds", &Rules::hurt_invulnerable_seconds, 0.1f, 3},
        {"crowd_damage_step", &Rules::crowd_damage_step, 0, 2},
        {"crowd_damage_limit", &Rules::crowd_damage_limit, 1, 10},
        {"revive_seconds", &Rules::revive_seconds, 0.5f, 20},
        {"revive_radius", &Rules::revive_radius, 20, 400},
        {"revive_health", &Rules::revive_health, 0.05f, 1},
        {"pickup_speed", &Rules::pickup_speed, 450, 2000},
        {"health_orb_chance", &Rules::health_orb_chance, 0, 1},
        {"health_orb_heal", &Rules::health_orb_heal, 0, 200},
        {"start_gold", &Rules::start_gold, 0, 10000},
        {"gold_first_wave", &Rules::gold_first_wave, 0, 5000},
        {"gold_last_wave", &Rules::gold_last_wave, 0, 5000},
        {"sell_share", &Rules::sell_share, 0, 1},
        {"early_call_bonus", &Rules::early_call_bonus, 0, 5},
        {"team_count_step", &Rules::team_count_step, 0, 3},
        {"team_hp_step", &Rules::team_hp_step, 0, 3},
        {"team_boss_hp_step", &Rules::team_boss_hp_step, 0, 3},
        {"group_seconds_first", &Rules::group_seconds_first, 0.1f, 20},
        {"group_seconds_last", &Rules::group_seconds_last, 0.1f, 20},
        {"group_size_first", &Rules::group_size_first, 1, 200},
        {"group_size_last", &Rules::group_size_last, 1, 200},
        {"xp_share_last", &Rules::xp_share_last, 0, 5},
        {"alive_first", &Rules::alive_first, 1, 5000},
        {"alive_last", &Rules::alive_last, 1, 5000},
        {"elite_share_last", &Rules::elite_share_last, 0, 1},
        {"combat_seconds_first", &Rules::combat_seconds_first, 1, 300},
        {"combat_seconds_last", &Rules::combat_seconds_last, 1, 300},
        {"enemy_damage_per_wave", &Rules::enemy_damage_per_wave, 0, 1},
        {"endless_growth", &Rules::endless_growth, 0, 1},
        {"shop_seconds", &Rules::shop_seconds, 1, 600},
        {"wave_heal", &Rules::wave_heal, 0, 1},
        {"overrun_seconds", &Rules::overrun_seconds, 5, 600},
        {"marked_chance", &Rules::marked_chance, 0, 1},
        {"quick_time_heal", &Rules::quick_time_heal, 0, 200},
        {"quick_time_harm", &Rules::quick_time_harm, 0, 200},
    });
    static_assert(infos.size() * sizeof(float) == sizeof(Rules), "every rule needs a key and a range");
    return infos;
}

} // namespace throng
