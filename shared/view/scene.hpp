#pragma once

#include "shared/sim/state/attacks.hpp"
#include "shared/sim/state/build.hpp"
#include "shared/sim/state/choices.hpp"
#include "shared/sim/state/movement.hpp"
#include "shared/sim/state/prices.hpp"
#include "shared/sim/state/run_state.hpp"

#include <tuple>

// What one player can see. The screen is drawn from it and the autopilot decides from it.
namespace throng {

struct RunView {
    Phase phase = Phase::Announce;
    std::int32_t stage = 0;
    std::int32_t final_stage = 0; ///< stages past it are endless; 0 when the mode has none
    Tick phase_started = 0;       ///< in run time
    Tick phase_ends = 0;          ///< 0 with no deadline
    bool paused = false;
    std::int32_t level = 1;
    std::int32_t xp = 0;
    std::int32_t xp_needed = 1;
    std::int32_t kills = 0;
    std::int32_t enemies = 0;    ///< alive in the whole arena
    std::int32_t pressure = 0;   ///< the director's, from 0 to 100
    std::int32_t surge_side = 0; ///< -1 left, 1 right
    bool overrun = false;
    bool can_call_early = false;
    bool cheated = false;
    std::int32_t leash = 0; ///< how far from the centre the action stays; 0 is anywhere
    DefIndex boss = no_def;
    std::int32_t boss_hp = 0;
    std::int32_t boss_max_hp = 0;
    std::int32_t train_gear = 0;   ///< how often its speed was raised
    std::int32_t bell_seconds = 0; ///< left to outlast
    bool can_ring_bell = false;
    DefIndex raid = no_def;
    DefIndex next_raid = no_def;
    std::int32_t next_raid_stage = 0;
    std::int32_t boss_phase = 0;
    DefIndex event = no_def;
    Tick event_ends = 0;
    std::int32_t event_percent = 0; ///< negative once it is lost
    Vec2 event_place{};
    std::uint32_t gates_shut =
        0; ///< this and the next have a bit for each, in the order of the arena's patches
    std::uint32_t gates_resting = 0;
    THRONG_FIELDS(phase, stage, final_stage, phase_started, phase_ends, paused, level, xp, xp_needed, kills,
                  enemies, pressure, surge_side, overrun, can_call_early, cheated, leash, boss, boss_hp,
                  boss_max_hp, train_gear, bell_seconds, can_ring_bell, raid, next_raid, next_raid_stage,
                  boss_phase, event, event_ends, event_percent, event_place, gates_shut, gates_resting)
};

struct PlayerView {
    bool present = false;
    bool down = false;
    bool invulnerable = false;
    bool voter = false;
    bool trading = false; ///< with a merchant, whose wares are the kit's shop
    PlayerMotion motion;
    Mobility mobility;
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    std::int32_t shield = 0;
    std::int32_t gold = 0;
    std::int32_t kills = 0;
    std::int32_t revive_percent = 0;
    Votes votes;
    QuickTime quick_time;
    std::array<std::uint8_t, 4> stacks{}; ///< the first of the build's, in the order of `stacks_in`
    std::int32_t swamped_quarters = 0;    ///< how deep in chaff
    bool slowed = false;
    bool stung = false;
    std::int32_t snatcher = 0; ///< 1 + its slot
    WeaponTotals dealt{};
    THRONG_FIELDS(present, down, invulnerable, voter, trading, motion, mobility, hp, max_hp, shield, gold,
                  kills, revive_percent, votes, quick_time, stacks, swamped_quarters, slowed, stung, snatcher,
                  dealt)

    float health_share() const {
        return max_hp > 0 ? static_cast<float>(hp) / static_cast<float>(max_hp) : 1;
    }
    /// `motion` is the lure's while the player is down and has one.
    Vec2 body() const { return mobility.leash > 0 ? mobility.anchor : motion.position; }
};

/// The autopilot judges chaff as a mass, by one body in eight of those near it.
inline constexpr float chaff_sampling_radius = 240;
inline bool is_sampled_chaff(std::uint32_t id) {
    return id % 8 == 0;
}

/// By seat.
using TeamKits = std::array<const Kit*, max_players>;

struct Scene {
    Seat self = 0;
    std::uint8_t couch = 0; ///< a bit for each other seat that is played at the same screen
    Arena arena;
    double time = 0;     ///< run time of the horde, in ticks; it stands still in a pause
    double own_time = 0; ///< run time of the player's own character, which prediction puts ahead
    RunView run;
    std::array<PlayerView, max_players> players; ///< on a client, positions are where to draw them
    std::vector<EnemyBody> enemies;
    std::vector<ShotBody> shots;
    std::vector<ZoneBody> zones;
    std::vector<PickupBody> pickups;
    std::vector<FixtureBody> fixtures;

    const PlayerView& me() const { return players[self]; }
    bool is_own(Seat seat) const { return seat == self || (seat < max_players && (couch >> seat & 1) != 0); }

    int team_size() const {
        return static_cast<int>(std::ranges::count(players, true, &PlayerView::present));
    }

    /// Arenas that share their terrain are the same, which saves a copy in each frame.
    void show_arena(const Arena& shown) {
        if (!shown.terrain || arena.terrain != shown.terrain) arena = shown;
    }

    /// The first beat waits until the players are ready.
    bool is_preparing() const { return run.phase == Phase::Announce && arena.has_rail(); }

    template <class Traits>
    std::vector<Body<Traits>>& bodies() {
        return std::get<std::vector<Body<Traits>>&>(std::tie(enemies, shots, zones, pickups, fixtures));
    }

    BuildSite build_site() const { return build_site(self); }
    BuildSite build_site(Seat builder) const {
        BuildSite site{arena, fixtures, builder, run.train_gear, run.stage};
        std::ranges::transform(players, site.present.begin(), &PlayerView::present);
        return site;
    }
};

/// Turns a position as it is stored and tracked into world pixels. The scene's players must be in place.
template <class Traits>
void place_in_world(const Scene& scene, Body<Traits>& body) {
    if constexpr (Traits::layer == Layer::Zones) {
        if (body.traits.owner >= max_players) return;
        body.position = anchored_position(body.traits.anchor, body.position,
                                          scene.players[body.traits.owner].motion.position);
    } else if constexpr (Traits::layer == Layer::Fixtures) {
        if (!(body.traits.status & OnRail)) return;
        body.velocity = scene.arena.rail.heading_at(body.position.x) * std::max(body.velocity.x, 1.f);
        body.position = scene.arena.rail.at(body.position.x);
    }
}

} // namespace throng
