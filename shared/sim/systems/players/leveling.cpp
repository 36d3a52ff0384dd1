#include "shared/sim/systems/players/leveling.hpp"

#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/sim/systems/players/pickups.hpp"

namespace throng {
namespace {

constexpr int highest_level = 10000;

bool is_filler(const Content& content, const Offer& card) {
    return card.kind == OfferKind::Upgrade && content.upgrades[card.def].levels == 0;
}

/// What was begun comes up more often, so builds get finished.
float appeal_of(const World& world, const Player& player, const Offer& card, const Dealing& dealing) {
    const Build& build = player.kit.build;
    const CardsRules& weights = world.rules.cards;
    const bool begun = level_of(build, card) > 0;
    if (card.kind == OfferKind::Upgrade) return begun ? weights.begun_upgrade : 1.f;
    if (!dealing.new_weapons) return weights.bought_weapon;
    if (begun) return weights.begun_weapon;
    if (world.content->weapons[card.def].recipe || is_locked(player, card)) return 0;
    return std::ssize(build.weapons) < rounded(weights.early_weapons) ? weights.early_weapon
                                                                      : weights.late_weapon;
}

Offer draw_card(const World& world, Player& player) {
    const Content& content = *world.content;
    const Build& build = player.kit.build;
    const Dealing dealing = world.descriptor->dealing;
    const std::size_t weapons = dealing.new_weapons ? content.weapons.size() : build.weapons.size();
    const auto candidate = [&](std::size_t i) {
        if (i >= weapons) return Offer{OfferKind::Upgrade, static_cast<DefIndex>(i - weapons)};
        return Offer{OfferKind::Weapon,
                     dealing.new_weapons ? static_cast<DefIndex>(i) : build.weapons[i].def};
    };
    const auto in_hand = [&](const Offer& card) {
        return std::ranges::count(player.kit.hand.cards, card) > 0;
    };
    if (const Offer evolution = ready_evolution(world, player);
        dealing.evolutions && evolution.def != no_def && !in_hand(evolution))
        return evolution;

    for (const bool fillers : {false, true}) {
        const int drawn = player.offers.weighted(weapons + content.upgrades.size(), [&](std::size_t i) {
            const Offer card = candidate(i);
            if (is_filler(content, card) != fillers || in_hand(card) || !can_take(content, build, card) ||
                std::ranges::count(player.banished, card) > 0 ||
                (!fillers && !is_of_use(world, player, card)))
                return 0.f;
            return appeal_of(world, player, card, dealing);
        });
        if (drawn >= 0) return candidate(drawn);
    }
    return {};
}

void grant_level(const LevelsRules& rules, Hand& hand, int level) {
    ++hand.picks;
    // A level early, so that the very first hand can be rerolled.
    if ((level + 1) % rounded(rules.reroll_every) == 0) ++hand.rerolls;
    if (level % rounded(rules.skip_every) == 0) ++hand.skips;
    if (level % rounded(rules.banish_every) == 0) ++hand.banishes;
}

bool spend(std::int32_t& tokens) {
    if (tokens <= 0) return false;
    --tokens;
    return true;
}

} // namespace

void refresh_hand(World& world, Player& player) {
    Hand& hand = player.kit.hand;
    bool changed = std::erase_if(hand.cards, [&](const Offer& card) {
                       return !can_take(*world.content, player.kit.build, card);
                   }) > 0;
    while (hand.picks > 0 && std::ssize(hand.cards) < rounded(world.rules.cards.in_hand)) {
        const Offer card = draw_card(world, player);
        if (card.def == no_def) break;
        hand.cards.push_back(card);
        changed = true;
    }
    if (changed) ++hand.serial;
}

void earn_xp(World& world, float xp) {
    float gain = 0;
    for (const Player& player : world.players) gain += player.present ? player.stats[Stat::XpGain] : 0;
    RunState& run = world.run;
    run.xp += xp * gain / static_cast<float>(std::max(1, team_size(world)));
    while (run.xp >= static_cast<float>(xp_to_leave_level(world.rules, run.level)) &&
           run.level < highest_level) {
        run.xp -= static_cast<float>(xp_to_leave_level(world.rules, run.level++));
        world.emit({.type = EventType::LevelUp, .value = run.level});
        call_in(world, PickupKind::Gold);
        for (Player& player : world.players) {
            if (!player.present) continue;
            grant_level(world.rules.levels, player.kit.hand, run.level);
            refresh_hand(world, player);
            fire_own_trigger(world, player, Trigger::LevelUp);
        }
    }
}

void catch_up_levels(World& world, Player& player) {
    for (int level = 2; level <= world.run.level; ++level)
        grant_level(world.rules.levels, player.kit.hand, level);
    refresh_hand(world, player);
}

void use_hand(World& world, Player& player, const Command& command) {
    Hand& hand = player.kit.hand;
    if (command.serial != hand.serial || command.index >= hand.cards.size()) return;
    const Offer card = hand.cards[command.index];
    switch (command.action) {
    case Action::PickCard:
        gain(world, player, card);
        --hand.picks;
        hand.cards.clear();
        break;
    case Action::BanishCard:
        if (is_filler(*world.content, card) || !spend(hand.banishes)) return;
        player.banished.push_back(card);
        hand.cards.erase(hand.cards.begin() + command.index);
        break;
    case Action::RerollCards:
        if (!spend(hand.rerolls)) return;
        hand.cards.clear();
        break;
    default:
        if (!spend(hand.skips)) return;
        player.gold += static_cast<float>(skip_reward_gold(world.rules, world.run.level));
        --hand.picks;
        hand.cards.clear();
    }
    ++hand.serial;
    refresh_hand(world, player);
}

} // namespace throng
