#include "shared/bot/reach.hpp"

#include <cmath>

namespace throng {
namespace {

// Bodies for each pixel of an area's radius. A horde comes in streams, so a wider area holds less than its
// floor would say.
constexpr float in_a_pack = 0.115f, round_an_enemy = 0.06f, round_the_player = 0.05f, in_an_arc = 0.038f;
constexpr float hunter_hits_per_touch = 1.3f;

float count_of_stat(const Casting& casting, const Leveled& number, Stat stat) {
    return casting.value(number) + (casting.is_own ? casting.stats[stat] : 0);
}

float bodies_in_area(const Casting& casting) {
    const AbilityDef& ability = casting.ability;
    const float size = casting.value(ability.size) * casting.stats[Stat::Area];
    const float length = casting.value(ability.length) * casting.stats[Stat::Area];
    if (ability.shape == AreaShape::Arc)
        return size * in_an_arc * std::sqrt(ability.spread / 1.5f) * casting.density;
    const float radius = ability.shape == AreaShape::Rectangle ? std::sqrt(0.64f * size * length) : size;
    const bool is_by_player = ability.target >= Targeting::Facing && ability.target != Targeting::Here;
    // The player keeps the horde at arm's length, so a small circle is mostly empty.
    const float per_pixel = ability.target == Targeting::Densest ? in_a_pack
                            : !is_by_player || ability.placed    ? round_an_enemy
                            : ability.duration.any() && !ability.aura
                                ? round_the_player
                                : round_the_player * std::min(1.f, radius / 150);
    return radius * per_pixel * casting.density * (ability.shape == AreaShape::Ring ? 0.75f : 1);
}

float pulses_of(const Casting& casting) {
    const AbilityDef& ability = casting.ability;
    if (ability.is_kept_up()) return 1 / ability.interval;
    return std::max(1.f, 0.75f * casting.seconds() / ability.interval);
}

float projectile_hits(const Casting& casting) {
    const AbilityDef& ability = casting.ability;
    const float in_line =
        (2.2f + casting.value(ability.size) * casting.stats[Stat::Area] / 4) * casting.density;
    const float pierce = count_of_stat(casting, ability.pierce, Stat::Pierce);
    const float each = 1 + in_line * pierce / (pierce + in_line) +
                       0.7f * count_of_stat(casting, ability.bounce, Stat::Bounce) +
                       0.8f * count_of_stat(casting, ability.chain, Stat::Chain) +
                       0.25f * count_of_stat(casting, ability.split, Stat::Split);
    const bool homes = ability.homing + casting.stats[Stat::Homing] > 0;
    const float aim = homes ? 0.85f : ability.spread > 0.45f ? 0.45f : 0.65f;
    const float first = ability.target >= Targeting::Facing ? aim : 1;
    return (first + (count_of_stat(casting, ability.amount, Stat::Amount) - 1) * aim) * each *
           (ability.returns ? 1.7f : 1);
}

float hits_of_one_go(const Casting& casting) {
    const AbilityDef& ability = casting.ability;
    const float amount = casting.value(ability.amount), area = casting.stats[Stat::Area];
    const float size = casting.value(ability.size) * area, length = casting.value(ability.length) * area;
    const float lasts = ability.is_kept_up() ? 1 : casting.seconds();
    const float spread_out = 1 + (amount - 1) * 0.65f;
    switch (ability.delivery) {
    case Delivery::Projectile: return projectile_hits(casting);
    case Delivery::Orbital:
        return count_of_stat(casting, ability.amount, Stat::Amount) * size / 12 * std::sqrt(length / 80) *
               casting.density * lasts;
    case Delivery::Area: return spread_out * bodies_in_area(casting) * pulses_of(casting);
    case Delivery::Beam:
        return spread_out * (ability.target == Targeting::Densest ? 1.6f : 1) * std::sqrt(length / 640) *
               (2.6f + size / 6) * casting.density * pulses_of(casting);
    case Delivery::Strike: return amount * (1 + 0.8f * count_of_stat(casting, ability.chain, Stat::Chain));
    case Delivery::Flicker: return amount * (1 + 0.9f * count_of_stat(casting, ability.bounce, Stat::Bounce));
    case Delivery::Prop: return spread_out * bodies_in_area(casting) * (ability.placed ? 1.2f : 0.85f);
    case Delivery::Tether:
        return amount * length / 300 * std::sqrt(size / 10) * casting.density * pulses_of(casting);
    case Delivery::Summon:
        if (!ability.effects.damage.any() && ability.effects.damage_per_wave == 0) return 0;
        return summon_seconds_of(casting) * hunter_hits_per_touch * size / 14 / ability.interval *
               (ability.speed.any() ? 1 : 0.5f);
    default: return ability.target == Targeting::Self || ability.target == Targeting::Ally ? 0 : 1;
    }
}

} // namespace

float hits_of(const Casting& casting) {
    return hits_of_one_go(casting) * (1 + 0.85f * casting.value(casting.ability.repeat));
}

float summon_seconds_of(const Casting& casting) {
    const AbilityDef& ability = casting.ability;
    return ability.delivery != Delivery::Summon
               ? 0
               : casting.value(ability.amount) * (ability.is_kept_up() ? 1 : casting.seconds());
}

} // namespace throng
