#include "shared/sim/state/counts.hpp"

#include "shared/sim/state/perks.hpp"
#include "shared/sim/state/team.hpp"

namespace throng {
namespace {

int stacks_of(const Player& player, DefIndex stack) {
    const auto held = std::ranges::find(player.stacks, stack, &Stack::def);
    return held == player.stacks.end() ? 0 : held->count;
}

} // namespace

int steps_of(const World& world, const Player& player, const Counter& counter) {
    const auto steps = [&](auto count) { return steps_for(counter, static_cast<float>(count)); };
    const Counts& counts = player.counts;
    switch (counter.what) {
    case Counted::MissingHealth:
        return steps(100 * (1 - player.hp / std::max(1.f, player.stats[Stat::MaxHp])));
    case Counted::Gold: return steps(player.gold);
    case Counted::EnemiesNear: return steps(counts.enemies_near);
    case Counted::AlliesNear: return steps(allies_near(world, player));
    case Counted::SecondsStill: return steps(static_cast<float>(counts.ticks_still) * tick_seconds);
    case Counted::SecondsUnhurt: return steps(static_cast<float>(counts.ticks_unhurt) * tick_seconds);
    case Counted::Distance: return steps(counts.distance);
    case Counted::Summons: return steps(counts.summons);
    case Counted::Shield: return steps(player.shield);
    case Counted::Stacks: return steps(stacks_of(player, counter.subject));
    default: return steps_in(*world.content, player.kit.build, player.stats, counter);
    }
}

float enemies_near(World& world, Vec2 point) {
    const Crowd& crowd = world.horde.crowd;
    float count = 0;
    for (const Row row :
         world.memory.grid.touching(crowd, point, world.rules.combat.near_radius, world.memory.candidates))
        count += crowd.is_chaff(row) ? world.rules.chaff.proc_share : 1;
    return count;
}

Source with_steps(const World& world, Source source) {
    const Counter& counter = world.ability(source).counter;
    if (counter.most > 0 && source.by_player())
        source.steps = static_cast<std::uint8_t>(steps_of(world, world.players[source.owner], counter));
    return source;
}

} // namespace throng
