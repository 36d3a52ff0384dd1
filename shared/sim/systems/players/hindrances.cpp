#include "shared/sim/systems/players/hindrances.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/damage.hpp"
#include "shared/sim/state/mobility.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/players/vitals.hpp"

namespace throng {
namespace {

constexpr Tick shove_ticks = 15, pull_ticks = 6, ticks_between_wears = 30;
/// Even a stunned player can creep.
constexpr float stunned_slow = 0.9f;
constexpr float drag_speed = 260, drag_slack = 36;
constexpr float swamping_reach = 26;
/// At each steering. Prediction cannot foresee the change, so it is made in steps too small to see.
constexpr float swamping_step = 1.f / 16;

/// Returns the damage of the worst of them.
float weigh_chaff(World& world, Player& player) {
    const Crowd& crowd = world.horde.crowd;
    const ChaffRules& rules = world.rules.chaff;
    Hindrances& held = player.hindrances;
    if (crowd.chaff == 0 && held.swamped == 0) return 0;
    float mass = 0;
    Vec2 press{};
    std::optional<Row> any;
    for (const Row row :
         world.memory.grid.touching(crowd, player.position(), swamping_reach, world.memory.struck))
        if (crowd.is_chaff(row) && crowd.alive(row)) {
            const float weight = crowd.radius[row] * crowd.radius[row] / (small_girth * small_girth);
            mass += weight;
            press += (player.position() - crowd.position(row)) * weight;
            any = row;
        }
    const float full =
        std::clamp((mass - rules.least_mass) / std::max(rules.full_mass - rules.least_mass, 1.f), 0.f, 1.f);
    held.swamped += std::clamp(full - held.swamped, -2 * swamping_step, swamping_step);
    held.swamped_for =
        full > 0 ? std::min(held.swamped_for + ticks_between_steerings, 3600 * ticks_per_second) : 0;
    held.tide += (limited(press / (std::max(mass, 1.f) * swamping_reach / 3), 1) - held.tide) * 0.25f;
    if (held.swamped == 0) held.tide = {};
    return any ? world.content->enemies[world.horde.at(*any).kind].damage : 0;
}

void tend_snatch(World& world, Player& player) {
    Hindrances& held = player.hindrances;
    if (held.snatcher == Handle{}) return;
    const bool is_freed = nearest_ally(world, player, world.rules.revive.radius / 2) != nullptr;
    if (is_freed || !is_snatched(world, player) || player.motion.dash_left > 0) {
        held.snatcher = {};
        return;
    }
    const Vec2 away = world.horde.crowd.position(world.horde.crowd.row_of(held.snatcher)) - player.position();
    held.shove = direction_of(away) * drag_speed * std::clamp(length(away) / drag_slack - 1, 0.f, 1.f);
    held.shoved_until = world.time + pull_ticks;
}

} // namespace

void hinder(World& world, Player& player, const Source& source, Vec2 from) {
    const Effects& effects = world.ability(source).effects;
    Hindrances& held = player.hindrances;
    const Tick now = world.time, lasts_until = now + to_ticks(effects.status_seconds);
    if (const float slow = source.value(effects.slow); slow > 0) held.slow.strengthen(slow, now, lasts_until);
    if (const float seconds = std::max(source.value(effects.stun), source.value(effects.freeze)); seconds > 0)
        held.slow = {now + to_ticks(seconds), stunned_slow};
    if (const float sting = source.value(effects.burn) + source.value(effects.poison); sting > 0)
        held.sting.strengthen(sting * world.demand.damage, now, lasts_until);
    if (const float speed = source.value(effects.knockback) - source.value(effects.pull); speed != 0) {
        held.shove = direction_of(player.position() - from, world.combat_random.direction()) * speed;
        held.shoved_until = now + (speed > 0 ? shove_ticks : pull_ticks);
    }
}

void snatch(World& world, Player& player, Handle snatcher, float seconds) {
    if (is_snatched(world, player)) return;
    player.hindrances.snatcher = snatcher;
    player.hindrances.snatched_until = world.time + to_ticks(seconds);
    world.emit({.type = EventType::Snatched, .seat = world.seat_of(player), .position = player.position()});
}

void tend_hindrances(World& world) {
    if (!is_steering_tick(world.tick)) return;
    for (Player& player : world.players) {
        Hindrances& held = player.hindrances;
        if (!player.standing() || world.run.phase != Phase::Combat) {
            held = {};
            continue;
        }
        const float bite = weigh_chaff(world, player);
        tend_snatch(world, player);
        if (world.time % ticks_between_wears >= ticks_between_steerings) continue;
        const bool is_worn = held.swamped_for > to_ticks(world.rules.chaff.wear_after_seconds);
        const float damage = (is_worn ? bite * world.demand.damage * held.swamped : 0) +
                             held.sting.at(world.time) * ticks_between_wears * tick_seconds;
        if (damage > 0 && player.motion.dash_left == 0)
            wear(world, player, damage, {is_worn ? Blow::Kind::Tide : Blow::Kind::Poison});
    }
}

} // namespace throng
