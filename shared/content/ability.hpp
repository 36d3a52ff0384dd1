#pragma once

#include "shared/content/perk.hpp"
#include "shared/content/reactions.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace throng {

/// A number that may differ at each level of its owner (a weapon's level, or copies of an item), and grow
/// with its ability's counter.
struct Leveled {
    std::array<float, max_weapon_level> values;
    float step = 0;

    constexpr Leveled(float value = 0) : values{value, value, value, value, value} {}

    float at(int level, int steps = 0) const {
        return values[std::clamp(level, 1, max_weapon_level) - 1] + step * static_cast<float>(steps);
    }
    bool any() const {
        return step != 0 || std::ranges::any_of(values, [](float value) { return value != 0; });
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
    Lethal, ///< a hit that would fell the player, who then survives it
    Dodge,
    Heal,
    Revive, ///< of a teammate
    Fall,
    Purchase,
    Reroll,
    Reaction,
    Gap,      ///< passing through a formation's
    Distance, ///< run, in pixels
    Stacks,   ///< its perk's are full, and it spends them
    Count
};

inline bool has_victim(Trigger trigger) {
    return trigger == Trigger::Hit || trigger == Trigger::Crit || trigger == Trigger::Kill ||
           trigger == Trigger::Reaction;
}

/// What must be true of the player.
enum class Condition : std::uint8_t {
    Always,
    Moving,
    Still,
    LowHealth,
    FullHealth,
    NearAlly,
    Shielded,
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
    Tether,
    Count
};
inline constexpr std::array<std::string_view, count_of<Delivery>> delivery_names{
    "direct", "projectile", "orbital", "area", "beam", "strike", "flicker", "prop", "summon", "tether"};

enum class AreaShape : std::uint8_t { Circle, Rectangle, Ring, Arc, Count };

/// Whom an enemy's ability reaches. Its healing always goes to the horde, and its damage never does.
enum class Affected : std::uint8_t { Players, Horde, All, Count };

inline constexpr int most_boss_phases = 4;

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
    Leveled shock;     ///< seconds
    Leveled oil;       ///< seconds
    Leveled execute;   ///< share of its HP under which it dies
    bool heavy = false;
    DefIndex converts = no_def; ///< the summon that it becomes
    float status_per_wave = 0;  ///< added to its burn and its poison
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
    int stacks = 0;       ///< added to those of its perk
    float hasten = 0;     ///< seconds taken off the cooldowns of weapons and of the dash
    bool revives = false; ///< fallen teammates in its area

    // Only enemies have these.
    float rally = 0; ///< share of speed gained
    float ward = 0;  ///< share of damage ignored
    Reagents cures = 0;
    float snatch = 0;            ///< seconds for which it drags a player off
    int devours = 0;             ///< the most chaff that it eats at once
    DefIndex formation = no_def; ///< that it sends
    bool vanishes = false;       ///< the caster leaves, and pays nothing
};

/// One trigger, one targeting rule, one delivery, and any modifiers and effects. docs/modding.md has each
/// key.
struct AbilityDef {
    std::string id;
    std::string look; ///< whose look and sound the client gives it: its owner's, unless it names another

    Trigger trigger = Trigger::Cooldown;
    Leveled cooldown; ///< seconds; for other triggers, the least time between two casts
    Leveled chance = 1;
    int charges = 0;           ///< casts a stage; 0 is unlimited
    int uses = 0;              ///< casts a run; 0 is unlimited
    int every = 1;             ///< it answers only one of so many triggers
    bool hears_allies = false; ///< in place of its own player, unless they are alone
    Condition when = Condition::Always;
    std::optional<Victim> when_target;
    Counter counter;     ///< for the steps of its numbers
    int first_phase = 1; ///< this and the next are a boss's
    int last_phase = most_boss_phases;
    Affected affects = Affected::Players;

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
    DefIndex trail = no_def; ///< cast along its way, every `interval`
    float collects = 0;      ///< how far from its player a summon fetches pickups
    float carries = 0;       ///< the share of damage at which a summon fires its player's first weapon
    bool copies = false;     ///< its hits bring the statuses of the nearest teammate's weapon

    Effects effects;

    // What it belongs to, if to one of these.
    DefIndex item = no_def;
    DefIndex stack = no_def;
    DefIndex reaction = no_def;

    /// The abilities that it leads to; any may be no_def.
    std::array<DefIndex, 3> follow_ups() const { return {effects.cast, trail, effects.converts}; }
    /// Whether an enemy's does anything to a player besides damage.
    bool hinders() const {
        return affects != Affected::Horde &&
               (effects.slow.any() || effects.stun.any() || effects.freeze.any() || effects.burn.any() ||
                effects.poison.any() || effects.knockback.any() || effects.pull.any());
    }
    /// Whether it would kill chaff.
    bool harms() const {
        return effects.damage.any() || effects.damage_per_wave > 0 || effects.burn.any() ||
               effects.poison.any() || reaction != no_def;
    }
    /// It stays for as long as it keeps being cast.
    bool is_kept_up() const {
        return !duration.any() && (aura || delivery == Delivery::Orbital || delivery == Delivery::Summon ||
                                   delivery == Delivery::Tether);
    }
    /// Areas and props help the players they cover instead, and a direct effect helps once, hit or not.
    bool helps_on_hit() const {
        return delivery != Delivery::Direct && delivery != Delivery::Area && delivery != Delivery::Prop;
    }
    bool is_lobbed() const { return delivery == Delivery::Prop && !placed; }
    bool only_pulls() const { return effects.pull.any() && !effects.damage.any(); }
    /// What its hits bring to a body. Knockback counts from `strong_knockback` up.
    Reagents reagents(int level, float knockback_factor, float strong_knockback) const {
        const auto bit = [](bool holds, Reagent reagent) { return holds ? bit_of(reagent) : 0; };
        return bit(effects.burn.any(), Reagent::Burn) |
               bit(effects.slow.any() || effects.freeze.any(), Reagent::Chill) |
               bit(effects.shock.any(), Reagent::Shock) | bit(effects.poison.any(), Reagent::Poison) |
               bit(effects.oil.any(), Reagent::Oil) | bit(effects.heavy, Reagent::HeavyHit) |
               bit(effects.knockback.at(level) * knockback_factor >= strong_knockback, Reagent::Knockback);
    }
};

} // namespace throng
