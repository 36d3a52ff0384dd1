#pragma once

#include "shared/sim/events.hpp"
#include "shared/sim/fixtures/fixture.hpp"
#include "shared/sim/horde/horde.hpp"
#include "shared/sim/players/player.hpp"
#include "shared/sim/shape.hpp"

namespace throng {

struct Pickup {
    PickupKind kind = PickupKind::Gold;
    std::int32_t value = 0;
    Seat drawn_to = max_players; ///< nobody, until it is in range or called in
    float speed = 0;
    THRONG_FIELDS(kind, value, drawn_to, speed)
};

/// An enemy or a hostile shot as it stood near a player.
struct Toucher {
    Vec2 position{};
    float radius = 0;
    float damage = 0;
    Handle body;
    bool is_shot = false;
    THRONG_FIELDS(position, radius, damage, body, is_shot)
};

struct HarmfulGround {
    Shape shape;
    float damage = 0;
    THRONG_FIELDS(shape, damage)
};

/// All that could hurt players at one tick. Contact is judged against the one that the victim saw.
struct Threats {
    std::array<std::vector<Toucher>, max_players> near;
    std::vector<HarmfulGround> ground;
    THRONG_FIELDS(near, ground)
};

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
    THRONG_FIELDS(wave, group_seconds, group_size, most_alive, elite_share, hp, speed, damage,
                  hp_per_teammate, speed_spread, xp_scale, gold_per_kill, rarity)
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
    THRONG_FIELDS(beat, surge_side, groups_owed, surge_owed, formations_owed, straggler_cursor, marked_packs)
};

struct Run {
    Phase phase = Phase::Announce;
    Outcome outcome = Outcome::Unfinished;
    std::int32_t stage = 0;
    Tick phase_started = 0;
    Tick phase_ends = 0;
    bool paused = false;
    bool won = false;
    bool overrun = false;
    bool cheated = false;
    bool can_call_early = false;
    float leash = 0;
    std::int32_t level = 1;
    float xp = 0;
    float xp_owed = 0; ///< earned by kills but not yet a gem
    Tick chest_ready_at = 0;
    float gold_owed = 0; ///< earned by kills but not yet a whole coin
    float gold_paid = 0; ///< to each player so far; a late joiner gets as much
    std::int32_t kills = 0;
    float kills_owed = 0;
    std::int32_t peak_enemies = 0;
    std::vector<TimelineSample> timeline;
    THRONG_FIELDS(phase, outcome, stage, phase_started, phase_ends, paused, won, overrun, cheated,
                  can_call_early, leash, level, xp, xp_owed, chest_ready_at, gold_owed, gold_paid, kills,
                  kills_owed, peak_enemies, timeline)
};

/// Working memory of one step, kept only to avoid allocating. None of it carries over.
struct StepMemory {
    CrowdGrid grid;
    std::vector<Row> struck;
    std::vector<Row> candidates;
    std::vector<std::uint32_t> hostile_shots;
    std::array<int, max_players> proc_budget{};
};

/// A whole run. With the same content, the fields listed here determine everything that follows.
struct World {
    SharedContent content;
    RunSetup setup;
    Rules rules{}; ///< the content's, unless a cheat tuned them
    Difficulty difficulty;
    Arena arena;

    Tick tick = 0; ///< steps taken
    Tick time = 0; ///< steps taken while not paused: "run time"
    Random spawn_random;
    Random combat_random;

    Run run;
    Demand demand;
    Director director;
    std::array<Player, max_players> players;
    Horde horde;
    Pool<Shot> shots;
    Pool<Zone> zones;
    Pool<Pickup> pickups;
    Pool<Fixture> fixtures;
    Train train;
    std::vector<Cast> casts;
    std::array<Threats, max_view_delay_ticks + 1> threats; ///< a ring, by run time

    THRONG_FIELDS(setup, rules, difficulty, arena, tick, time, spawn_random, combat_random, run, demand,
                  director, players, horde, shots, zones, pickups, fixtures, train, casts, threats)

    std::vector<Event> events; ///< of the last step
    StepMemory memory;

    const AbilityDef& ability(const Source& source) const { return content->abilities[source.ability]; }
    const MapDef& map() const { return content->maps[arena.map]; }
    const FixtureDef& fixture_def(std::size_t row) const {
        return content->fixtures[fixtures.details[row].def];
    }
    Seat seat_of(const Player& player) const { return static_cast<Seat>(&player - players.data()); }

    void emit(const Event& event) {
        constexpr std::size_t most_cosmetic_events = 256;
        if (!is_cosmetic(event.type) || events.size() < most_cosmetic_events) events.push_back(event);
    }
};

/// Whether the set-up names only things that the content has.
bool fits_content(const Content& content, const RunSetup& setup);

/// The set-up's map, as a place in `Content::maps`.
DefIndex map_of(const Content& content, const RunSetup& setup);

Arena arena_of(const Content& content, const RunSetup& setup);

/// A run with nobody in it yet: players join through the first step's input.
World make_world(SharedContent content, const RunSetup& setup);

/// Swaps in content with the same tables and other numbers. It counts as a cheat.
void retune_world(World& world, SharedContent content);

/// Advances one tick. `world.events` then holds what happened.
void step(World& world, const TickInput& input);

} // namespace throng
