#include "shared/sim/systems/abilities/enemy_moves.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/sim/systems/abilities/casting.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/enemies.hpp"

namespace throng {
namespace {

constexpr Tick ticks_between_move_retries = 15;

/// False when it should be tried again soon.
bool try_move(World& world, const EnemyMove& move) {
    const Enemy& enemy = world.horde.enemies[move.enemy.slot];
    if ((enemy.status & (Frozen | Stunned | Shocked | Tumbling | InFormation)) ||
        enemy.lunge_ends > world.time)
        return false;
    const Cast cast = cast_by(world, world.horde.crowd.row_of(move.enemy), move.ability);
    return !passes_chance(world, cast.source) || perform(world, cast);
}

} // namespace

void make_enemy_moves(World& world) {
    if (!is_steering_tick(world.tick)) return;
    Horde& horde = world.horde;
    std::size_t kept = 0;
    prefetch(horde.moves.data(), horde.moves.size());
    for (EnemyMove move : horde.moves) {
        if (world.time >= move.ready_at) {
            if (!horde.holds(move.enemy)) continue;
            move.ready_at =
                world.time + (try_move(world, move)
                                  ? to_ticks(world.content->abilities[move.ability].cooldown.at(1))
                                  : ticks_between_move_retries);
        }
        horde.moves[kept++] = move;
    }
    horde.moves.resize(kept);
}

} // namespace throng
