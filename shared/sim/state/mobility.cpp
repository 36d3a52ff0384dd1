#include "shared/sim/state/mobility.hpp"

#include "shared/content/builds.hpp"
#include "shared/sim/state/team.hpp"

namespace throng {
namespace {

constexpr int lure_speed = 260;
constexpr float snatched_slow = 0.8f;
/// Nobody is thrown faster than a dash.
constexpr float fastest_push = 600;

/// What the horde leaves of a player's own movement.
Mobility hindered(const World& world, const Player& player, Mobility mobility) {
    const Hindrances& held = player.hindrances;
    const bool snatched = is_snatched(world, player);
    const float left = (1 - std::max(held.slow.at(world.time), snatched ? snatched_slow : 0)) *
                       (1 - world.rules.chaff.slow * held.swamped);
    mobility.speed = std::max(1, rounded(static_cast<float>(mobility.speed) * left));
    const Vec2 push = limited((held.shoved_until > world.time ? held.shove : Vec2{}) +
                                  held.tide * (world.rules.chaff.push * held.swamped),
                              fastest_push);
    mobility.push = rounded(push);
    // Alone, a dash breaks the grip. In company a teammate has to.
    if (snatched && team_size(world) > 1) mobility.dash_speed = 0;
    return mobility;
}

} // namespace

bool is_snatched(const World& world, const Player& player) {
    return player.hindrances.snatched_until > world.time && world.horde.holds(player.hindrances.snatcher);
}

Mobility mobility_of(const World& world, const Player& player) {
    const bool is_held = !player.present || world.run.paused || world.run.phase == Phase::Over;
    if (player.has_lure)
        return {.speed = is_held ? 0 : lure_speed,
                .leash = rounded(world.rules.revive.lure_leash),
                .anchor = player.fell_at};
    if (is_held || player.down) return {};
    const bool dashes = world.content->characters[player.kit.build.character].dashes;
    return hindered(
        world, player,
        {.speed = rounded(player.stats[Stat::Speed]),
         .dash_speed = dashes && world.difficulty.dash ? rounded(world.rules.dash.speed) : 0,
         // A character whose button is an attack keeps it where dashing is forbidden.
         .dash_ticks = world.difficulty.dash || !dashes ? to_ticks(world.rules.dash.seconds) : 0,
         .dash_cooldown = to_ticks(world.rules.dash.cooldown_seconds / player.stats[Stat::DashRate])});
}

} // namespace throng
