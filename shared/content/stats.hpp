#pragma once

#include "shared/base/fields.hpp"
#include "shared/base/translation.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace throng {

enum class Stat : std::uint8_t {
    MaxHp,
    Speed,
    Armour,
    Regeneration,
    PickupRange,
    Dodge,
    DashRate,
    Damage,
    FlatDamage,
    AttackSpeed,
    CritChance,
    CritDamage,
    Area,
    Duration,
    Knockback,
    LifeSteal,
    Amount,
    Pierce,
    Bounce,
    Split,
    Chain,
    Homing,
    ShotSpeed,
    Luck,
    XpGain,
    GoldGain,
    Discount,
    Interest,
    Healing,
    ReviveSpeed,
    WeaponSlots,
    MarkedChance,
    // Runs saved before these existed lack them, so their base must stay 0.
    ReactionDamage,
    StatusDamage,
    SummonDamage,
    DamageTaken,
    GoldGuard,
    ItemSlots,
    HordeSize,
    HordeSpeed,
    Count
};

struct StatInfo {
    std::string_view key; ///< as written in content
    MsgId label;
    float base;
    float least;
    float most;
    bool percent;
    bool is_burden = false; ///< more of it is worse
};

const StatInfo& stat_info(Stat stat);

inline bool is_good(Stat stat, float change) {
    return stat_info(stat).is_burden ? change < 0 : change > 0;
}

/// A player's stats, or a change to them. Changes add up.
struct Stats {
    std::array<float, count_of<Stat>> values{};
    THRONG_FIELDS(values)

    float& operator[](Stat stat) { return values[index_of(stat)]; }
    float operator[](Stat stat) const { return values[index_of(stat)]; }
    bool operator==(const Stats&) const = default;

    void add(const Stats& change, float times = 1) {
        for (std::size_t i = 0; i < values.size(); ++i) values[i] += change.values[i] * times;
    }
};

Stats base_stats();
void clamp_to_limits(Stats& stats);

} // namespace throng
