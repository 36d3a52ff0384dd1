#include "shared/sim/systems/abilities/enemy_effects.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/systems/abilities/effects.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/horde/statuses.hpp"

namespace throng {
namespace {

constexpr std::int32_t most_fed = 1 << 20;

void heal_enemy(World& world, const Source& source, Row row) {
    const AbilityDef& ability = world.ability(source);
    const Effects& effects = ability.effects;
    Enemy& enemy = world.horde.at(row);
    // A healer in the pack must not undo a boss fight.
    if (world.content->enemies[enemy.kind].boss && ability.delivery != Delivery::Direct) return;
    const int healed =
        rounded(source.value(effects.heal) + effects.heal_share * static_cast<float>(enemy.max_hp));
    enemy.hp = std::min(enemy.max_hp, enemy.hp + healed);
}

} // namespace

void sway_enemy(World& world, const Source& source, Row row, Vec2 from, bool is_meant) {
    const AbilityDef& ability = world.ability(source);
    const Effects& effects = ability.effects;
    const bool is_affected = ability.affects != Affected::Players;
    if (is_affected) push(world, source, row, from);
    if (world.horde.crowd.is_chaff(row)) return;
    heal_enemy(world, source, row);
    Enemy& enemy = world.horde.at(row);
    if (!is_meant && (!is_affected || world.content->enemies[enemy.kind].boss)) return;
    const Tick until = world.time + to_ticks(effects.status_seconds);
    if (effects.rally > 0) enemy.rally.strengthen(effects.rally, world.time, until);
    if (effects.ward > 0) enemy.ward.strengthen(effects.ward, world.time, until);
    if (effects.rally > 0 || effects.ward > 0) note_status_change(world, row);
    cure(world, row, effects.cures);
    // What hinders players is not also for the horde.
    if (ability.affects == Affected::Horde || (is_meant && !ability.hinders()))
        afflict(world, source, effects, row);
}

void sway_horde(World& world, const Source& source, const HitArea& shape, Handle caster) {
    const AbilityDef& ability = world.ability(source);
    const Effects& effects = ability.effects;
    if (ability.affects == Affected::Players && !effects.heal.any() && effects.heal_share == 0) return;
    const Crowd& crowd = world.horde.crowd;
    int eaten = 0;
    for (const Row row : enemies_reached(world, source, shape.centre, shape.bounding_radius())) {
        if (!crowd.alive(row) || !shape.touches(crowd.position(row), crowd.radius[row])) continue;
        if (crowd.is_chaff(row) && eaten < effects.devours && ability.affects != Affected::Players) {
            dismiss(world, row);
            ++eaten;
        } else {
            sway_enemy(world, source, row, shape.centre);
        }
    }
    if (world.horde.holds(caster))
        world.horde.enemies[caster.slot].fed =
            std::min(world.horde.enemies[caster.slot].fed + eaten, most_fed);
}

} // namespace throng
