#pragma once

#include "shared/content/ability.hpp"
#include "shared/content/fixtures.hpp"
#include "shared/content/maps.hpp"
#include "shared/sim/state/demand.hpp"
#include "shared/sim/state/events.hpp"
#include "shared/sim/state/fixture.hpp"
#include "shared/sim/state/horde.hpp"
#include "shared/sim/state/mode.hpp"
#include "shared/sim/state/player.hpp"
#include "shared/sim/state/run_state.hpp"
#include "shared/sim/state/setup.hpp"
#include "shared/sim/state/terrain/flow_field.hpp"
#include "shared/sim/state/threats.hpp"

namespace throng {

struct Pickup {
    PickupKind kind = PickupKind::Gold;
    std::int32_t value = 0;
    Seat drawn_to = max_players; ///< nobody, until it is in range or called in
    float speed = 0;
    THRONG_FIELDS(kind, value, drawn_to, speed)
};

/// How many bodies each player's attacks may reach in a tick, and as many again for the enemies and for
/// hazards.
inline constexpr int hit_budget_per_tick = 10000;

/// Working memory, kept only to save time. Nothing in it changes a later step's result.
struct StepMemory {
    CrowdGrid grid;
    FlowField flow;
    std::optional<FlowGoals> flow_goals; ///< that it was spread from
    std::vector<Row> struck;
    std::vector<Row> candidates;
    std::vector<Row> on_terrain;
    std::vector<std::uint32_t> path_cells; ///< by row
    std::vector<std::uint32_t> hostile_shots;
    std::vector<std::uint32_t> tended_due; ///< places in `Horde::tended`
    std::vector<float> weights;            ///< of the offers that are being drawn from
    std::vector<Event> fronts;             ///< where reactions have been in this tick
    std::vector<Tick> gait_holds_until; ///< by slot, for the tended: before then, none of its statuses ends
    std::array<int, max_players> proc_budget{};
    std::array<int, neutral_side + 1> hit_budget{}; ///< by owner

    void doubt_gait(std::uint32_t slot) {
        if (slot < gait_holds_until.size()) gait_holds_until[slot] = 0;
    }
};

/// A whole run. With the same content, the fields listed here determine everything that follows.
struct World {
    SharedContent content;
    const ModeDescriptor* descriptor = nullptr;
    ModeHandle mode; ///< it has fields of its own
    RunSetup setup;
    Rules rules{}; ///< the content's, unless a cheat tuned them
    Difficulty difficulty;
    Arena arena;

    Tick tick = 0; ///< steps taken
    Tick time = 0; ///< steps taken while not paused: "run time"
    Random spawn_random;
    Random combat_random;

    RunState run;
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
    MapEvent map_event;

    THRONG_FIELDS_BUT((content, descriptor, mode, events, memory, ), setup, rules, difficulty, arena, tick,
                      time, spawn_random, combat_random, run, demand, director, players, horde, shots, zones,
                      pickups, fixtures, train, casts, threats, map_event)

    std::vector<Event> events; ///< of the last step
    StepMemory memory;

    const AbilityDef& ability(const Source& source) const { return content->abilities[source.ability]; }
    const MapDef& map() const { return content->maps[arena.map]; }
    const FixtureDef& fixture_def(std::size_t row) const {
        return content->fixtures[fixtures.details[row].def];
    }
    Seat seat_of(const Player& player) const { return static_cast<Seat>(&player - players.data()); }

    float seconds_since(Tick then) const { return static_cast<float>(time - then) * tick_seconds; }

    /// An attack that begins within the budget is finished.
    bool can_hit(const Source& source) const { return memory.hit_budget[source.owner] > 0; }

    /// Does nothing once the floor is full.
    void add_zone(Vec2 position, Vec2 velocity, const Zone& zone) {
        constexpr std::size_t most_zones = 1500;
        if (zones.slots.in_use() < most_zones) zones.add(position, velocity, zone);
    }

    void emit(const Event& event) {
        constexpr std::size_t most_cosmetic_events = 256;
        if (!is_cosmetic(event.type) || events.size() < most_cosmetic_events) events.push_back(event);
    }
};

/// The area of an ability that nobody casts, such as a hazard's.
inline Zone zone_of_area(const World& world, DefIndex ability, Seat side) {
    const AbilityDef& def = world.content->abilities[ability];
    const Tick starts = world.time + to_ticks(def.delay);
    return {.source = {.ability = ability, .root = ability, .owner = side},
            .size = def.size.at(1),
            .length = def.length.at(1),
            .starts = starts,
            .ends = starts + to_ticks(def.duration.at(1)),
            .next_pulse = starts};
}

} // namespace throng
