#include "shared/sim/systems/players/contributions.hpp"

#include "shared/sim/state/perks.hpp"
#include "shared/sim/systems/players/equipment.hpp"

namespace throng {
namespace {

constexpr Tick ticks_between_shares = 2 * ticks_per_second;
constexpr Tick ticks_between_totals = ticks_per_second;
/// A kit is sent whole when it changes.
constexpr Tick ticks_between_tellings = 10 * ticks_per_second;

void add_damage(Tally& tally, DefIndex weapon, DefIndex reaction, double damage) {
    const auto entry = std::ranges::find_if(tally.damage, [&](const WeaponDamage& other) {
        return other.weapon == weapon && other.reaction == reaction;
    });
    if (entry == tally.damage.end())
        tally.damage.push_back({weapon, damage, reaction});
    else
        entry->damage += damage;
}

float force_of(const Stats& stats) {
    return std::max(stats[Stat::Damage], 0.1f) * std::max(stats[Stat::AttackSpeed], 0.1f) *
           (1 + std::max(stats[Stat::CritChance], 0.f) * (stats[Stat::CritDamage] - 1));
}

float sum_of_gains(const Edges& edges) {
    float sum = 0;
    for (const float edge : edges) sum += std::max(edge, 0.f);
    return sum;
}

/// An item is credited with the part of the damage that would have been missing without it.
void share_out_damage(const World& world, Player& player) {
    const double total = player.tally.total_damage();
    const auto dealt = static_cast<float>(total - std::exchange(player.damage_shared_out, total));
    const float from_edges = std::exchange(player.damage_from_edges, 0);
    if (dealt <= 0) return;
    for (const Holding& item : player.kit.build.items) {
        const HeldPerk held = held_perk(*world.content, OfferKind::Item, item);
        Stats without = player.stats;
        without.add(stats_given(world, player, held), -1);
        float added = dealt * std::max(0.f, 1 - force_of(without) / force_of(player.stats));
        if (const float edges = sum_of_gains(held.perk.against) * held.times; edges > 0)
            added += from_edges * edges / std::max(sum_of_gains(player.against), edges);
        if (added > 0) player.tally.contribution_of(item.def).damage += added;
    }
}

void total_weapons(Player& player) {
    const std::vector<Holding>& weapons = player.kit.build.weapons;
    player.dealt = {};
    for (std::size_t place = 0; place < std::min(weapons.size(), player.dealt.size()); ++place)
        for (const WeaponDamage& entry : player.tally.damage)
            if (entry.weapon == weapons[place].def)
                player.dealt[place] = static_cast<std::int32_t>(std::clamp(entry.damage, 0.0, 2e9));
}

} // namespace

void credit_damage(World& world, const Source& source, int damage) {
    Tally& tally = world.players[source.owner].tally;
    const AbilityDef& root = world.content->abilities[source.root];
    const double share = source.partner < max_players ? damage / 2.0 : damage;
    add_damage(tally, source.weapon, root.reaction, share);
    if (source.partner < max_players)
        add_damage(world.players[source.partner].tally, no_def, root.reaction, share);
    if (root.item != no_def) tally.contribution_of(root.item).damage += static_cast<float>(damage);
}

void credit_help(World& world, const Source& source, const Player& helped, float health, float gold) {
    Tally& tally = world.players[source.owner].tally;
    if (world.seat_of(helped) != source.owner) tally.support += health;
    const DefIndex item = world.content->abilities[source.root].item;
    if (item == no_def) return;
    Contribution& contribution = tally.contribution_of(item);
    contribution.health += health;
    contribution.gold += gold;
}

void credit_stat(const World& world, Player& player, Stat stat, float Contribution::* figure, float amount) {
    const float raised = player.stats[stat] - stat_info(stat).base;
    if (amount <= 0 || raised <= 0) return;
    for (const Holding& item : player.kit.build.items)
        if (const float part =
                world.content->items[item.def].perk.stats[stat] * static_cast<float>(item.level);
            part > 0)
            player.tally.contribution_of(item.def).*figure += amount * std::min(1.f, part / raised);
}

void keep_contributions(World& world) {
    const bool is_fighting = world.run.phase == Phase::Combat && !world.run.paused;
    for (Player& player : world.players) {
        if (!player.present) continue;
        if (world.time % ticks_between_totals == 0) total_weapons(player);
        if (!is_fighting || world.time % ticks_between_shares == 0) share_out_damage(world, player);
        if (world.run.paused || world.time % (is_fighting ? ticks_between_tellings : ticks_per_second) == 0)
            player.kit.contributions = player.tally.contributions;
    }
}

} // namespace throng
