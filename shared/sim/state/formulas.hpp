#pragma once

#include "shared/content/builds.hpp"
#include "shared/content/rules.hpp"
#include <algorithm>
#include <array>

namespace throng {

// What follows from the rules' numbers.

inline int xp_to_leave_level(const Rules& rules, int level) {
    const LevelsRules& levels = rules.levels;
    return static_cast<int>(levels.xp_base + level * (levels.xp_linear + level * double{levels.xp_squared}));
}

inline int skip_reward_gold(const Rules& rules, int level) {
    return rounded(rules.levels.skip_gold * static_cast<float>(level));
}

inline int wave_clear_bonus(const Rules& rules, int wave) {
    return rounded(rules.waves.clear_gold + rules.waves.clear_gold_step * static_cast<float>(wave));
}

inline int reroll_price(const Rules& rules, int rerolls, int wave) {
    const ShopRules& shop = rules.shop;
    return rounded(shop.reroll_price + shop.reroll_step * static_cast<float>(rerolls)) +
           wave / rounded(shop.waves_per_reroll_coin);
}

/// To the nearest coin.
inline int shop_price(const Rules& rules, int base, int wave) {
    return (base * (100 + rounded(rules.shop.percent_per_wave * static_cast<float>(wave))) + 50) / 100;
}

/// The chance of each tier in a shop, before luck.
inline std::array<float, tier_count> tier_odds(const Rules& rules, int wave) {
    const TiersRules& tiers = rules.tiers;
    const float reached = std::clamp(static_cast<float>(wave), 1.f, tiers.best_wave);
    const float progress = (reached - 1) / (tiers.best_wave - 1);
    const float legendary = tiers.legendary_last * std::max(0.f, reached - tiers.legendary_after) /
                            (tiers.best_wave - tiers.legendary_after);
    const float epic = tiers.epic_last * progress;
    const float rare = tiers.rare_first + tiers.rare_growth * progress;
    return {1 - rare - epic - legendary, rare, epic, legendary};
}

/// Armour never stops a whole hit, nor its last point.
inline float after_armour(const Rules& rules, float damage, float armour) {
    return std::max({damage - armour, damage * rules.harm.share_through_armour, std::min(damage, 1.f)});
}

/// 1 more than how often 3 divides the beat: easy, easy, hard, at every scale.
constexpr int beat_rhythm(int beat) {
    return beat > 0 && beat % 3 == 0 ? 1 + beat_rhythm(beat / 3) : 1;
}

/// The mean of `beat_rhythm` over nine beats, so that a mode's rate is its average rate.
inline constexpr float mean_rhythm = 13.f / 9;

constexpr float beat_pressure(int beat) {
    return static_cast<float>((1 + beat) * beat_rhythm(beat)) / 2;
}

constexpr bool is_surge_beat(int beat) {
    return beat_rhythm(beat) >= 3;
}

inline int pack_size(const Rules& rules, float pressure) {
    return rounded(rules.bastion.pack_size + rules.bastion.pack_size_step * pressure);
}

/// Of an enemy that has 40 with no pressure.
inline int pack_hp(const Rules& rules, float pressure) {
    return 5 * rounded(8 + rules.bastion.hp_step * pressure);
}

inline constexpr float car_spacing = 48;
inline constexpr float top_train_speed = 2000;

constexpr float ram_force(float train_speed) {
    return 1 + 3 * std::clamp((train_speed - 400) / (top_train_speed - 400), 0.f, 1.f);
}

} // namespace throng
