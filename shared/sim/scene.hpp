#pragma once

#include "shared/sim/players/build.hpp"
#include "shared/sim/players/movement.hpp"

// What one player can see. The screen is drawn from it and the autopilot decides from it.
namespace throng {

enum class Layer : std::uint8_t { Enemies, Shots, Zones, Pickups, Fixtures, Count };
enum class PickupKind : std::uint8_t { Gold, Health, Gem, Count };

enum Status : std::int32_t {
    // Enemies
    Slowed = 1 << 0,
    Frozen = 1 << 1,
    Stunned = 1 << 2,
    Burning = 1 << 3,
    Poisoned = 1 << 4,
    Exposed = 1 << 5, ///< takes extra damage from the `mark` effect
    Tumbling = 1 << 6,
    WindingUp = 1 << 7, ///< about to lunge along `angle`, for `length` px
    Marked = 1 << 8,    ///< its killer gets a quick-time event
    InFormation = 1 << 9,
    LastHitCritical = 1 << 10,
    // Zones: these tell how the position is tracked; a `Scene` already has them in world pixels.
    FollowsOwner = 1 << 11,
    OrbitsOwner = 1 << 12,
};

/// A fixture's `Traits::status`.
enum FixtureStatus : std::int32_t {
    Found = 1 << 0,   ///< somebody has seen it, so the whole team does
    InUse = 1 << 1,   ///< being filled, trading, fleeing or repairing
    OnTrack = 1 << 2, ///< its position is tracked as a distance along the track
};

/// What there is to know about a body besides its motion. Fields that do not apply are 0.
struct Traits {
    std::int32_t generation = 0;
    std::int32_t kind = 0;  ///< an enemy kind; an ability for shots and zones; a PickupKind; a fixture
    std::int32_t owner = 0; ///< a Seat or side; for an enemy, who hit it last
    std::int32_t elite = 0; ///< 1 + the affix
    std::int32_t size =
        0; ///< as `AbilityDef::size`, with bonuses; an enemy's radius; a pickup's value; a fixture's level
    std::int32_t length = 0;
    std::int32_t angle = 0; ///< 256 to a turn
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    std::int32_t status = 0;
    Tick starts = 0; ///< in run time. A zone is only a warning until then; a lob leaves the ground then
    Tick ends = 0;   ///< a lob lands then; 0 for a zone with no end
    THRONG_FIELDS(generation, kind, owner, elite, size, length, angle, hp, max_hp, status, starts, ends)
    bool operator==(const Traits&) const = default;

    float radians() const { return static_cast<float>(angle) * (6.2831853f / 256); }
};

/// A body's `id` is its slot, which stays below `max_slots` in each layer, and its generation above that.
inline constexpr std::uint32_t max_slots = 1 << 14;

/// Zones are orbitals, lasting or warned areas and beams, props, summons and hazards. A rectangle is centred
/// on its position, a beam starts there, and both lie along `angle`. A fixture's `length` is how full it is
/// in percent, or a car's place in the train.
struct Body {
    std::uint32_t id = 0;
    Vec2 position{};
    Vec2 velocity{}; ///< px/s
    Traits traits;
};

enum class Phase : std::uint8_t {
    Announce,
    Combat,
    Clear,
    Shop,
    Triumph, ///< won: the team chooses endless (Ready) or the results (VoteRetire)
    Over,
    Count
};

enum class Outcome : std::uint8_t { Unfinished, Victory, Defeat, Retired, Count };
inline constexpr std::array<std::string_view, count_of<Outcome>> outcome_names{"unfinished", "victory",
                                                                               "defeat", "retired"};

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
    std::int32_t train_gear = 0; ///< how often its speed was raised
    THRONG_FIELDS(phase, stage, final_stage, phase_started, phase_ends, paused, level, xp, xp_needed, kills,
                  enemies, pressure, surge_side, overrun, can_call_early, cheated, leash, boss, boss_hp,
                  boss_max_hp, train_gear)
};

enum class QuickTimeKind : std::uint8_t { None, Bar, Dots, Count };
inline constexpr int quick_time_dots = 4;

/// Its times are run times at the player's predicted tick: compare them with `Scene::own_time`.
struct QuickTime {
    QuickTimeKind kind = QuickTimeKind::None;
    Tick starts = 0; ///< a bar's cursor crosses once, from `starts` to `ends`; earlier presses are ignored
    Tick ends = 0;
    Tick zone_starts = 0;
    Tick zone_ends = 0;
    std::array<std::uint8_t, quick_time_dots> dots{}; ///< which button each asks for
    std::uint8_t dots_done = 0;
    THRONG_FIELDS(kind, starts, ends, zone_starts, zone_ends, dots, dots_done)
};

struct Votes {
    bool ready = false;
    bool pause = false;
    bool retire = false;
    bool call_early = false;
    THRONG_FIELDS(ready, pause, retire, call_early)
};

struct PlayerView {
    bool present = false;
    bool down = false;
    bool invulnerable = false;
    bool voter = false;
    bool trading = false; ///< with a merchant, whose wares are the kit's shop
    Motion motion;
    Mobility mobility;
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    std::int32_t shield = 0;
    std::int32_t gold = 0;
    std::int32_t kills = 0;
    std::int32_t revive_percent = 0;
    Votes votes;
    QuickTime quick_time;
    THRONG_FIELDS(present, down, invulnerable, voter, trading, motion, mobility, hp, max_hp, shield, gold,
                  kills, revive_percent, votes, quick_time)
};

/// Turns a body's tracked position into world pixels, if it rides the track.
inline void place_on_track(const Arena& arena, Body& fixture) {
    if (!(fixture.traits.status & OnTrack)) return;
    fixture.velocity = arena.track.heading_at(fixture.position.x) * std::max(fixture.velocity.x, 1.f);
    fixture.position = arena.track.at(fixture.position.x);
}

struct Scene {
    Seat self = 0;
    Arena arena;
    double time = 0;     ///< run time of the horde, in ticks; it stands still in a pause
    double own_time = 0; ///< run time of the player's own character, which prediction puts ahead
    RunView run;
    std::array<PlayerView, max_players> players; ///< on a client, positions are where to draw them
    std::array<std::vector<Body>, count_of<Layer>> layers;

    const PlayerView& me() const { return players[self]; }
    const std::vector<Body>& bodies(Layer layer) const { return layers[index_of(layer)]; }
};

} // namespace throng
