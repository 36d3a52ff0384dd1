#pragma once

#include "shared/content/perk.hpp"

#include <algorithm>
#include <vector>

namespace throng {

/// A number that may differ at each level of its owner (a weapon's level, or copies of an item).
struct Leveled {
    std::array<float, max_weapon_level> values;

    constexpr Leveled(float value = 0) : values{value, value, value, value, value} {}
    float at(int level) const { return values[std::clamp(level, 1, max_weapon_level) - 1]; }
    bool any() const {
        return std::ranges::any_of(values, [](float value) { return value != 0; });
    }
};

enum class Trigger : std::uint8_t {
    Cooldown,
    Hit,
    Crit,
    Kill,
    Expiry,
    Dash,
    Hurt,
    Pickup,
    LevelUp,
    StageStart,
    Count
};
enum class Condition : std::uint8_t {
    Always,
    Moving,
    Still,
    LowHealth,
    FullHealth,
    NearAlly,
    TargetBurning,
    TargetChilled,
    TargetPoisoned,
    TargetElite,
    Count
};
/// `Here` is where the trigger happened, and the enemy it happened to.
enum class Targeting : std::uint8_t {
    Nearest,
    Random,
    Toughest,
    Densest,
    Facing,
    Behind,
    Self,
    Ally,
    Here,
    Count
};
enum class Delivery : std::uint8_t {
    Direct,
    Projectile,
    Orbital,
    Area,
    Beam,
    Strike,
    Flicker,
    Prop,
    Summon,
    Count
};
enum class AreaShape : std::uint8_t { Circle, Rectangle, Ring, Arc, Count };

/// What happens to whatever a delivery reaches.
struct Effects {
    Leveled damage;
    float damage_per_wave = 0;
    Leveled knockback; ///< px/s
    Leveled pull;      ///< px/s
    Leveled slow;      ///< share of speed lost
    Leveled freeze;    ///< seconds
    Leveled stun;      ///< seconds
    Leveled burn;      ///< damage a second; the strongest burn counts
    Leveled poison;    ///< damage a second; doses add up
    Leveled mark;      ///< share of extra damage taken
    float status_seconds = 3;
    Leveled heal;
    float heal_share = 0; ///< of maximum HP
    Leveled shield;
    Stats boost;
    bool boosts = false;     ///< whether `boost` changes anything
    float boost_seconds = 0; ///< 0 lasts for the run
    float gold = 0;
    float taunt = 0; ///< seconds for which nearby enemies rush the caster
    float lunge = 0; ///< an enemy caster's charge, in px/s for `duration`
    DefIndex cast = no_def;
};

/// One trigger, one targeting rule, one delivery, and any modifiers and effects. docs/modding.md has each
/// key.
struct AbilityDef {
    std::string id;
    std::string look; ///< whose look and sound the client gives it: its owner's, unless it names another

    Trigger trigger = Trigger::Cooldown;
    Leveled cooldown; ///< seconds; for other triggers, the least time between two casts
    Leveled chance = 1;
    int charges = 0; ///< casts a stage; 0 is unlimited
    Condition when = Condition::Always;

    Targeting target = Targeting::Nearest;
    float range = 800;
    bool lead = false;

    Delivery delivery = Delivery::Direct;
    AreaShape shape = AreaShape::Circle;
    Leveled amount = 1;
    Leveled size = 6;          ///< radius, or half the width of a rectangle or beam
    Leveled length;            ///< of a rectangle or beam; a ring's thickness; an orbit's radius
    Leveled speed;             ///< px/s; radians a second for an orbital
    Leveled duration;          ///< seconds
    float spread = 0.15f;      ///< radians between shots of a fan; an arc's whole angle
    float interval = 0.5f;     ///< seconds between the hits of something that lasts
    float delay = 0;           ///< seconds of warning
    bool aura = false;         ///< an area that follows its caster
    bool placed = false;       ///< a prop that waits to be touched
    DefIndex summons = no_def; ///< the enemy kind that an enemy's summon makes

    Leveled pierce;
    Leveled bounce;
    Leveled split;
    Leveled chain;
    Leveled repeat;
    float homing = 0; ///< radians a second
    bool returns = false;

    Effects effects;
};

} // namespace throng
