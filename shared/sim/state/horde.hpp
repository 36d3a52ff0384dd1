#pragma once

#include "shared/sim/state/attacks.hpp"
#include "shared/sim/state/crowd/crowd.hpp"

namespace throng {

/// Keeps one lasting attack from hitting the same enemy on every tick.
struct Immunity {
    std::uint32_t attack = 0;
    Tick until = 0;
    THRONG_FIELDS(attack, until)
};

/// All of an enemy that the crowd's kernels do not need.
struct Enemy {
    DefIndex kind = 0;
    DefIndex elite = no_def;
    Seat last_hitter = neutral_side;
    bool tended = false; ///< listed in `Horde::tended`
    std::int32_t status = 0;
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    float speed = 0;
    Tick frozen_until = 0;
    Tick stunned_until = 0;
    Tick tumbling_until = 0;
    Affliction slow, exposure, burn, poison;
    Source burner, poisoner;
    Tick lunge_starts = 0;
    Tick lunge_ends = 0;
    Vec2 lunge_velocity{};
    std::array<Immunity, 4> immunities{};
    Tick shocked_until = 0;
    Tick oiled_until = 0;
    std::uint32_t reacted = 0; ///< a bit for each reaction that has reached it lately
    Tick reacted_until = 0;
    std::array<Seat, status_count> afflicters{}; ///< who last gave it each status
    std::uint8_t hitters = 0;                    ///< a bit for each seat
    std::uint8_t phase = 1;
    std::uint8_t lives_lost = 0;
    bool stays = false; ///< however far the players go
    Affliction rally, ward;
    Tick hurt_at = 0; ///< this and the next are for its triggers
    Tick struck_at = 0;
    std::int32_t fed = 0; ///< chaff
    THRONG_FIELDS(kind, elite, last_hitter, tended, status, hp, max_hp, speed, frozen_until, stunned_until,
                  tumbling_until, slow, exposure, burn, poison, burner, poisoner, lunge_starts, lunge_ends,
                  lunge_velocity, immunities, shocked_until, oiled_until, reacted, reacted_until, afflicters,
                  hitters, phase, lives_lost, stays, rally, ward, hurt_at, struck_at, fed)

    Reagents reagents() const {
        const auto bit = [&](std::int32_t statuses, Reagent reagent) {
            return status & statuses ? bit_of(reagent) : 0;
        };
        return bit(Burning, Reagent::Burn) | bit(Slowed | Frozen, Reagent::Chill) |
               bit(Shocked, Reagent::Shock) | bit(Poisoned, Reagent::Poison) | bit(Oiled, Reagent::Oil);
    }
    /// True, unless the reaction has reached it lately.
    bool admits_reaction(std::size_t reaction, Tick now, Tick rest_ticks) {
        if (reacted_until <= now) reacted = 0;
        if (reacted >> reaction & 1) return false;
        reacted |= 1U << reaction;
        reacted_until = now + rest_ticks;
        return true;
    }

    /// True, unless the attack has touched it already and that has not yet worn off.
    bool admits(std::uint32_t attack, Tick now, Tick immune_ticks) {
        const auto immune = [&](const Immunity& entry) {
            return entry.attack == attack && entry.until > now;
        };
        if (std::ranges::any_of(immunities, immune)) return false;
        *std::ranges::min_element(immunities, {}, &Immunity::until) = {attack, now + immune_ticks};
        return true;
    }
};

/// An enemy's ability, waiting for its trigger.
struct EnemyMove {
    Handle enemy;
    DefIndex ability = 0;
    Tick ready_at = 0;
    std::int32_t casts = 0;
    std::int32_t heard = 0; ///< triggers since it last answered one
    THRONG_FIELDS(enemy, ability, ready_at, casts, heard)
};

struct Telegraph {
    Vec2 position{};
    Tick until = 0;
    THRONG_FIELDS(position, until)
};

struct Marcher {
    Handle enemy;
    Vec2 start{}; ///< from the formation's centre; in round patterns, (share of the way round, radius)
    Vec2 heading{};
    THRONG_FIELDS(enemy, start, heading)
};

struct Formation {
    DefIndex def = 0;
    Vec2 centre{};
    float angle = 0; ///< of a round pattern's gap, at the start
    float spin = 1;  ///< its sense of rotation
    Tick started = 0;
    Tick ends = 0;
    std::vector<Marcher> members;
    std::uint8_t threaded = 0; ///< a bit for each seat that has passed through it
    Tick fuse_lit = 0;         ///< when the first did; the line blows up from there
    Vec2 fuse{};
    Seat lighter = 0;
    Handle captain;
    Seat turned_by = max_players; ///< who killed its captain

    THRONG_FIELDS(def, centre, angle, spin, started, ends, members, threaded, fuse_lit, fuse, lighter,
                  captain, turned_by)
};

/// The bodies that go with the boss.
struct Retinue {
    Handle leader;
    std::vector<Handle> members; ///< by place; one that has died leaves no handle
    std::vector<Vec2> trail;     ///< of the leader, newest first
    std::int32_t alive = 0;
    float regrowth_owed = 0;
    THRONG_FIELDS(leader, members, trail, alive, regrowth_owed)
};

struct Gate {
    Tick fell_at = 0;
    bool is_entered = false;
    THRONG_FIELDS(fell_at, is_entered)
};

/// Where the horde's ways lead: for each seat, or for the objective, 1 + a cell of the terrain's paths.
using FlowGoals = std::array<std::int32_t, max_players>;

/// A reaction about to reach a body, or the place where that died.
struct Spark {
    Source source;
    Handle enemy;
    Vec2 position{};
    Vec2 heading{}; ///< of the front
    float radius = 0;
    Tick due = 0;
    bool is_first = false;

    THRONG_FIELDS(source, enemy, position, heading, radius, due, is_first)
};

/// Only enemies in the short lists cost more than the crowd's kernels.
struct Horde {
    Crowd crowd;
    std::vector<Enemy> enemies; ///< by slot
    std::vector<Handle> tended; ///< those with a status or a lunge
    std::vector<EnemyMove> moves;
    std::vector<Telegraph> telegraphs;
    std::vector<Formation> formations;
    Handle boss;
    std::vector<Spark> sparks;
    Retinue retinue;
    float boss_heading = 0; ///< of one that turns slowly
    Tick threaded_at = 0;   ///< when a player last passed through a formation
    FlowGoals flow_goals{};
    std::vector<Gate> gates;

    THRONG_FIELDS(crowd, enemies, tended, moves, telegraphs, formations, boss, sparks, retinue, boss_heading,
                  threaded_at, flow_goals, gates)

    Enemy& at(Row row) { return enemies[crowd.slot_of[row]]; }
    const Enemy& at(Row row) const { return enemies[crowd.slot_of[row]]; }
    bool holds(Handle enemy) const { return crowd.slots.holds(enemy); }
};

} // namespace throng
