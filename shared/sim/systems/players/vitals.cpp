#include "shared/sim/systems/players/vitals.hpp"

#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/players/contributions.hpp"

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
        if (helper.standing() && within(helper.position(), fallen.body(), world.rules.revive.radius)) {
            pace += helper.stats[Stat::ReviveSpeed];
            rescuer = &helper;
        }
    // Progress fades slowly, so a rescuer can dodge out and come back.
    fallen.revive_progress =
        std::max(0.f, fallen.revive_progress + (rescuer ? pace : -world.rules.revive.fade_share) *
                                                   tick_seconds / world.rules.revive.seconds);
    if (rescuer && fallen.revive_progress >= 1) rescue(world, *rescuer, fallen);
}

/// Returns what is left for the player's HP.
float after_gold(const World& world, Player& player, float damage) {
    const float hp_per_gold = world.rules.combat.hp_per_gold;
    const float paid = std::min(damage * player.stats[Stat::GoldGuard], player.gold * hp_per_gold);
    player.gold = std::max(0.f, player.gold - paid / hp_per_gold);
    credit_stat(world, player, Stat::GoldGuard, &Contribution::health, paid);
    return damage - paid;
}

void fall(World& world, Player& player, const Blow& blow) {
    world.run.last_fall = {blow.kind, blow.enemy, world.seat_of(player)};
    fire_own_trigger(world, player, Trigger::Fall);
    player.hp = 0;
    player.down = true;
    player.revive_progress = 0;
    player.quick_time = {};
    player.has_lure = world.rules.revive.lure_leash >= 1 && team_size(world) > 1;
    player.fell_at = player.position();
    emit_about(world, player, EventType::Downed);
}

} // namespace

void hurt(World& world, Player& player, float damage, const Blow& blow, DefIndex toucher) {
    player.invulnerable_until = world.time + to_ticks(world.rules.harm.invulnerable_seconds);
    if (world.combat_random.chance(player.stats[Stat::Dodge])) {
        credit_stat(world, player, Stat::Dodge, &Contribution::health, damage);
        fire_own_trigger(world, player, Trigger::Dodge);
        return emit_about(world, player, EventType::Dodged);
    }
    wear(world, player, damage, blow, toucher);
}

void wear(World& world, Player& player, float damage, const Blow& blow, DefIndex toucher) {
    damage *= 1 + player.stats[Stat::DamageTaken];
    const float taken = after_armour(world.rules, damage, player.stats[Stat::Armour]);
    credit_stat(world, player, Stat::Armour, &Contribution::health, damage - taken);
    const float absorbed = std::min(taken, player.shield);
    player.shield -= absorbed;
    player.hp -= after_gold(world, player, taken - absorbed);
    player.counts.ticks_unhurt = 0;
    player.tally.damage_taken += rounded(std::min(taken, 1e4f));
    emit_about(world, player, EventType::Hurt, std::min(taken, 1e6f), toucher);
    if (player.hp <= 0 && fire_own_trigger(world, player, Trigger::Lethal)) {
        player.hp = 1;
        player.invulnerable_until = world.time + to_ticks(world.rules.revive.invulnerable_seconds);
        emit_about(world, player, EventType::Saved);
    }
    if (player.hp > 0)
        fire_own_trigger(world, player, Trigger::Hurt);
    else if (player.god || !world.descriptor->is_mortal)
        player.hp = player.stats[Stat::MaxHp];
    else
        fall(world, player, blow);
}

float heal(World& world, Player& player, float amount, const Source* cause) {
    if (!player.standing()) return 0;
    const float offered = amount * player.stats[Stat::Healing];
    const float healed = std::min(offered, player.stats[Stat::MaxHp] - player.hp);
    player.hp += healed;
    if (healed >= 1) emit_about(world, player, EventType::Healed, healed);
    credit_stat(world, player, Stat::Healing, &Contribution::health, healed - amount);
    if (offered > 0) fire_own_trigger(world, player, Trigger::Heal, cause);
    return healed;
}

float add_shield(World& world, Player& player, float amount) {
    const float added = std::min(
        amount, std::max(amount, player.stats[Stat::MaxHp] * world.rules.harm.shield_limit) - player.shield);
    if (added <= 0) return 0;
    player.shield += added;
    emit_about(world, player, EventType::Shielded, added);
    return added;
}

void revive(World& world, Player& player) {
    player.motion.position = player.body();
    player.down = player.has_lure = false;
    player.revive_progress = 0;
    player.hp = player.stats[Stat::MaxHp] * world.rules.revive.health;
    player.invulnerable_until = world.time + to_ticks(world.rules.revive.invulnerable_seconds);
    emit_about(world, player, EventType::Revived);
}

void rescue(World& world, Player& rescuer, Player& fallen) {
    ++rescuer.tally.revives;
    revive(world, fallen);
    fire_own_trigger(world, rescuer, Trigger::Revive);
}

void tend_players(World& world) {
    for (Player& player : world.players) {
        if (!player.present) continue;
        if (player.down)
            progress_revive(world, player);
        else if (world.time % ticks_per_second == 0 && world.run.phase == Phase::Combat)
            credit_stat(world, player, Stat::Regeneration, &Contribution::health,
                        heal(world, player, player.stats[Stat::Regeneration]));
    }
}

} // namespace throng
