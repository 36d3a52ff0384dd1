#include "shared/sim/systems/abilities/floors.hpp"

#include "shared/sim/state/gates.hpp"
#include "shared/sim/systems/abilities/effects.hpp"
#include "shared/sim/systems/horde/obstacles.hpp"

namespace throng {
namespace {

/// The share of a body's velocity that one steering replaces.
constexpr float steering_share = 1 - (1 - steering_grip) * (1 - steering_grip) * (1 - steering_grip);
/// A gate waits until the player is this far clear of it.
constexpr float gate_margin = 30;

Source source_of(const TerrainDef& def) {
    return {.ability = def.ability, .root = def.ability, .owner = neutral_side};
}

void watch_gate(World& world, Gate& gate, const Obstacle& patch, const TerrainDef& def) {
    const float reach = gate.is_entered ? gate_margin : 0;
    const bool is_entered = std::ranges::any_of(world.players, [&](const Player& player) {
        return player.standing() && patch.gap_to(player.position()) < reach;
    });
    if (!std::exchange(gate.is_entered, is_entered) || is_entered) return;
    gate.fell_at = world.time;
    world.emit({.type = EventType::GateFell, .position = patch.centre});
    if (def.ability != no_def)
        sweep(world, source_of(def),
              {AreaShape::Rectangle, patch.centre, direction_of(patch.arm), patch.radius + gate_margin,
               2 * length(patch.arm)});
}

} // namespace

void work_floors(World& world) {
    if (!is_steering_tick(world.tick) || !world.arena.terrain || !world.arena.terrain->has_floors()) return;
    Crowd& crowd = world.horde.crowd;
    const Terrain& terrain = *world.arena.terrain;
    const float seconds = static_cast<float>(world.time) * tick_seconds;
    for (const Row row : rows_by_spot(world, [](Row, Terrain::Spot spot) { return spot.floor != 0; })) {
        if (!crowd.alive(row) || crowd.flies(row) || crowd.grip[row] == 0) continue;
        const Floor& floor = terrain.floor_of(terrain.spot_at(crowd.position(row)));
        crowd.set_velocity(row, crowd.velocity(row) + floor.footing.drift * steering_share);
        const TerrainDef& def = world.content->terrain[floor.def];
        if (def.ability == no_def) continue;
        const auto period =
            static_cast<std::uint32_t>(to_ticks(world.content->abilities[def.ability].interval));
        if ((world.time + crowd.slot_of[row]) % period < ticks_between_steerings && def.works_at(seconds))
            hit_enemy(world, source_of(def), row, crowd.position(row));
    }
}

void work_gates(World& world) {
    std::vector<Gate>& gates = world.horde.gates;
    if (gates.empty() && !is_steering_tick(world.tick)) return;
    for_each_gate(world, [&](std::size_t index, const Obstacle& patch, const TerrainDef& def) {
        if (gates.size() <= index) gates.resize(index + 1);
        const float since = seconds_since_fall(world, gates[index]);
        if (since < def.seconds)
            keep_out_of(world, patch);
        else if (since >= def.seconds + def.rest_seconds && world.run.phase == Phase::Combat)
            watch_gate(world, gates[index], patch, def);
    });
}

} // namespace throng
