#pragma once

#include "shared/math/random.hpp"
#include "shared/sim/state/attacks.hpp"
#include "shared/sim/state/build.hpp"
#include "shared/sim/state/choices.hpp"
#include "shared/sim/state/movement.hpp"
#include "shared/sim/state/tally.hpp"

namespace throng {

inline constexpr float most_gold = 1e7f;

struct Boost {
    DefIndex ability = 0;
    Tick until = 0;
    THRONG_FIELDS(ability, until)
};

struct Stack {
    DefIndex def = 0;
    std::int32_t count = 0;
    Tick decays_at = 0;

    THRONG_FIELDS(def, count, decays_at)
};

/// What counters read that is not kept for another reason.
struct Counts {
    std::int32_t enemies_near = 0;
    std::int32_t summons = 0;
    Tick ticks_still = 0; ///< this and the next pass only in a fight
    Tick ticks_unhurt = 0;
    float distance = 0;         ///< since the last stop
    float distance_unheard = 0; ///< by triggers

    THRONG_FIELDS(enemies_near, summons, ticks_still, ticks_unhurt, distance, distance_unheard)
};

/// What the horde has done to a player, besides damage.
struct Hindrances {
    Affliction slow;
    Affliction sting; ///< damage a second
    Vec2 shove{};     ///< px/s
    Tick shoved_until = 0;
    Handle snatcher;
    Tick snatched_until = 0;
    float swamped = 0; ///< by chaff, from 0 to 1
    Tick swamped_for = 0;
    Vec2 tide{}; ///< the way that they push, at most 1 long

    THRONG_FIELDS(slow, sting, shove, shoved_until, snatcher, snatched_until, swamped, swamped_for, tide)
};

struct Player {
    bool present = false;
    bool voter = true;
    bool down = false;
    bool god = false;
    bool wants_quick_time = true;
    bool trading = false;

    PlayerMotion motion;
    Vec2 velocity{};
    float hp = 0;
    float shield = 0;
    float revive_progress = 0;
    Tick invulnerable_until = 0;
    Tick taunting_until = 0;
    Tick life_steal_ready_at = 0;
    Tick ping_ready_at = 0;
    Tick seen_time = 0; ///< the run time of the horde on this player's screen

    Kit kit;
    float gold = 0;
    std::vector<Offer> banished;
    std::vector<Unlock> locked;
    Random offers; ///< its own stream, so one player's shopping never changes another's
    Stats lasting_stats;
    Stats stats; ///< with boosts
    std::vector<Boost> boosts;
    std::vector<Armed> armed;
    std::uint32_t triggers = 0; ///< a bit for each `Trigger` in `armed`

    Votes votes;
    QuickTime quick_time;
    Tally tally;

    std::uint32_t ally_triggers = 0; ///< of the abilities that hear teammates
    bool counts_matter = false;      ///< something in the build reads them
    Counts counts;
    std::vector<Stack> stacks;
    Edges against{};
    std::int32_t augments_dealt = 0;
    double damage_shared_out = 0; ///< of the tally's, among the items whose stats raised it
    float damage_from_edges = 0;  ///< since then
    bool has_lure = false;        ///< while down: `motion` is then the lure's
    Vec2 fell_at{};
    bool came_late = false;
    bool has_given = false;
    Hindrances hindrances;
    WeaponTotals dealt{}; ///< as it is shown, which is not after every hit

    THRONG_FIELDS(present, voter, down, god, wants_quick_time, trading, motion, velocity, hp, shield,
                  revive_progress, invulnerable_until, taunting_until, life_steal_ready_at, ping_ready_at,
                  seen_time, kit, gold, banished, locked, offers, lasting_stats, stats, boosts, armed,
                  triggers, votes, quick_time, tally, ally_triggers, counts_matter, counts, stacks, against,
                  augments_dealt, damage_shared_out, damage_from_edges, has_lure, fell_at, came_late,
                  has_given, hindrances, dealt)

    bool standing() const { return present && !down; }
    Vec2 position() const { return motion.position; }
    Vec2 body() const { return has_lure ? fell_at : position(); }
    float health_share() const { return hp / stats[Stat::MaxHp]; }
    bool at_full_health() const { return hp >= stats[Stat::MaxHp]; }
};

} // namespace throng
