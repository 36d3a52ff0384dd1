#include "shared/sim/systems/common/triggers.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/team.hpp"

namespace throng {
namespace {

bool has_ally_near(const World& world, const Player& player) {
    // Alone, a player counts as their own company, so that no item is useless.
    return team_size(world) == 1 || std::ranges::any_of(world.players, [&](const Player& other) {
               return &other != &player && other.standing() &&
                      within(other.position(), player.position(), world.rules.combat.ally_radius);
           });
}

bool holds(const World& world, const Player& player, Condition condition, const Occasion& occasion) {
    switch (condition) {
    case Condition::Moving: return player.velocity != Vec2{};
    case Condition::Still: return player.velocity == Vec2{};
    case Condition::LowHealth: return player.health_share() < world.rules.combat.low_health;
    case Condition::FullHealth: return player.at_full_health();
    case Condition::NearAlly: return has_ally_near(world, player);
    case Condition::TargetBurning: return (occasion.status & Burning) != 0;
    case Condition::TargetChilled: return (occasion.status & (Slowed | Frozen)) != 0;
    case Condition::TargetPoisoned: return (occasion.status & Poisoned) != 0;
    case Condition::TargetElite: return occasion.elite;
    default: return true;
    }
}

bool afford_proc(World& world, const Source& source) {
    if (source.depth > max_proc_depth) return false;
    if (!source.by_player()) return true;
    int& budget = world.memory.proc_budget[source.owner];
    budget -= world.ability(source).delivery == Delivery::Direct ? 1 : 4;
    return budget >= 0;
}

void fire(World& world, Player& player, Trigger trigger, const Occasion& occasion, const Source* cause) {
    if (!(player.triggers >> index_of(trigger) & 1) || !player.standing()) return;
    for (Armed& armed : player.armed) {
        const AbilityDef& ability = world.ability(armed.source);
        if (ability.trigger != trigger) continue;
        Source source = armed.source;
        if (cause) {
            if (cause->root == source.root || (source.weapon != no_def && source.weapon != cause->weapon))
                continue;
            source.depth = cause->depth + 1;
        }
        if (!is_ready(world, player, armed, occasion) || !passes_chance(world, source) ||
            !afford_proc(world, source))
            continue;
        armed.ready_at = world.time + to_ticks(ability.cooldown.at(source.level));
        ++armed.casts_this_stage;
        world.casts.push_back({.source = source, .origin = occasion.position, .subject = occasion.enemy});
    }
}

} // namespace

bool passes_chance(World& world, const Source& source) {
    const float chance = world.ability(source).chance.at(source.level);
    return chance >= 1 || world.combat_random.chance(chance);
}

Occasion occasion_at(const World& world, Row row) {
    const Enemy& enemy = world.horde.at(row);
    return {world.horde.crowd.position(row), world.horde.crowd.handle_of(row), enemy.status,
            enemy.elite != no_def || world.content->enemies[enemy.kind].boss};
}

void fire_attack_trigger(World& world, const Source& cause, Trigger trigger, const Occasion& occasion) {
    if (cause.by_player()) fire(world, world.players[cause.owner], trigger, occasion, &cause);
}

void fire_own_trigger(World& world, Player& player, Trigger trigger) {
    fire(world, player, trigger, {player.position()}, nullptr);
}

void queue_follow_up(World& world, const Source& cause, const Occasion& occasion, bool deeper) {
    Source source = cause;
    source.ability = world.ability(cause).effects.cast;
    source.depth += deeper ? 1 : 0;
    if (source.ability != no_def && passes_chance(world, source) && afford_proc(world, source))
        world.casts.push_back({.source = source, .origin = occasion.position, .subject = occasion.enemy});
}

void restore_charges(Player& player) {
    for (Armed& armed : player.armed) armed.casts_this_stage = 0;
}

bool is_ready(const World& world, const Player& player, const Armed& armed, const Occasion& occasion) {
    if (world.time < armed.ready_at) return false;
    const AbilityDef& ability = world.ability(armed.source);
    return (ability.charges == 0 || armed.casts_this_stage < ability.charges) &&
           holds(world, player, ability.when, occasion);
}

} // namespace throng
