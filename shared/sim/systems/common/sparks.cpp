#include "shared/sim/systems/common/sparks.hpp"

#include "shared/sim/state/counts.hpp"
#include "shared/sim/state/damage.hpp"
#include "shared/sim/state/synergy.hpp"

namespace throng {
namespace {

/// A third of a second's work, so that a front is never far behind its cause.
constexpr std::size_t most_sparks = 1200;
/// Fronts that are under way keep the rest.
constexpr std::size_t most_sparks_for_a_start = 400;
/// The strength that is left when one reaction sets off another.
constexpr float knock_on_share = 0.75f;

/// A teammate who gave the body one of these statuses; `max_players` if none did.
Seat partner_in(const World& world, const Enemy& enemy, Reagents statuses, Seat owner) {
    for (std::size_t status = 0; status < status_count; ++status)
        if (const Seat seat = enemy.afflicters[status];
            (statuses >> status & 1) && seat != owner && seat < max_players && world.players[seat].present)
            return seat;
    return max_players;
}

} // namespace

bool add_spark(World& world, const Source& source, Row row, Vec2 heading, bool is_first) {
    Horde& horde = world.horde;
    const DefIndex index = world.ability(source).reaction;
    if (horde.sparks.size() >= (is_first ? most_sparks_for_a_start : most_sparks) ||
        reaction_strength(world, source) < world.rules.reactions.least_strength ||
        !horde.at(row).admits_reaction(index, world.time, to_ticks(world.rules.reactions.rest_seconds)))
        return false;
    horde.sparks.push_back({source, horde.crowd.handle_of(row), horde.crowd.position(row), heading,
                            horde.crowd.radius[row],
                            world.time + to_ticks(world.content->reactions[index].seconds), is_first});
    return true;
}

void start_reactions(World& world, const Source& cause, Row row, Reagents fresh) {
    if (fresh == 0 || !cause.by_player() || world.rules.reactions.bodies_per_second == 0) return;
    const Enemy& enemy = world.horde.at(row);
    const Reagents present = enemy.reagents() | (fresh & ~all_statuses);
    for (const ReactionDef& reaction : world.content->reactions) {
        if (!(reaction.needs & fresh) || !can_start(reaction, present)) continue;
        const Source source = with_steps(
            world, {.ability = reaction.ability,
                    .root = reaction.ability,
                    .owner = cause.owner,
                    .depth = cause.depth,
                    .power = world.ability(cause).reaction == no_def ? 1 : cause.power * knock_on_share,
                    .partner = partner_in(world, enemy, reaction.needs, cause.owner)});
        const Crowd& crowd = world.horde.crowd;
        const Vec2 heading = reaction.needs & bit_of(Reagent::Knockback)
                                 ? crowd.velocity(row)
                                 : crowd.position(row) - world.players[cause.owner].position();
        add_spark(world, source, row, direction_of(heading), true);
    }
}

} // namespace throng
