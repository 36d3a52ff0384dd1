#include "shared/sim/systems/players/equipment.hpp"

#include "shared/sim/state/counts.hpp"
#include "shared/sim/state/team.hpp"

namespace throng {
namespace {

void add_live_scalings(const World& world, const Player& player, const HeldPerk& held, Stats& stats) {
    for (const Scaling& scaling : held.perk.scalings)
        if (!scaling.counter.follows_from_build())
            stats.add(scaling.stats,
                      static_cast<float>(steps_of(world, player, scaling.counter)) * held.times);
}

void update_lasting_stats(const World& world, Player& player) {
    player.lasting_stats = stats_of(*world.content, player.kit.build);
    update_stats(world, player);
}

bool reads_counts(const Content& content, DefIndex index) {
    if (index == no_def) return false;
    const AbilityDef& ability = content.abilities[index];
    return ability.counter.most > 0 || ability.trigger == Trigger::Distance ||
           ability.effects.converts != no_def ||
           std::ranges::any_of(ability.follow_ups(),
                               [&](DefIndex next) { return reads_counts(content, next); });
}

void arm(const World& world, Player& player) {
    const std::vector<Armed> before = std::exchange(player.armed, {});
    const std::vector<Stack> stacks = std::exchange(player.stacks, {});
    player.triggers = player.ally_triggers = 0;
    player.counts_matter = false;
    const auto arm_perk = [&](const HeldPerk& held) {
        for (const DefIndex index : held.perk.abilities) {
            const auto old =
                std::ranges::find(before, index, [](const Armed& armed) { return armed.source.ability; });
            Armed& armed = player.armed.emplace_back(old == before.end() ? Armed{} : *old);
            armed.source = {.ability = index,
                            .root = index,
                            .weapon = held.weapon,
                            .owner = world.seat_of(player),
                            .level = static_cast<std::uint8_t>(std::min(held.level, max_weapon_level)),
                            .power = held.power};
            const AbilityDef& ability = world.content->abilities[index];
            player.triggers |= 1U << index_of(ability.trigger);
            if (ability.hears_allies) player.ally_triggers |= 1U << index_of(ability.trigger);
            player.counts_matter |= reads_counts(*world.content, index);
            if (ability.stack == no_def || std::ranges::count(player.stacks, ability.stack, &Stack::def) > 0)
                continue;
            const auto kept = std::ranges::find(stacks, ability.stack, &Stack::def);
            player.stacks.push_back(kept == stacks.end() ? Stack{ability.stack} : *kept);
        }
        player.counts_matter |= !held.perk.scalings.empty() || held.perk.stack != no_def;
    };
    for_each_perk(*world.content, player.kit.build, arm_perk);
    for_each_difficulty(*world.content, world.setup, [&](const DifficultyDef& def) { arm_perk({def.perk}); });
}

bool partner_is_held(const World& world, const Player& player, DefIndex partner) {
    const bool alone = team_size(world) == 1;
    return std::ranges::any_of(world.players, [&](const Player& other) {
        return other.present && (alone || &other != &player) &&
               holds_weapon_line(*world.content, other.kit.build, partner);
    });
}

} // namespace

void update_stats(const World& world, Player& player) {
    Stats stats = player.lasting_stats;
    for (const Boost& boost : player.boosts) stats.add(world.content->abilities[boost.ability].effects.boost);
    if (player.counts_matter)
        for_each_perk(*world.content, player.kit.build,
                      [&](const HeldPerk& held) { add_live_scalings(world, player, held, stats); });
    if (stats != player.lasting_stats)
        apply_gains(stats, player.lasting_stats, gain_factors(*world.content, player.kit.build));
    clamp_to_limits(stats);
    const float gained = stats[Stat::MaxHp] - std::exchange(player.stats, stats)[Stat::MaxHp];
    if (!player.down) player.hp = std::min(player.hp + std::max(0.f, gained), stats[Stat::MaxHp]);
}

Stats stats_given(const World& world, const Player& player, const HeldPerk& held) {
    Stats stats = derived_stats(*world.content, player.kit.build, player.lasting_stats, held);
    stats.add(held.perk.stats, held.times);
    add_live_scalings(world, player, held, stats);
    for (const Armed& armed : player.armed) {
        if (std::ranges::count(held.perk.abilities, armed.source.ability) == 0) continue;
        const Effects& effects = world.ability(armed.source).effects;
        if (effects.boosts)
            stats.add(effects.boost,
                      static_cast<float>(
                          effects.boost_seconds == 0
                              ? armed.casts
                              : std::ranges::count(player.boosts, armed.source.ability, &Boost::ability)));
    }
    return stats;
}

void refit(World& world, Player& player) {
    arm(world, player);
    player.against = edges_of(*world.content, player.kit.build);
    update_lasting_stats(world, player);
}

void gain(World& world, Player& player, const Offer& offer, DefIndex replaced) {
    take(*world.content, player.kit.build, offer, replaced);
    refit(world, player);
    world.emit({.type = is_evolution(*world.content, offer) ? EventType::Evolved : EventType::Gained,
                .seat = world.seat_of(player),
                .subject = offer.def,
                .position = player.position(),
                .value = static_cast<std::int32_t>(offer.kind)});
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

} // namespace throng
