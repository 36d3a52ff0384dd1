#pragma once

#include "shared/content/builds.hpp"
#include "shared/content/content.hpp"
#include "shared/math/vec.hpp"

// The rules that are formulas rather than tuning.
namespace throng {

constexpr int xp_to_leave_level(int level) {
    return 5 + level * level + 3 * level;
}
constexpr int wave_clear_bonus(int wave) {
    return 5 + 2 * wave;
}
constexpr int reroll_price(int rerolls, int wave) {
    return 2 + rerolls + wave / 5;
}
constexpr int skip_reward_gold(int level) {
    return 2 * level;
}

/// `base * (1 + 0.12 * wave)`, to the nearest coin.
constexpr int shop_price(int base, int wave) {
    return (base * (100 + 12 * wave) + 50) / 100;
}

/// Armour removes at most three quarters of a hit, and never its last point.
constexpr float after_armour(float damage, float armour) {
    return std::max({damage - armour, damage / 4, std::min(damage, 1.f)});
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

inline int pack_size(float pressure) {
    return rounded(4 + 0.8f * pressure);
}
inline int pack_hp(float pressure) {
    return 5 * rounded(8 + 0.7f * pressure);
}

inline constexpr float car_spacing = 48;
inline constexpr float top_train_speed = 2000;

constexpr float ram_force(float train_speed) {
    return 1 + 3 * std::clamp((train_speed - 400) / (top_train_speed - 400), 0.f, 1.f);
}

/// The chance of each tier in a shop, before luck.
constexpr std::array<float, tier_count> tier_odds(int wave) {
    const float progress = static_cast<float>(std::clamp(wave, 1, 16) - 1) / 15;
    const float legendary = 0.15f * static_cast<float>(std::clamp(wave, 5, 16) - 5) / 11;
    const float epic = 0.3f * progress;
    const float rare = 0.2f + 0.15f * progress;
    return {1 - rare - epic - legendary, rare, epic, legendary};
}

} // namespace throng
