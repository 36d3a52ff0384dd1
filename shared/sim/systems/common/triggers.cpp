#include "shared/sim/systems/common/triggers.hpp"

#include "shared/sim/state/counts.hpp"
#include "shared/sim/state/team.hpp"

namespace throng {
namespace {

bool holds(const World& world, const Player& player, Condition condition) {
    switch (condition) {
    case Condition::Moving: return player.velocity != Vec2{};
    case Condition::Still: return player.velocity == Vec2{};
    case Condition::LowHealth: return player.health_share() < world.rules.combat.low_health;
    case Condition::FullHealth: return player.at_full_health();
    case Condition::NearAlly: return allies_near(world, player) > 0;
    case Condition::Shielded: return player.shield > 0;
    default: return true;
    }
}

bool is_of_attack(Trigger trigger) {
    return trigger >= Trigger::Hit && trigger <= Trigger::Expiry;
}

bool afford_proc(World& world, const Source& source) {
    if (source.depth > max_proc_depth) return false;
    if (!source.by_player()) return true;
    int& budget = world.memory.proc_budget[source.owner];
    budget -= world.ability(source).delivery == Delivery::Direct ? 1 : 4;
    return budget >= 0;
}

/// A storm of hits must not cost a player their extra life, so only what can come in storms has to be
/// afforded.
bool is_budgeted(Trigger trigger) {
    return is_of_attack(trigger) || trigger == Trigger::Pickup || trigger == Trigger::Heal ||
           trigger == Trigger::Reaction || trigger == Trigger::Stacks;
}

bool answer(World& world, Player& player, Armed& armed, const Occasion& occasion, const Source* cause) {
    const AbilityDef& ability = world.ability(armed.source);
    const bool hears_only_its_weapon =
        armed.source.weapon != no_def && is_of_attack(ability.trigger) && !ability.hears_allies;
    if (cause &&
        (cause->root == armed.source.root || (hears_only_its_weapon && armed.source.weapon != cause->weapon)))
        return false;
    if (!is_ready(world, player, armed, occasion)) return false;
    armed.heard = std::min(armed.heard + occasion.count, ability.every);
    if (armed.heard < ability.every) return false;
    armed.heard = 0;

    Source source = with_steps(world, armed.source);

    source.depth = cause ? cause->depth + 1 : 0;
    if (!passes_chance(world, source)) return false;
    if (ability.effects.stacks == 0 && is_budgeted(ability.trigger) && !afford_proc(world, source))
        return false;
    armed.ready_at = world.time + to_ticks(source.value(ability.cooldown));
    count_cast(world, player, armed);
    if (ability.effects.stacks != 0)
        change_stacks(world, player, ability.stack, ability.effects.stacks, cause);
    else
        world.casts.push_back({.source = source, .origin = occasion.position, .subject = occasion.enemy});
    return true;
}

/// `is_own` tells whether it happened to this player.
bool hear(World& world, Player& player, bool is_own, Trigger trigger, const Occasion& occasion,
          const Source* cause) {
    if (!((is_own ? player.triggers : player.ally_triggers) >> index_of(trigger) & 1) || !player.standing())
        return false;
    bool answered = false;
    for (Armed& armed : player.armed) {
        const AbilityDef& ability = world.ability(armed.source);
        if (ability.trigger != trigger || (trigger == Trigger::Stacks && ability.stack != occasion.stack))
            continue;
        if (is_own ? ability.hears_allies && team_size(world) > 1 : !ability.hears_allies) continue;
        answered |= answer(world, player, armed, occasion, cause);
        // One life is enough for one death.
        if (answered && trigger == Trigger::Lethal) break;
    }
    return answered;
}

} // namespace

bool passes_chance(World& world, const Source& source) {
    const float chance = source.value(world.ability(source).chance);
    return chance >= 1 || world.combat_random.chance(chance);
}

Occasion occasion_at(const World& world, Row row, Seat attacker) {
    return {world.horde.crowd.position(row), world.horde.crowd.handle_of(row),
            attacker < max_players ? victims_in(world, row, attacker) : 0};
}

void fire_attack_trigger(World& world, const Source& cause, Trigger trigger, const Occasion& occasion) {
    if (cause.by_player()) fire_trigger(world, world.players[cause.owner], trigger, occasion, &cause);
}

bool fire_trigger(World& world, Player& player, Trigger trigger, const Occasion& occasion,
                  const Source* cause) {
    bool answered = hear(world, player, true, trigger, occasion, cause);
    for (Player& other : world.players)
        if (other.ally_triggers != 0 && &other != &player && !(answered && trigger == Trigger::Lethal))
            answered |= hear(world, other, false, trigger, occasion, cause);
    return answered;
}

void queue_follow_up(World& world, const Source& cause, DefIndex ability, const Occasion& occasion,
                     bool deeper) {
    if (ability == no_def) return;
    Source source = cause;
    source.ability = ability;
    source.depth += deeper ? 1 : 0;
    source = with_steps(world, source);
    if (passes_chance(world, source) && afford_proc(world, source))
        world.casts.push_back({.source = source, .origin = occasion.position, .subject = occasion.enemy});
}

void change_stacks(World& world, Player& player, DefIndex stack, int change, const Source* cause) {
    const auto held = std::ranges::find(player.stacks, stack, &Stack::def);
    if (held == player.stacks.end()) return;
    const StackDef& def = world.content->stacks[stack];
    if (held->count == 0) held->decays_at = world.time + to_ticks(def.decay_seconds);
    held->count = std::clamp(held->count + change, 0, def.most);
    if (change > 0 && held->count == def.most &&
        hear(world, player, true, Trigger::Stacks, {.position = player.position(), .stack = stack}, cause))
        held->count = 0;
}

void restore_charges(Player& player) {
    for (Armed& armed : player.armed) armed.casts_this_stage = 0;
}

bool is_ready(const World& world, const Player& player, const Armed& armed, const Occasion& occasion) {
    if (world.time < armed.ready_at) return false;
    const AbilityDef& ability = world.ability(armed.source);
    return (ability.charges == 0 || armed.casts_this_stage < ability.charges) &&
           (ability.uses == 0 || armed.casts < ability.uses) &&
           (!ability.when_target || (occasion.victims >> index_of(*ability.when_target) & 1)) &&
           holds(world, player, ability.when);
}

void count_cast(const World& world, Player& player, Armed& armed) {
    ++armed.casts_this_stage;
    ++armed.casts;
    if (const AbilityDef& ability = world.ability(armed.source);
        ability.item != no_def && ability.trigger != Trigger::Cooldown && ability.effects.stacks == 0)
        ++player.tally.contribution_of(ability.item).casts;
}

} // namespace throng
