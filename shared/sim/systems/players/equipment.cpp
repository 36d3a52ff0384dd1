#include "shared/sim/systems/players/equipment.hpp"

#include "shared/sim/state/perks.hpp"
#include "shared/sim/state/team.hpp"

namespace throng {
namespace {

void update_stats(const World& world, Player& player) {
    const float max_hp_before = player.stats[Stat::MaxHp];
    player.stats = player.lasting_stats;
    for (const Boost& boost : player.boosts)
        player.stats.add(world.content->abilities[boost.ability].effects.boost);
    clamp_to_limits(player.stats);
    const float max_hp = player.stats[Stat::MaxHp];
    if (!player.down) player.hp = std::min(player.hp + std::max(0.f, max_hp - max_hp_before), max_hp);
}

void update_lasting_stats(const World& world, Player& player) {
    player.lasting_stats = stats_of(*world.content, player.kit.build);
    update_stats(world, player);
}

void arm(const World& world, Player& player) {
    const std::vector<Armed> before = std::exchange(player.armed, {});
    player.triggers = 0;
    const auto arm_perk = [&](const Perk& perk, int level, DefIndex weapon) {
        for (const DefIndex ability : perk.abilities) {
            const auto old =
                std::ranges::find(before, ability, [](const Armed& armed) { return armed.source.ability; });
            Armed& armed = player.armed.emplace_back(old == before.end() ? Armed{} : *old);
            armed.source = {.ability = ability,
                            .root = ability,
                            .weapon = weapon,
                            .owner = world.seat_of(player),
                            .level = static_cast<std::uint8_t>(std::min(level, max_weapon_level))};
            player.triggers |= 1U << index_of(world.ability(armed.source).trigger);
        }
    };
    for_each_perk(*world.content, player.kit.build, arm_perk);
    for_each_difficulty(*world.content, world.setup,
                        [&](const DifficultyDef& def) { arm_perk(def.perk, 1, no_def); });
}

bool partner_is_held(const World& world, const Player& player, DefIndex partner) {
    const bool alone = team_size(world) == 1;
    return std::ranges::any_of(world.players, [&](const Player& other) {
        return other.present && (alone || &other != &player) &&
               holds_weapon_line(*world.content, other.kit.build, partner);
    });
}

} // namespace

void refit(World& world, Player& player) {
    update_lasting_stats(world, player);
    arm(world, player);
}

void gain(World& world, Player& player, const Offer& offer) {
    take(*world.content, player.kit.build, offer);
    refit(world, player);
    const bool evolved = offer.kind == OfferKind::Weapon && world.content->weapons[offer.def].recipe;
    world.emit({.type = evolved ? EventType::Evolved : EventType::Gained,
                .seat = world.seat_of(player),
                .subject = offer.def,
                .position = player.position(),
                .value = static_cast<std::int32_t>(offer.kind)});
}

bool is_locked(const Player& player, const Offer& ware) {
    const Unlock unlock{ware.kind == OfferKind::Weapon ? UnlockKind::Weapon : UnlockKind::Item, ware.def};
    return std::ranges::count(player.locked, unlock) > 0 && level_of(player.kit.build, ware) == 0;
}

Offer ready_evolution(const World& world, const Player& player) {
    const Content& content = *world.content;
    for (std::size_t index = 0; index < content.weapons.size(); ++index) {
        const auto& recipe = content.weapons[index].recipe;
        const Offer offer{OfferKind::Weapon, static_cast<DefIndex>(index)};
        if (recipe && has_own_parts(content, player.kit.build, *recipe) &&
            (recipe->partner == no_def || partner_is_held(world, player, recipe->partner)) &&
            std::ranges::count(player.banished, offer) == 0)
            return offer;
    }
    return {};
}

void apply_boost(World& world, Player& player, DefIndex ability) {
    const Effects& effects = world.content->abilities[ability].effects;
    if (effects.boost_seconds == 0) {
        player.kit.build.bonus.add(effects.boost);
        return update_lasting_stats(world, player);
    }
    const Tick until = world.time + to_ticks(effects.boost_seconds);
    if (const auto active = std::ranges::find(player.boosts, ability, &Boost::ability);
        active != player.boosts.end()) {
        active->until = until;
        return;
    }
    player.boosts.push_back({ability, until});
    update_stats(world, player);
}

void expire_boosts(const World& world, Player& player) {
    if (std::erase_if(player.boosts, [&](const Boost& boost) { return boost.until <= world.time; }) > 0)
        update_stats(world, player);
}

Mobility mobility_of(const World& world, const Player& player) {
    if (!player.standing() || world.run.paused || world.run.phase == Phase::Over) return {};
    const bool dashes = world.content->characters[player.kit.build.character].dashes;
    return {.speed = rounded(player.stats[Stat::Speed]),
            .dash_speed = dashes && world.difficulty.dash ? rounded(world.rules.dash.speed) : 0,
            // A character whose button is an attack keeps it where dashing is forbidden.
            .dash_ticks = world.difficulty.dash || !dashes ? to_ticks(world.rules.dash.seconds) : 0,
            .dash_cooldown = to_ticks(world.rules.dash.cooldown_seconds / player.stats[Stat::DashRate])};
}

bool is_of_use(const World& world, const Player& player, const Offer& offer) {
    const Content& content = *world.content;
    if (offer.kind == OfferKind::Weapon ||
        (offer.kind == OfferKind::Item && completes_recipe(content, player.kit.build, offer)))
        return true;
    const Perk& perk = perk_of(content, offer);
    const bool alone = team_size(world) == 1;
    const bool has_dash_button =
        world.difficulty.dash || !content.characters[player.kit.build.character].dashes;
    const auto is_idle = [&](DefIndex index) {
        const AbilityDef& ability = content.abilities[index];
        return (alone && ability.when == Condition::NearAlly) ||
               (!has_dash_button && ability.trigger == Trigger::Dash);
    };
    if (!perk.abilities.empty()) return !std::ranges::all_of(perk.abilities, is_idle);
    Stats of_use = perk.stats;
    if (alone) of_use[Stat::ReviveSpeed] = 0;
    if (!has_dash_button) of_use[Stat::DashRate] = 0;
    return of_use == perk.stats || !perk.conversions.empty() ||
           std::ranges::any_of(of_use.values, [](float change) { return change > 0; });
}

} // namespace throng
