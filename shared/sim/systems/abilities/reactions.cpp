#include "shared/sim/systems/abilities/reactions.hpp"

#include "shared/sim/systems/abilities/effects.hpp"
#include "shared/sim/systems/common/sparks.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/horde/statuses.hpp"

namespace throng {
namespace {

/// Bodies this close are told of as one patch, and there are only so many patches.
constexpr float patch_radius = 64;
constexpr std::size_t most_patches = 16;
/// A thrown body bowls over those within 60 degrees of its way.
constexpr float least_alignment = 0.5f;
/// A body in a blast needs no search of its own.
constexpr float cost_of_body_in_blast = 0.4f;
constexpr float tinder_radius = 26, least_fade_in_chaff = 0.22f;
constexpr int branches_in_chaff = 3;
/// The rest are kept for fronts among real enemies.
constexpr std::size_t most_sparks_for_chaff = 60;

/// A spark as it arrives.
struct Arrival {
    const Spark& spark;
    const AbilityDef& ability;
    const ReactionDef& reaction;
    Vec2 position;
    float radius; ///< of its body, or of its blast

    bool is_blast() const { return ability.delivery == Delivery::Area; }
    bool is_thrown() const { return (reaction.needs & bit_of(Reagent::Knockback)) != 0; }
};

/// True if a blast of its kind has just gone off over it.
bool is_drowned_out(const World& world, const Arrival& arrival) {
    return std::ranges::any_of(world.memory.fronts, [&](const Event& blast) {
        return blast.subject == arrival.spark.source.ability &&
               within(blast.position, arrival.position, blast.size);
    });
}

void show(World& world, const Arrival& arrival, int bodies) {
    std::vector<Event>& patches = world.memory.fronts;
    const Source& source = arrival.spark.source;
    Event* nearest = nullptr;
    float least = patches.size() < most_patches ? patch_radius * patch_radius : 1e18f;
    for (Event& patch : patches)
        if (const float away = length_squared(patch.position - arrival.position);
            patch.subject == source.ability && away < least && !arrival.is_blast()) {
            nearest = &patch;
            least = away;
        }
    if (!nearest)
        nearest =
            &patches.emplace_back(Event{EventType::Reacted, source.owner, source.ability, arrival.position,
                                        angle_of(arrival.spark.heading), arrival.radius});
    else
        nearest->size =
            std::max(nearest->size, std::min(std::sqrt(least), 2 * patch_radius) + arrival.radius);
    nearest->length += static_cast<float>(bodies);
}

/// Returns how many took it up.
int pass_on(World& world, const Arrival& arrival) {
    const ReactionDef& reaction = arrival.reaction;
    const Crowd& crowd = world.horde.crowd;
    Source next = arrival.spark.source;
    next.power *= 1 - reaction.fade;
    if (reaction.branches == 0 || reaction_strength(world, next) < world.rules.reactions.least_strength)
        return 0;
    const std::span<const Row> rows = world.memory.grid.touching(
        crowd, arrival.position, arrival.radius + reaction.reach, world.memory.candidates);
    // Rows come in the grid's order, which would draw every front up and to the left.
    const std::size_t first = world.combat_random.below(rows.size());
    int taken = 0;
    for (std::size_t i = 0; i < rows.size() && taken < reaction.branches; ++i) {
        const Row row = rows[first + i < rows.size() ? first + i : first + i - rows.size()];
        if (!crowd.alive(row) || crowd.is_chaff(row) || (reaction.through & ~world.horde.at(row).reagents()))
            continue;
        const Vec2 heading = direction_of(crowd.position(row) - arrival.position, arrival.spark.heading);
        if (arrival.is_thrown() && dot(heading, arrival.spark.heading) < least_alignment) continue;
        if (arrival.is_blast() && within(crowd.position(row), arrival.position, arrival.radius)) continue;
        taken += add_spark(world, next, row, heading, false) ? 1 : 0;
    }
    return taken;
}

/// Chaff carry any front, whatever statuses they lack. It clears those close by and goes on at their rim.
void run_through_chaff(World& world, const Arrival& arrival) {
    const Crowd& crowd = world.horde.crowd;
    if (crowd.chaff == 0) return;
    Source next = arrival.spark.source;
    next.power *= 1 - std::max(arrival.reaction.fade, least_fade_in_chaff);
    crush_chaff(world, arrival.position, tinder_radius, next.owner);
    if (world.horde.sparks.size() >= most_sparks_for_chaff ||
        (world.demand.chaff > 0 && world.director.far_chaff < 1))
        return;
    const std::span<const Row> rows =
        world.memory.grid.touching(crowd, arrival.position, 1.6f * tinder_radius, world.memory.candidates);
    for (int branch = 0; branch < branches_in_chaff && !rows.empty(); ++branch) {
        const Row row = rows[world.combat_random.below(rows.size())];
        if (crowd.alive(row) && crowd.is_chaff(row))
            add_spark(world, next, row, direction_of(crowd.position(row) - arrival.position), false);
    }
}

bool meets_wall(const World& world, const Arrival& arrival) {
    const Vec2 ahead = arrival.position + arrival.spark.heading * arrival.reaction.reach;
    return inside(arrival.position, world.arena.half_size) &&
           (!inside(ahead, world.arena.half_size - arrival.radius) ||
            !world.arena.is_open(ahead, arrival.radius));
}

void credit_start(World& world, const Arrival& arrival) {
    const Spark& spark = arrival.spark;
    const Source& source = spark.source;
    for (const Seat seat : {source.owner, source.partner}) {
        if (seat >= max_players) continue;
        Player& player = world.players[seat];
        ++player.tally.reactions;
        player.tally.duets += source.partner < max_players ? 1 : 0;
        fire_trigger(world, player, Trigger::Reaction,
                     world.horde.holds(spark.enemy)
                         ? occasion_at(world, world.horde.crowd.row_of(spark.enemy), seat)
                         : Occasion{arrival.position},
                     &source);
    }
}

void suffer_reaction(World& world, const Arrival& arrival, Row row, Vec2 from) {
    cure(world, row, arrival.reaction.consumes);
    hit_enemy(world, arrival.spark.source, row, from);
}

/// Returns how many bodies it reached.
int blast(World& world, const Arrival& arrival) {
    const Crowd& crowd = world.horde.crowd;
    const std::span<const Row> rows =
        enemies_reached(world, arrival.spark.source, arrival.position, arrival.radius);
    for (const Row row : rows) {
        if (!crowd.alive(row)) continue;
        world.horde.at(row).admits_reaction(arrival.ability.reaction, world.time,
                                            to_ticks(world.rules.reactions.rest_seconds));
        suffer_reaction(world, arrival, row, arrival.position);
    }
    return static_cast<int>(rows.size());
}

/// Returns what it cost, in bodies.
float arrive(World& world, const Spark& spark) {
    const Crowd& crowd = world.horde.crowd;
    const AbilityDef& ability = world.ability(spark.source);
    const bool is_alive = world.horde.holds(spark.enemy);
    Arrival arrival{spark, ability, world.content->reactions[ability.reaction],
                    is_alive ? crowd.position(crowd.row_of(spark.enemy)) : spark.position, spark.radius};
    if (arrival.is_blast()) {
        if (is_drowned_out(world, arrival)) return 0;
        arrival.radius = spark.source.value(ability.size) * stats_behind(world, spark.source)[Stat::Area];
    }
    const int passed = pass_on(world, arrival);
    // A throw that meets nothing, or a death with nobody near, is no reaction.
    if (spark.is_first && passed == 0 && !arrival.is_blast() &&
        (!is_alive || (arrival.is_thrown() && !meets_wall(world, arrival))))
        return 1;
    if (spark.is_first) credit_start(world, arrival);
    if (arrival.is_blast()) {
        const int bodies = blast(world, arrival);
        show(world, arrival, bodies);
        return 1 + cost_of_body_in_blast * static_cast<float>(bodies);
    }
    if (is_alive)
        suffer_reaction(world, arrival, crowd.row_of(spark.enemy), arrival.position - spark.heading * 100.f);
    run_through_chaff(world, arrival);
    show(world, arrival, 1);
    return 1;
}

} // namespace

void advance_reactions(World& world) {
    std::vector<Spark>& sparks = world.horde.sparks;
    if (sparks.empty() || !is_steering_tick(world.tick)) return;
    world.memory.fronts.clear();
    float budget = world.rules.reactions.bodies_per_second * ticks_between_steerings * tick_seconds;
    const std::size_t count = sparks.size();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i)
        if (const Spark spark = sparks[i]; spark.due > world.time || budget <= 0)
            sparks[kept++] = spark;
        else
            budget -= arrive(world, spark);
    sparks.erase(sparks.begin() + static_cast<std::ptrdiff_t>(kept),
                 sparks.begin() + static_cast<std::ptrdiff_t>(count));
    world.events.insert(world.events.end(), world.memory.fronts.begin(), world.memory.fronts.end());
}

} // namespace throng
