#pragma once

#include "shared/content/ability.hpp"
#include "shared/math/trig.hpp"
#include "shared/sim/state/bodies.hpp"
#include "shared/sim/state/slots.hpp"
#include <array>

// The live state of abilities: who cast them, and what they put into the world.
namespace throng {

/// Where an attack came from. It decides who is credited and which triggers hear of it.
struct Source {
    DefIndex ability = 0;
    DefIndex root = 0; ///< the triggered ability that began it, which it never triggers again
    DefIndex weapon = no_def;
    Seat owner = 0;
    std::uint8_t level = 1;
    std::uint8_t depth = 0;     ///< how many triggers and casts lie behind it
    float power = 1;            ///< multiplies damage
    DefIndex rider = no_def;    ///< an ability whose statuses its hits bring too
    std::uint8_t steps = 0;     ///< of its ability's counter
    Seat partner = max_players; ///< the teammate whose status a reaction uses

    THRONG_FIELDS(ability, root, weapon, owner, level, depth, power, rider, steps, partner)
    float value(const Leveled& number) const { return number.at(level, steps); }

    bool by_player() const { return owner < max_players; }
};

/// A status with a strength, such as a slow or a burn.
struct Affliction {
    Tick until = 0;
    float strength = 0;
    THRONG_FIELDS(until, strength)

    float at(Tick now) const { return until > now ? strength : 0; }
    /// The stronger and the longer of the two hold.
    void strengthen(float other, Tick now, Tick other_until) {
        strength = std::max(at(now), other);
        until = std::max(until, other_until);
    }
};

/// An ability about to happen.
struct Cast {
    Source source;
    Vec2 origin{};
    Handle subject;            ///< the enemy that the trigger happened to, or the enemy that casts
    DefIndex subject_kind = 0; ///< of an enemy that casts, which may be dead by now
    Tick due = 0;
    bool from_owner = false; ///< it starts wherever its player is when it comes due
    bool is_repeat = false;
    bool is_convert = false; ///< it summons what was an enemy of `subject_kind`
    bool is_carried = false; ///< by a summon, which stands in for the player

    THRONG_FIELDS(source, origin, subject, subject_kind, due, from_owner, is_repeat, is_convert, is_carried)
};

/// A player's ability, waiting for its trigger.
struct Armed {
    Source source;
    Tick ready_at = 0;
    std::int32_t casts_this_stage = 0;
    std::int32_t casts = 0;
    std::int32_t heard = 0; ///< triggers since it last answered one

    THRONG_FIELDS(source, ready_at, casts_this_stage, casts, heard)
};

/// The last few enemies hit, so that a shot or a chain moves on to others.
struct RecentHits {
    std::array<std::uint32_t, 10> slots{};
    std::uint32_t count = 0;
    THRONG_FIELDS(slots, count)

    void add(std::uint32_t slot) { slots[count++ % slots.size()] = slot; }
    bool contains(std::uint32_t slot) const {
        const auto end = slots.begin() + std::min<std::size_t>(count, slots.size());
        return std::find(slots.begin(), end, slot) != end;
    }
};

struct Shot {
    Source source;
    float size = 0;
    float homing = 0;
    Tick ends = 0;
    Tick turns_back = 0; ///< 0 if it does not return
    std::int32_t pierce = 0;
    std::int32_t bounce = 0;
    std::int32_t split = 0;
    std::int32_t chain = 0;
    RecentHits hits;
    std::int32_t ploughed = 0; ///< chaff
    THRONG_FIELDS(source, size, homing, ends, turns_back, pierce, bounce, split, chain, hits, ploughed)
};

/// Anything that stays: an orbital, a lasting or warned area, a prop, a summon, a flicker or a hazard.
struct Zone {
    Source source;
    float size = 0;
    float length = 0;
    float angle = 0;
    std::int32_t anchor = 0; ///< 0, FollowsOwner or OrbitsOwner
    Tick starts = 0;
    Tick ends = 0;
    Tick next_pulse = 0;
    bool renewed = false; ///< it lasts for as long as its ability keeps being cast
    bool gone_off = false;
    std::int32_t hops = 0;
    DefIndex summons = no_def;
    RecentHits hits;
    std::int32_t guise = 0; ///< as in `ZoneTraits`
    Handle caster;          ///< if an enemy cast it

    THRONG_FIELDS(source, size, length, angle, anchor, starts, ends, next_pulse, renewed, gone_off, hops,
                  summons, hits, guise, caster)
};

/// An orbital's position is stored as (angle times this, radius), which makes its path a straight track.
inline constexpr float orbit_units_per_radian = 100;

/// Turns a zone's stored position into world pixels.
inline Vec2 anchored_position(std::int32_t anchor, Vec2 stored, Vec2 owner_position) {
    if (anchor & OrbitsOwner) return owner_position + unit_at(stored.x / orbit_units_per_radian) * stored.y;
    return anchor & FollowsOwner ? owner_position + stored : stored;
}

} // namespace throng
