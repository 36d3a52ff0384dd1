#include "shared/sim/systems/players/hands.hpp"

#include "shared/sim/state/formulas.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/sim/systems/players/offers.hpp"

namespace throng {
namespace {

/// Of the cards that the bell brings.
constexpr int bell_rarity = 2;
/// For the little that is left when all else has run out.
constexpr float last_resort = 1e-4f;

/// Rarity would multiply an upgrade's drawback too.
bool can_be_rare(const Content& content, const Offer& card) {
    return card.kind == OfferKind::Weapon ||
           (card.kind == OfferKind::Upgrade && is_free_of_drawbacks(content, card));
}

float item_appeal(const World& world, const Player& player, const Offer& card) {
    const Build& build = player.kit.build;
    const float part = completes_recipe(*world.content, build, card) ? world.rules.chests.recipe_part : 1;
    return part * tier_chance(world, player, tier_of(*world.content, card));
}

/// What was begun comes up more often, so builds get finished.
float level_appeal(const World& world, const Player& player, const Offer& card) {
    const Build& build = player.kit.build;
    const CardsRules& weights = world.rules.cards;
    const bool begun = level_of(build, card) > 0, has_shop = !world.descriptor->dealing.new_weapons;
    switch (card.kind) {
    case OfferKind::Upgrade:
        return is_filler(*world.content, card) ? last_resort : begun ? weights.begun_upgrade : 1.f;
    case OfferKind::Item:
        return has_shop ? 0 : begun ? weights.begun_item : weights.item * item_appeal(world, player, card);
    case OfferKind::Weapon:
        if (is_evolution(*world.content, card) || (has_shop && !begun)) return 0;
        if (begun) return has_shop ? weights.bought_weapon : weights.begun_weapon;
        return std::ssize(build.weapons) < rounded(weights.early_weapons) ? weights.early_weapon
                                                                          : weights.late_weapon;
    default: return 0;
    }
}

float draft_appeal(const World& world, const Player& player, const Offer& card) {
    const bool is_item = card.kind == OfferKind::Item;
    const int tier = tier_of(*world.content, card);
    switch (player.kit.hand.draft) {
    case Draft::Augment: return card.kind == OfferKind::Augment ? 1 : 0;
    case Draft::Chest:
        return !is_item                               ? 0
               : level_of(player.kit.build, card) > 0 ? world.rules.chests.weapon_level
                                                      : item_appeal(world, player, card);
    case Draft::Relic: return is_item && tier >= rounded(world.rules.chests.relic_tier) ? 1 : 0;
    case Draft::Bell:
        if (is_item) return tier >= bell_rarity ? 0.2f : 0;
        return can_be_rare(*world.content, card) ? level_appeal(world, player, card) : 0;
    default: return level_appeal(world, player, card);
    }
}

std::uint8_t draw_rarity(const World& world, Player& player) {
    const CardsRules& odds = world.rules.cards;
    const float roll = player.offers.unit() / std::max(0.5f, 1 + player.stats[Stat::Luck]);
    const int rarity = roll < odds.legendary                           ? 3
                       : roll < odds.legendary + odds.epic             ? 2
                       : roll < odds.legendary + odds.epic + odds.rare ? 1
                                                                       : 0;
    return static_cast<std::uint8_t>(
        player.kit.hand.draft == Draft::Bell ? std::min(rarity + bell_rarity, tier_count - 1) : rarity);
}

Offer draw_card(World& world, Player& player) {
    const Content& content = *world.content;
    const Build& build = player.kit.build;
    const Hand& hand = player.kit.hand;
    const auto in_hand = [&](const Offer& card) {
        return std::ranges::any_of(hand.cards, [&](const Offer& other) { return other.same_goods(card); });
    };
    if (const Offer evolution = ready_evolution(world, player);
        hand.draft == Draft::Level && world.descriptor->dealing.evolutions && evolution.def != no_def &&
        !in_hand(evolution))
        return evolution;

    // A level always has a card that costs nothing to take.
    const bool may_replace =
        hand.draft != Draft::Level ||
        std::ranges::none_of(hand.cards, [&](const Offer& card) { return needs_room(content, build, card); });
    std::array<std::optional<bool>, count_of<OfferKind>> is_full;
    Offer card = draw_offer(world, player, [&](const Offer& offer) {
        const float appeal = in_hand(offer) ? 0 : draft_appeal(world, player, offer);
        if (appeal == 0 || level_of(build, offer) > 0 || is_filler(content, offer)) return appeal;
        std::optional<bool>& full = is_full[index_of(offer.kind)];
        if (!full) full = needs_room(content, build, offer);
        return !*full ? appeal : may_replace ? appeal * world.rules.builds.replacement : 0;
    });
    if (card.def != no_def && can_be_rare(content, card)) card.rarity = draw_rarity(world, player);
    return card;
}

template <class Element>
Element take_first(std::vector<Element>& queue) {
    const Element first = queue.front();
    queue.erase(queue.begin());
    return first;
}

void send_gift(World& world, Player& to, Offer goods, Seat giver) {
    goods.giver = giver;
    to.kit.hand.gifts.push_back(goods);
    refresh_hand(world, to);
}

/// A gift goes back once, and is lost if it is refused there too.
void send_back(World& world, const Offer& gift) {
    if (gift.giver < max_players && world.players[gift.giver].present &&
        world.players[gift.giver].kit.hand.gifts.size() < 2 * most_waiting_gifts)
        send_gift(world, world.players[gift.giver], gift, max_players);
}

/// False when only levels are left.
bool begin_next_draft(const Content& content, Kit& kit) {
    Hand& hand = kit.hand;
    for (const Holding& weapon : kit.build.weapons) {
        for (const DefIndex fork : open_forks(content, weapon)) hand.cards.push_back({OfferKind::Fork, fork});
        if (hand.cards.empty()) continue;
        hand.draft = Draft::Fork;
        return true;
    }
    hand.draft = !hand.gifts.empty()     ? Draft::Gift
                 : !hand.waiting.empty() ? take_first(hand.waiting)
                                         : Draft::Level;
    if (hand.draft == Draft::Gift) hand.cards.push_back(take_first(hand.gifts));
    return hand.draft != Draft::Level;
}

/// True if it changed.
bool fill_hand(World& world, Player& player) {
    Hand& hand = player.kit.hand;
    const auto is_stale = [&](const Offer& card) {
        return !can_take(*world.content, player.kit.build, card);
    };
    if (hand.draft == Draft::Gift && !hand.cards.empty() && is_stale(hand.cards.front())) {
        send_back(world, take_first(hand.cards));
        return true;
    }
    bool changed = std::erase_if(hand.cards, is_stale) > 0;
    const bool is_from_chest = hand.draft == Draft::Chest || hand.draft == Draft::Relic;
    const int size = rounded(is_from_chest ? world.rules.chests.choices : world.rules.cards.in_hand);
    while (hand.can_be_rerolled() && (hand.draft != Draft::Level || hand.picks > 0) &&
           std::ssize(hand.cards) < size) {
        const Offer card = draw_card(world, player);
        if (card.def == no_def) break;
        hand.cards.push_back(card);
        changed = true;
    }
    return changed;
}

void close_hand(Hand& hand) {
    hand.picks -= hand.draft == Draft::Level ? 1 : 0;
    hand.draft = Draft::Level;
    hand.cards.clear();
}

bool spend(std::int32_t& tokens) {
    if (tokens <= 0) return false;
    --tokens;
    return true;
}

/// Null unless the seat has a teammate who can take the goods.
Player* receiver_of(World& world, const Player& giver, DefIndex seat, const Offer& goods) {
    if (seat >= max_players || seat == world.seat_of(giver)) return nullptr;
    Player& receiver = world.players[seat];
    return giver.kit.may_give && receiver.present && can_receive(*world.content, receiver.kit, goods)
               ? &receiver
               : nullptr;
}

void announce_gift(World& world, Player& giver, const Player& receiver, int gold = 0) {
    giver.has_given = true;
    world.emit({.type = EventType::Gave,
                .seat = world.seat_of(giver),
                .subject = world.seat_of(receiver),
                .position = giver.position(),
                .value = gold});
}

void pass_card(World& world, Player& player, const Offer& card, DefIndex seat) {
    Player* receiver = player.kit.hand.can_be_passed() ? receiver_of(world, player, seat, card) : nullptr;
    if (!receiver) return;
    close_hand(player.kit.hand);
    announce_gift(world, player, *receiver);
    send_gift(world, *receiver, card, world.seat_of(player));
}

void skip_hand(World& world, Player& player, const Offer& card) {
    Hand& hand = player.kit.hand;
    if (hand.draft == Draft::Level && spend(hand.skips))
        player.gold += static_cast<float>(skip_reward_gold(world.rules, world.run.level));
    else if (!hand.can_be_declined())
        return;
    close_hand(hand);
    send_back(world, card);
}

} // namespace

void refresh_hand(World& world, Player& player) {
    Hand& hand = player.kit.hand;
    bool changed = (!hand.cards.empty() || hand.draft != Draft::Level) && fill_hand(world, player);
    for (bool has_more = true; has_more && hand.cards.empty();) {
        has_more = begin_next_draft(*world.content, player.kit);
        changed |= fill_hand(world, player) || has_more;
    }
    if (changed) ++hand.serial;
}

void queue_draft(World& world, Player& player, Draft draft) {
    if (player.kit.hand.waiting.size() < most_waiting_drafts) player.kit.hand.waiting.push_back(draft);
    refresh_hand(world, player);
}

void use_hand(World& world, Player& player, const Command& command) {
    Hand& hand = player.kit.hand;
    if (command.serial != hand.serial || command.index >= hand.cards.size()) return;
    const Offer card = hand.cards[command.index];
    const std::size_t dealt = hand.cards.size();
    switch (command.action) {
    case Action::PickCard:
        if (!can_take(*world.content, player.kit.build, card)) return refresh_hand(world, player);
        if (card.giver < max_players) ++world.players[card.giver].tally.gifts;
        close_hand(hand);
        gain(world, player, card, command.replaced());
        break;
    case Action::BanishCard:
        if (hand.draft != Draft::Level || is_filler(*world.content, card) || !spend(hand.banishes)) return;
        player.banished.push_back({card.kind, card.def});
        hand.cards.erase(hand.cards.begin() + command.index);
        break;
    case Action::RerollCards:
        if (!hand.can_be_rerolled() || !spend(hand.rerolls)) return;
        hand.cards.clear();
        fire_own_trigger(world, player, Trigger::Reroll);
        break;
    case Action::PassCard: pass_card(world, player, card, command.value_as_index()); break;
    default: skip_hand(world, player, card);
    }
    if (hand.cards.size() == dealt) return;
    ++hand.serial;
    refresh_hand(world, player);
}

void give(World& world, Player& player, const Command& command) {
    if (command.action == Action::GiveGold) {
        const float gold = std::floor(std::min(command.value, player.gold));
        if (!(gold >= 1) || command.index >= max_players || command.index == world.seat_of(player)) return;
        Player& receiver = world.players[command.index];
        if (!player.kit.may_give || !receiver.present || receiver.gold + gold > most_gold) return;
        player.gold -= gold;
        receiver.gold += gold;
        return announce_gift(world, player, receiver, rounded(gold));
    }
    std::vector<Holding>& items = player.kit.build.items;
    const Offer goods{OfferKind::Item, command.index};
    Player* receiver = can_be_given(*world.content, player.kit.build, goods.def)
                           ? receiver_of(world, player, command.value_as_index(), goods)
                           : nullptr;
    if (!receiver) return;
    if (const auto held = std::ranges::find(items, goods.def, &Holding::def); --held->level == 0)
        items.erase(held);
    // Its HP goes with it, or passing it to and fro would heal.
    const float wounds = player.stats[Stat::MaxHp] - player.hp;
    refit(world, player);
    if (!player.down) player.hp = std::max(std::min(player.hp, 1.f), player.stats[Stat::MaxHp] - wounds);
    refresh_hand(world, player);
    announce_gift(world, player, *receiver);
    send_gift(world, *receiver, goods, world.seat_of(player));
}

} // namespace throng
