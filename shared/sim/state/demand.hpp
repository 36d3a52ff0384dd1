#pragma once

#include "shared/base/fields.hpp"
#include "shared/content/named.hpp"
#include "shared/sim/state/slots.hpp"
#include "shared/sim/state/units.hpp"

#include <algorithm>
#include <array>
#include <vector>

// How hard the horde presses.
namespace throng {

/// The danger level and modifiers multiplied together.
struct Difficulty {
    float reward = 1;
    float enemy_count = 1;
    float enemy_hp = 1;
    float enemy_speed = 1;
    float enemy_damage = 1;
    float formations = 1;
    float elites = 0;
    bool dash = true;
    THRONG_FIELDS(reward, enemy_count, enemy_hp, enemy_speed, enemy_damage, formations, elites, dash)
};

/// What the mode asks of the horde right now. The core reads this and never asks which mode it is.
struct Demand {
    std::int32_t wave = 1; ///< the `w` of content's formulas
    float group_seconds = 1;
    float group_size = 0;
    std::int32_t most_alive = 0;
    float elite_share = 0;
    float hp = 1; ///< this and the next two multiply
    float speed = 1;
    float damage = 1;
    float hp_per_teammate = 0; ///< share added
    float speed_spread = 0;    ///< share by which speeds differ
    float xp_scale = 0;
    float gold_per_kill = 0;
    float rarity = 0; ///< multiplies the chances of health orbs and marked enemies
    DefIndex raid = no_def;
    DefIndex next_raid = no_def;
    std::int32_t next_raid_stage = 0;
    float chaff = 0;     ///< alive at high tide
    Tick fight_ends = 0; ///< 0 if the fight goes on past the stage
    THRONG_FIELDS(wave, group_seconds, group_size, most_alive, elite_share, hp, speed, damage,
                  hp_per_teammate, speed_spread, xp_scale, gold_per_kill, rarity, raid, next_raid,
                  next_raid_stage, chaff, fight_ends)

    /// Chaff are larger while they are fewer, so that a modest tide covers the ground too.
    float chaff_size() const { return chaff == 0 ? 1 : std::clamp(1.5f - chaff / 72000, 1.f, 4.f / 3); }
    float enemies_per_second() const { return group_size / std::max(group_seconds, tick_seconds); }
};

/// A pack whose place is marked, because it will appear in view.
struct MarkedPack {
    Vec2 position{};
    Tick due = 0;
    std::int32_t enemies = 0;
    THRONG_FIELDS(position, due, enemies)
};

struct Director {
    std::int32_t beat = 0;
    std::int32_t surge_side = 0;
    float groups_owed = 0;
    float surge_owed = 0;
    float formations_owed = 0;
    std::uint32_t straggler_cursor = 0;
    std::vector<MarkedPack> marked_packs;
    float chaff_owed = 0;
    float chaff_xp = 0;  ///< earned, but not yet a whole point
    float far_chaff = 0; ///< how many more can die far from the players
    Tick marks_rest_until = 0;
    std::array<Vec2, max_players>
        courses{}; ///< each player's recent heading, which is longer the straighter they run
    THRONG_FIELDS(beat, surge_side, groups_owed, surge_owed, formations_owed, straggler_cursor, marked_packs,
                  chaff_owed, chaff_xp, far_chaff, marks_rest_until, courses)
};

/// The event that is going on, or the wait for the next.
struct MapEvent {
    DefIndex def = no_def;
    DefIndex last = no_def;
    Tick waited = 0; ///< in fights
    Tick started = 0;
    Tick ends = 0;
    float progress = 0;
    Vec2 place{};   ///< where a cart is bound, or the middle of a herd's lane
    Vec2 heading{}; ///< of a herd
    std::vector<Handle> herd;
    THRONG_FIELDS(def, last, waited, started, ends, progress, place, heading, herd)
};

} // namespace throng
