#include "shared/sim/systems/abilities/shots.hpp"

#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/abilities/effects.hpp"
#include "shared/sim/systems/abilities/targeting.hpp"
#include "shared/sim/systems/common/triggers.hpp"

namespace throng {
namespace {

constexpr std::size_t most_shots = 4000;
constexpr std::size_t most_hostile_shots = 160;
constexpr float split_angle = 0.6f;
constexpr float smallest_enemy_radius = 7;
/// Turning in steps keeps a homing shot on a straight track between them.
constexpr Tick ticks_between_turns = 6;

std::optional<Vec2> quarry_of(World& world, const Shot& shot, Vec2 position) {
    if (!shot.source.by_player()) {
        const Player* victim = nearest_standing(world, position);
        return victim ? std::optional(victim->position()) : std::nullopt;
    }
    const std::optional<Row> enemy = nearest_enemy(world, position, world.rules.combat.seek_range, shot.hits);
    return enemy ? std::optional(world.horde.crowd.position(*enemy)) : std::nullopt;
}

void steer(World& world, std::size_t row) {
    Shot& shot = world.shots.details[row];
    Vec2& velocity = world.shots.velocities[row];
    const Vec2 position = world.shots.positions[row];
    if (shot.turns_back != 0 && world.time >= shot.turns_back) {
        if (world.time == shot.turns_back) shot.hits = {};
        const bool has_owner = shot.source.by_player();
        const Vec2 home = has_owner ? world.players[shot.source.owner].position() - position : -velocity;
        if (has_owner && length(home) < 40) shot.ends = world.time;
        if (has_owner ? (world.time - shot.turns_back) % ticks_between_turns == 0
                      : world.time == shot.turns_back)
            velocity = direction_of(home) * length(velocity);
    } else if (shot.homing > 0 && (shot.ends - world.time) % ticks_between_turns == 0) {
        if (const std::optional<Vec2> quarry = quarry_of(world, shot, position)) {
            const float most = shot.homing * ticks_between_turns * tick_seconds;
            const float wanted = wrapped_angle(angle_of(*quarry - position) - angle_of(velocity));
            velocity = rotated(velocity, std::clamp(wanted, -most, most));
        }
    }
}

void split(World& world, Shot parent, Vec2 position, Vec2 velocity) {
    const int pieces = std::exchange(parent.split, 0);
    parent.source.power *= world.rules.combat.split_damage;
    parent.size = std::max(3.f, parent.size * 0.7f);
    parent.pierce = parent.bounce = parent.chain = 0;
    parent.turns_back = 0;
    parent.ends = world.time + to_ticks(0.5f);
    for (int i = 0; i < pieces; ++i) {
        const int pair = i / 2 + 1;
        add_shot(world, position,
                 rotated(velocity, split_angle * static_cast<float>(i % 2 == 0 ? pair : -pair)), parent);
    }
}

/// False once the shot is spent or has turned, which ends its hits for this tick.
bool land_hit(World& world, std::size_t row, Row enemy) {
    const Vec2 position = world.horde.crowd.position(enemy);
    const Vec2 velocity = world.shots.velocities[row];
    world.shots.details[row].hits.add(world.horde.crowd.slot_of[enemy]);
    const Shot before = world.shots.details[row];
    hit_enemy(world, before.source, enemy, position - velocity);
    if (before.chain > 0) chain_from(world, before.source, position, before.chain, before.hits);
    if (before.split > 0) split(world, before, position, velocity);

    Shot& shot = world.shots.details[row]; // taken only now: splitting may have moved the arrays
    shot.split = shot.chain = 0;
    if (shot.pierce-- > 0) return true;
    const std::optional<Vec2> next = shot.bounce-- > 0 ? quarry_of(world, shot, position) : std::nullopt;
    if (next)
        world.shots.velocities[row] = direction_of(*next - world.shots.positions[row]) * length(velocity);
    shot.ends = next ? std::max(shot.ends, world.time + to_ticks(0.6f)) : world.time;
    return false;
}

/// Chaff never stop a shot. It kills the first that it meets, and flies over the rest.
void plough(World& world, Shot& shot, Row chaff, Vec2 from) {
    constexpr int most_pierce_counted = 4;
    const int most =
        rounded(world.rules.chaff.per_shot) * (1 + std::clamp(shot.pierce, 0, most_pierce_counted));
    if (shot.ploughed >= most) return;
    ++shot.ploughed;
    hit_enemy(world, shot.source, chaff, from);
}

void strike_enemies(World& world, std::size_t row) {
    const Crowd& crowd = world.horde.crowd;
    const float size = world.shots.details[row].size;
    const Vec2 stride = world.shots.velocities[row] * tick_seconds;
    // A fast shot is tested along its stride, so that it cannot step over a small enemy.
    const int samples = 1 + static_cast<int>(length(stride) / (1.5f * (size + smallest_enemy_radius)));
    for (int back = samples - 1; back >= 0; --back) {
        const Vec2 point =
            world.shots.positions[row] - stride * (static_cast<float>(back) / static_cast<float>(samples));
        for (const Row enemy : enemies_reached(world, world.shots.details[row].source, point, size)) {
            if (!crowd.alive(enemy)) continue;
            if (crowd.is_chaff(enemy))
                plough(world, world.shots.details[row], enemy, point - stride);
            else if (!world.shots.details[row].hits.contains(crowd.slot_of[enemy]) &&
                     !land_hit(world, row, enemy))
                return;
        }
    }
}

} // namespace

void add_shot(World& world, Vec2 position, Vec2 velocity, const Shot& shot) {
    if (world.shots.slots.in_use() >= most_shots) return;
    if (!shot.source.by_player()) {
        if (world.memory.hostile_shots.size() >= most_hostile_shots) return;
        world.memory.hostile_shots.push_back(static_cast<std::uint32_t>(world.shots.rows()));
    }
    world.shots.add(position, velocity, shot);
}

void move_shots(World& world) {
    Pool<Shot>& shots = world.shots;
    world.memory.hostile_shots.clear();
    for (std::size_t row = 0; row < shots.rows(); ++row) {
        shots.positions[row] += shots.velocities[row] * tick_seconds;
        if (!shots.details[row].source.by_player())
            world.memory.hostile_shots.push_back(static_cast<std::uint32_t>(row));
    }
}

void resolve_shots(World& world) {
    Pool<Shot>& shots = world.shots;
    for (std::size_t row = 0, rows = shots.rows(); row < rows; ++row) {
        if (!shots.alive(row)) continue;
        if (shots.details[row].source.by_player()) {
            strike_enemies(world, row);
            shoot_down_bullets(world, {.centre = shots.positions[row], .size = shots.details[row].size});
        }
        steer(world, row);
        const Shot& shot = shots.details[row];
        if (const AbilityDef& ability = world.ability(shot.source);
            ability.trail != no_def && shot.source.by_player() &&
            (shot.ends - world.time) % to_ticks(ability.interval) == 0)
            queue_follow_up(world, shot.source, ability.trail, {shots.positions[row]});
        if (world.time < shot.ends) continue;
        fire_attack_trigger(world, shot.source, Trigger::Expiry, {shots.positions[row]});
        if (!shot.source.by_player()) queue_follow_up(world, shot.source, {shots.positions[row]});
        shots.remove(row);
    }
}

} // namespace throng
