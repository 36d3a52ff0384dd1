#include "shared/sim/systems/players/vitals.hpp"

#include "shared/sim/state/formulas.hpp"
#include "shared/sim/systems/common/triggers.hpp"

namespace throng {
namespace {

void emit_about(World& world, const Player& player, EventType type, float value = 0,
                DefIndex subject = no_def) {
    world.emit({.type = type,
                .seat = world.seat_of(player),
                .subject = subject,
                .position = player.position(),
                .value = rounded(value)});
}

void progress_revive(World& world, Player& fallen) {
    Player* rescuer = nullptr;
    float pace = 0;
    for (Player& helper : world.players)
        if (helper.standing() && within(helper.position(), fallen.position(), world.rules.revive.radius)) {
            pace += helper.stats[Stat::ReviveSpeed];
            rescuer = &helper;
        }
    // Progress fades slowly, so a rescuer can dodge out and come back.
    fallen.revive_progress =
        std::max(0.f, fallen.revive_progress + (rescuer ? pace : -world.rules.revive.fade_share) *
                                                   tick_seconds / world.rules.revive.seconds);
    if (!rescuer || fallen.revive_progress < 1) return;
    ++rescuer->tally.revives;
    revive(world, fallen);
}

} // namespace

void hurt(World& world, Player& player, float damage, DefIndex toucher) {
    player.invulnerable_until = world.time + to_ticks(world.rules.harm.invulnerable_seconds);
    if (world.combat_random.chance(player.stats[Stat::Dodge]))
        return emit_about(world, player, EventType::Dodged);

    const float taken = after_armour(world.rules, damage, player.stats[Stat::Armour]);
    const float absorbed = std::min(taken, player.shield);
    player.shield -= absorbed;
    player.hp -= taken - absorbed;
    player.tally.damage_taken += rounded(std::min(taken, 1e4f));
    emit_about(world, player, EventType::Hurt, std::min(taken, 1e6f), toucher);

    if (player.hp > 0) return fire_own_trigger(world, player, Trigger::Hurt);
    if (player.god || !world.descriptor->is_mortal) {
        player.hp = player.stats[Stat::MaxHp];
        return;
    }
    player.hp = 0;
    player.down = true;
    player.revive_progress = 0;
    player.quick_time = {};
    emit_about(world, player, EventType::Downed);
}

void heal(World& world, Player& player, float amount) {
    if (!player.standing()) return;
    const float healed =
        std::min(amount * player.stats[Stat::Healing], player.stats[Stat::MaxHp] - player.hp);
    player.hp += healed;
    if (healed >= 1) emit_about(world, player, EventType::Healed, healed);
}

void add_shield(World& world, Player& player, float amount) {
    const float added = std::min(
        amount, std::max(amount, player.stats[Stat::MaxHp] * world.rules.harm.shield_limit) - player.shield);
    if (added <= 0) return;
    player.shield += added;
    emit_about(world, player, EventType::Shielded, added);
}

void revive(World& world, Player& player) {
    player.down = false;
    player.revive_progress = 0;
    player.hp = player.stats[Stat::MaxHp] * world.rules.revive.health;
    player.invulnerable_until = world.time + to_ticks(world.rules.revive.invulnerable_seconds);
    emit_about(world, player, EventType::Revived);
}

void tend_players(World& world) {
    for (Player& player : world.players) {
        if (!player.present) continue;
        if (player.down)
            progress_revive(world, player);
        else if (world.time % ticks_per_second == 0 && world.run.phase == Phase::Combat)
            heal(world, player, player.stats[Stat::Regeneration]);
    }
}

} // namespace throng
