#include "shared/sim/systems/horde/statuses.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/enemies.hpp"

namespace throng {
namespace {

constexpr float tumble_grip = 0.07f;
constexpr Tick ticks_between_dot_ticks = 30;
constexpr std::int32_t timed_statuses = Slowed | Frozen | Stunned | Burning | Poisoned | Exposed | Tumbling |
                                        WindingUp | Shocked | Oiled | Rallied | Warded;

/// True while anything about it is still temporary.
bool update_gait(World& world, Row row) {
    Crowd& crowd = world.horde.crowd;
    Enemy& enemy = world.horde.at(row);
    const auto flag = [&](Tick until, EnemyStatus status) { return until > world.time ? status : 0; };
    const std::int32_t held = flag(enemy.frozen_until, Frozen) | flag(enemy.stunned_until, Stunned);
    if (held) enemy.lunge_starts = enemy.lunge_ends = 0;
    const std::int32_t timed = held | flag(enemy.slow.until, Slowed) | flag(enemy.burn.until, Burning) |
                               flag(enemy.poison.until, Poisoned) | flag(enemy.exposure.until, Exposed) |
                               flag(enemy.tumbling_until, Tumbling) | flag(enemy.lunge_starts, WindingUp) |
                               flag(enemy.shocked_until, Shocked) | flag(enemy.oiled_until, Oiled) |
                               flag(enemy.rally.until, Rallied) | flag(enemy.ward.until, Warded);
    enemy.status = (enemy.status & ~timed_statuses) | timed;
    if (enemy.status & InFormation) return timed != 0;

    const bool lunging = enemy.lunge_ends > world.time;
    if (lunging) crowd.set_velocity(row, timed & WindingUp ? Vec2{} : enemy.lunge_velocity);
    crowd.grip[row] = lunging ? 0 : timed & Tumbling ? tumble_grip : steering_grip;
    crowd.speed[row] = held || (timed & Tumbling)
                           ? 0
                           : enemy.speed * (1 - enemy.slow.at(world.time)) * (1 + enemy.rally.at(world.time));
    return timed != 0 || lunging;
}

Tick next_change_of(const Enemy& enemy, Tick now) {
    if (enemy.lunge_ends > now || enemy.lunge_starts > now) return now;
    Tick next = std::numeric_limits<Tick>::max();
    for (const Tick until : {enemy.frozen_until, enemy.stunned_until, enemy.tumbling_until, enemy.slow.until,
                             enemy.exposure.until, enemy.burn.until, enemy.poison.until, enemy.shocked_until,
                             enemy.oiled_until, enemy.rally.until, enemy.ward.until})
        next = until > now ? std::min(next, until) : next;
    return next;
}

void suffer(World& world, Handle handle, const Affliction& affliction, const Source& source) {
    if (!world.horde.holds(handle) || affliction.until < world.time) return;
    world.horde.enemies[handle.slot].status &= ~LastHitCritical;
    const Row row = world.horde.crowd.row_of(handle);
    wound(world, source, row, affliction.strength * ticks_between_dot_ticks * tick_seconds,
          occasion_at(world, row, source.owner).victims);
}

} // namespace

void note_status_change(World& world, Row row) {
    world.memory.doubt_gait(world.horde.crowd.slot_of[row]);
    if (update_gait(world, row) && !std::exchange(world.horde.at(row).tended, true))
        world.horde.tended.push_back(world.horde.crowd.handle_of(row));
}

void cure(World& world, Row row, Reagents statuses) {
    Enemy& enemy = world.horde.at(row);
    if (!(enemy.reagents() & statuses)) return;
    if (statuses & bit_of(Reagent::Burn)) enemy.burn = {};
    if (statuses & bit_of(Reagent::Chill)) enemy.slow.until = enemy.frozen_until = 0;
    if (statuses & bit_of(Reagent::Shock)) enemy.shocked_until = 0;
    if (statuses & bit_of(Reagent::Poison)) enemy.poison = {};
    if (statuses & bit_of(Reagent::Oil)) enemy.oiled_until = 0;
    note_status_change(world, row);
}

void start_lunge(World& world, Row row, Vec2 velocity, float warning_seconds, float seconds) {
    Enemy& enemy = world.horde.at(row);
    enemy.lunge_starts = world.time + to_ticks(warning_seconds);
    enemy.lunge_ends = enemy.lunge_starts + to_ticks(seconds);
    enemy.lunge_velocity = velocity;
    note_status_change(world, row);
}

void tend_enemies(World& world) {
    if (!is_steering_tick(world.tick)) return;
    Horde& horde = world.horde;
    std::vector<Tick>& holds_until = world.memory.gait_holds_until;
    holds_until.resize(horde.enemies.size());
    const auto suffers = [&](Handle handle) {
        return (world.time + handle.slot) % ticks_between_dot_ticks < ticks_between_steerings;
    };
    // Most need nothing, and are not even read.
    std::vector<std::uint32_t>& due = world.memory.tended_due;
    if (due.size() < horde.tended.size()) due.resize(horde.tended.size());
    std::uint32_t kept = 0, count = 0;
    for (const Handle handle : horde.tended) {
        horde.tended[kept] = handle;
        due[count] = kept;
        if (handle.slot >= holds_until.size()) continue;
        const int is_alive = horde.holds(handle);
        kept += is_alive;
        count += is_alive & (int{suffers(handle)} | int{holds_until[handle.slot] <= world.time});
    }
    horde.tended.resize(kept);
    for (std::uint32_t index = 0; index < count; ++index) {
        if (constexpr std::uint32_t ahead = 8; index + ahead < count)
            prefetch(&horde.enemies[horde.tended[due[index + ahead]].slot]);
        const Handle handle = horde.tended[due[index]];
        Enemy& enemy = horde.enemies[handle.slot];
        if (suffers(handle)) {
            suffer(world, handle, enemy.burn, enemy.burner);
            suffer(world, handle, enemy.poison, enemy.poisoner);
        }
        enemy.tended = horde.holds(handle) && update_gait(world, horde.crowd.row_of(handle));
        holds_until[handle.slot] = next_change_of(enemy, world.time);
        if (!enemy.tended) horde.tended[due[index]] = {};
    }
    std::erase(horde.tended, Handle{});
}

} // namespace throng
