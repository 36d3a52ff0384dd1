#include "shared/sim/state/damage.hpp"

#include <bit>

#include "shared/content/enemies.hpp"
#include "shared/sim/state/team.hpp"

namespace throng {

const Stats& stats_behind(const World& world, const Source& source) {
    if (source.by_player()) return world.players[source.owner].stats;
    static const Stats base = base_stats();
    return base;
}

float reaction_strength(const World& world, const Source& source) {
    return source.power * (source.partner < max_players ? world.rules.reactions.team_strength : 1);
}

namespace {

float reaction_factor(const World& world, const Source& source) {
    return reaction_strength(world, source) * (1 + stats_behind(world, source)[Stat::ReactionDamage]);
}

} // namespace

float base_damage(const World& world, const Source& source) {
    const AbilityDef& ability = world.ability(source);
    const float listed = source.value(ability.effects.damage) +
                         ability.effects.damage_per_wave * static_cast<float>(world.demand.wave);
    if (listed <= 0) return 0;
    if (source.owner == hostile_side) return listed * world.demand.damage;
    const Stats& stats = stats_behind(world, source);
    const float power = ability.reaction == no_def ? source.power : reaction_factor(world, source);
    return listed * power * stats[Stat::Damage] + stats[Stat::FlatDamage];
}

float status_damage(const World& world, const Source& source, const Effects& effects, float listed) {
    const Stats& stats = stats_behind(world, source);
    return (listed + effects.status_per_wave * static_cast<float>(world.demand.wave)) * stats[Stat::Damage] *
           (1 + stats[Stat::StatusDamage]) *
           (world.ability(source).reaction == no_def ? source.power : reaction_factor(world, source));
}

Victims victims_in(const World& world, Row row, Seat seat) {
    const Enemy& enemy = world.horde.at(row);
    const auto bit = [](bool holds, Victim victim) {
        return static_cast<Victims>(holds) << index_of(victim);
    };
    static_assert(index_of(Victim::Oiled) == index_of(Reagent::Oil), "the statuses come first in both");
    const bool is_shared =
        (enemy.hitters & ~(1U << seat)) != 0 || (enemy.hitters != 0 && team_size(world) == 1);
    const float away = length_squared(world.horde.crowd.position(row) - world.players[seat].position());
    const CombatRules& rules = world.rules.combat;
    return enemy.reagents() |
           bit(enemy.elite != no_def || world.content->enemies[enemy.kind].boss, Victim::Elite) |
           bit(enemy.status & (Frozen | Stunned), Victim::Held) |
           bit(enemy.status & Exposed, Victim::Exposed) | bit(enemy.hp == enemy.max_hp, Victim::Unhurt) |
           bit(is_shared, Victim::Shared) | bit(!is_shared, Victim::Unshared) |
           bit(away <= rules.near_radius * rules.near_radius, Victim::Near) |
           bit(away >= rules.far_radius * rules.far_radius, Victim::Far);
}

float edge_against(const Player& player, Victims victims) {
    float gained = 1, kept = 1;
    for (; victims != 0; victims &= victims - 1) {
        const float edge = player.against[std::countr_zero(victims)];
        gained += std::max(edge, 0.f);
        kept *= 1 + std::clamp(edge, -1.f, 0.f);
    }
    return gained * kept;
}

} // namespace throng
