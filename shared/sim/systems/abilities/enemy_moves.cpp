#include "shared/sim/systems/abilities/enemy_moves.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/sim/state/counts.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/abilities/casting.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/enemies.hpp"

namespace throng {
namespace {

constexpr Tick ticks_between_move_retries = 15;

bool holds_for(World& world, Row row, const AbilityDef& ability) {
    const Enemy& enemy = world.horde.at(row);
    const Crowd& crowd = world.horde.crowd;
    if (enemy.phase < ability.first_phase) return false;
    if (ability.when_target) {
        const Player* nearest = nearest_standing(world, crowd.position(row));
        return nearest &&
               (victims_in(world, row, world.seat_of(*nearest)) >> index_of(*ability.when_target) & 1);
    }
    const bool moves = !within(crowd.velocity(row), {}, 10);
    switch (ability.when) {
    case Condition::Moving: return moves;
    case Condition::Still: return !moves;
    case Condition::LowHealth:
        return static_cast<float>(enemy.hp) <
               world.rules.combat.low_health * static_cast<float>(enemy.max_hp);
    case Condition::FullHealth: return enemy.hp == enemy.max_hp;
    case Condition::NearAlly: return enemies_near(world, crowd.position(row)) > 1;
    case Condition::Shielded: return (enemy.status & Warded) != 0;
    default: return true;
    }
}

/// How often its trigger has come since the last steering.
int times_heard(World& world, Enemy& enemy, const EnemyMove& move, Trigger trigger) {
    const auto is_fresh = [&](Tick then) {
        return then > 0 && world.time - then <= ticks_between_steerings && then < world.time ? 1 : 0;
    };
    switch (trigger) {
    case Trigger::Hit: return is_fresh(enemy.struck_at);
    case Trigger::Hurt: return is_fresh(enemy.hurt_at);
    case Trigger::Gap: return is_fresh(world.horde.threaded_at);
    case Trigger::Stacks: return std::exchange(enemy.fed, 0);
    case Trigger::StageStart: return move.casts == 0 ? 1 : 0;
    default: return 1;
    }
}

/// False when it should be tried again soon.
bool try_move(World& world, EnemyMove& move, const AbilityDef& ability) {
    Enemy& enemy = world.horde.enemies[move.enemy.slot];
    const Row row = world.horde.crowd.row_of(move.enemy);
    // A lunge does not keep it from answering what happens to it.
    const bool is_busy =
        ability.trigger == Trigger::Cooldown && (enemy.lunge_ends > world.time || (enemy.status & Tumbling));
    const std::int32_t silenced = enemy.phase > 1 || world.horde.boss == move.enemy ? 0 : Shocked;
    if (is_busy || (enemy.status & (Frozen | Stunned | InFormation | silenced))) return false;
    const int heard = times_heard(world, enemy, move, ability.trigger);
    if (heard == 0 || !holds_for(world, row, ability)) return false;
    move.heard = std::min(move.heard + heard, ability.every);
    if (move.heard < ability.every) return ability.trigger == Trigger::Cooldown;
    const Cast cast = cast_by(world, row, move.ability);
    const bool is_cast = passes_chance(world, cast.source);
    if (is_cast && !perform(world, cast)) return false;
    move.heard = 0;
    move.casts += is_cast || ability.trigger == Trigger::StageStart ? 1 : 0;
    return true;
}

bool is_spent(const World& world, const EnemyMove& move, const AbilityDef& ability) {
    const int uses = ability.trigger == Trigger::StageStart ? 1 : ability.uses;
    return !world.horde.holds(move.enemy) || (uses > 0 && move.casts >= uses) ||
           world.horde.enemies[move.enemy.slot].phase > ability.last_phase;
}

} // namespace

void make_enemy_moves(World& world) {
    if (!is_steering_tick(world.tick)) return;
    std::vector<EnemyMove>& moves = world.horde.moves;
    std::size_t kept = 0;
    prefetch(moves.data(), moves.size());
    // By index, since a move may bring enemies with moves of their own.
    for (std::size_t index = 0; index < moves.size(); ++index) {
        EnemyMove move = moves[index];
        if (world.time >= move.ready_at) {
            const AbilityDef& ability = world.content->abilities[move.ability];
            if (is_spent(world, move, ability)) continue;
            if (try_move(world, move, ability))
                move.ready_at = world.time + to_ticks(ability.cooldown.at(1));
            else if (ability.trigger == Trigger::Cooldown)
                move.ready_at = world.time + ticks_between_move_retries;
        }
        moves[kept++] = move;
    }
    moves.resize(kept);
}

} // namespace throng
