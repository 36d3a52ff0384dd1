#include "shared/sim/systems/players/contact.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/damage.hpp"
#include "shared/sim/systems/players/hindrances.hpp"
#include "shared/sim/systems/players/vitals.hpp"

namespace throng {
namespace {

constexpr std::size_t most_touchers = 1024;

/// How far a player may go before this tick is judged. One who begins a dash is usually safe until then.
float reach_of(const World& world, const Player& player) {
    constexpr Tick forgiven_ticks = 2;
    const auto& dash = world.rules.dash;
    const bool is_safe = to_ticks(dash.invulnerable_seconds) + forgiven_ticks >= max_view_delay_ticks;
    const float dashing_seconds =
        is_safe ? static_cast<float>(player.motion.dash_left) * tick_seconds : dash.seconds;
    return player.stats[Stat::Speed] * max_view_delay_ticks * tick_seconds + dash.speed * dashing_seconds +
           player_hurt_radius;
}

void record_near(World& world, const Player& player, std::vector<Toucher>& near) {
    const float reach = reach_of(world, player);
    for (const std::uint32_t row : world.memory.hostile_shots)
        if (const Shot& shot = world.shots.details[row];
            world.shots.alive(row) &&
            within(world.shots.positions[row], player.position(), reach + shot.size))
            near.push_back({world.shots.positions[row], shot.size, base_damage(world, shot.source),
                            world.shots.slots.handle_of(world.shots.slot_of[row]), true,
                            shot.source.ability});

    const Crowd& crowd = world.horde.crowd;
    const auto threats_within = [&](float radius) {
        const std::size_t found =
            world.memory.grid.touching(crowd, player.position(), radius, world.memory.struck).size();
        const auto first = world.memory.struck.begin();
        return std::span(first, std::remove_if(first, first + static_cast<std::ptrdiff_t>(found),
                                               [&](Row row) { return crowd.is_chaff(row); }));
    };
    auto rows = threats_within(reach);
    // In a pile too thick to note whole, the nearest are the ones that will touch.
    for (float closer = reach / 2; rows.size() > most_touchers && closer > 1; closer /= 2)
        rows = threats_within(closer);
    for (const Row row : rows.first(std::min(rows.size(), most_touchers)))
        if (crowd.alive(row) && !(world.horde.at(row).status & Turned))
            near.push_back({crowd.position(row), crowd.radius[row],
                            world.content->enemies[world.horde.at(row).kind].damage * world.demand.damage,
                            crowd.handle_of(row)});
}

/// `ability` is that of the shot or the ground.
Blow blow_of(const World& world, Blow::Kind kind, DefIndex ability, Handle body = {}) {
    if (kind == Blow::Kind::Touch)
        return {kind, world.horde.holds(body) ? world.horde.enemies[body.slot].kind : no_def};
    const std::vector<EnemyDef>& enemies = world.content->enemies;
    const auto caster = std::ranges::find_if(
        enemies, [&](const EnemyDef& enemy) { return std::ranges::count(enemy.abilities, ability) > 0; });
    return {kind, caster == enemies.end() ? no_def : static_cast<DefIndex>(caster - enemies.begin())};
}

void touch(World& world, Player& player, const Threats& seen) {
    float damage = 0;
    int touching = 0;
    const Toucher* deepest = nullptr;
    float deepest_overlap = 0;
    Blow worst;
    const auto suffer = [&](DefIndex ability, Vec2 from) {
        if (ability != no_def)
            hinder(world, player, {.ability = ability, .root = ability, .owner = hostile_side}, from);
    };
    for (const Toucher& toucher : seen.near[world.seat_of(player)]) {
        if (!within(toucher.position, player.position(), toucher.radius + player_hurt_radius)) continue;
        if (toucher.damage > damage)
            worst = blow_of(world, toucher.is_shot ? Blow::Kind::Shot : Blow::Kind::Touch, toucher.ability,
                            toucher.body);
        damage = std::max(damage, toucher.damage);
        ++touching;
        const float overlap = toucher.radius - distance(toucher.position, player.position());
        if (toucher.is_shot) {
            suffer(toucher.ability, toucher.position);
            if (world.shots.slots.holds(toucher.body))
                world.shots.remove(world.shots.slots.rows[toucher.body.slot]);
        } else if (!deepest || overlap > deepest_overlap) {
            deepest = &toucher;
            deepest_overlap = overlap;
        }
    }
    damage *= std::min(1 + world.rules.harm.crowd_step * static_cast<float>(touching - 1),
                       world.rules.harm.crowd_limit);
    damage = std::max(damage, 0.f);
    for (const HarmfulGround& ground : seen.ground)
        if (ground.shape.touches(player.position(), player_hurt_radius)) {
            if (ground.damage > damage) worst = blow_of(world, Blow::Kind::Ground, ground.ability);
            damage = std::max(damage, ground.damage);
            suffer(ground.ability, ground.shape.centre);
        }
    if (deepest && world.horde.holds(deepest->body))
        world.horde.enemies[deepest->body.slot].struck_at = world.time;
    if (damage > 0)
        hurt(world, player, damage, worst, deepest ? static_cast<DefIndex>(deepest->body.slot) : no_def);
}

} // namespace

Threats& current_threats(World& world) {
    return world.threats[world.time % world.threats.size()];
}

void begin_threats(World& world) {
    Threats& threats = current_threats(world);
    for (std::vector<Toucher>& near : threats.near) near.clear();
    threats.ground.clear();
}

void record_touchers(World& world) {
    for (const Player& player : world.players)
        if (player.standing() && player.invulnerable_until <= world.time + max_view_delay_ticks)
            record_near(world, player, current_threats(world).near[world.seat_of(player)]);
}

void resolve_contact(World& world, const TickInput& input) {
    for (Player& player : world.players) {
        // A screen never runs backward, so a client cannot shop around for a safe moment.
        const int delay = std::min<int>(input.frames[world.seat_of(player)].view_delay, max_view_delay_ticks);
        player.seen_time = std::max(player.seen_time, world.time - delay);
        if (player.standing() && world.time >= player.invulnerable_until && world.run.phase == Phase::Combat)
            touch(world, player, world.threats[player.seen_time % world.threats.size()]);
    }
}

} // namespace throng
