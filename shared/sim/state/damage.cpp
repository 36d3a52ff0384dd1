#include "shared/sim/state/damage.hpp"

namespace throng {

const Stats& stats_behind(const World& world, const Source& source) {
    if (source.by_player()) return world.players[source.owner].stats;
    static const Stats base = base_stats();
    return base;
}

float base_damage(const World& world, const Source& source) {
    const Effects& effects = world.ability(source).effects;
    const float listed =
        effects.damage.at(source.level) + effects.damage_per_wave * static_cast<float>(world.demand.wave);
    if (listed <= 0) return 0;
    if (source.owner == hostile_side) return listed * world.demand.damage;
    const Stats& stats = stats_behind(world, source);
    return listed * source.power * stats[Stat::Damage] + stats[Stat::FlatDamage];
}

} // namespace throng
