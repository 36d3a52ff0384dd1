#pragma once

#include <span>

#include "shared/content/content.hpp"
#include "shared/content/perk.hpp"
#include "shared/sim/state/tally.hpp"

namespace throng {

struct Holdable;

enum class OfferKind : std::uint8_t { Weapon, Item, Upgrade, Augment, Fork, Count };

/// Those of which a build has a list.
inline constexpr std::array held_kinds{OfferKind::Weapon, OfferKind::Item, OfferKind::Upgrade,
                                       OfferKind::Augment};

/// A card or a shop's ware.
struct Offer {
    OfferKind kind = OfferKind::Weapon;
    DefIndex def = no_def; ///< no_def once it is sold
    std::int32_t price = 0;
    bool locked = false;
    std::uint8_t rarity = 0;  ///< of a card for a weapon's or an upgrade's level, which then gives more
    Seat giver = max_players; ///< of a gift

    THRONG_FIELDS(kind, def, price, locked, rarity, giver)
    bool operator==(const Offer&) const = default;
    bool same_goods(const Offer& other) const { return kind == other.kind && def == other.def; }
};

struct Holding {
    DefIndex def = 0;
    std::int32_t level = 1; ///< or the number of copies
    DefIndex fork = no_def;
    std::int32_t polish = 0; ///< the rarities of its cards, added up

    THRONG_FIELDS(def, level, fork, polish)
    bool operator==(const Holding&) const = default;
};

/// What a player has gathered in this run.
struct Build {
    DefIndex character = 0;
    std::vector<Holding> weapons;
    std::vector<Holding> items;
    std::vector<Holding> upgrades;
    std::vector<Holding> permanents;
    Stats bonus; ///< from outside the run, its modifiers, and lasting boosts
    std::vector<Holding> augments;
    std::int32_t item_slots = 0; ///< this and the next count kinds; 0 is no limit
    std::int32_t upgrade_slots = 0;

    THRONG_FIELDS(character, weapons, items, upgrades, permanents, bonus, augments, item_slots, upgrade_slots)
    bool operator==(const Build&) const = default;
};

/// Why a hand was dealt.
enum class Draft : std::uint8_t { Level, Fork, Augment, Chest, Relic, Bell, Gift, Count };

inline constexpr std::size_t most_waiting_drafts = 100;
inline constexpr std::size_t most_waiting_gifts = 4;

/// The cards in front of a player.
struct Hand {
    std::vector<Offer> cards; ///< empty when no pick is waiting
    std::uint16_t serial = 0;
    std::int32_t picks = 0; ///< for levels, this one included
    std::int32_t rerolls = 0;
    std::int32_t skips = 0;
    std::int32_t banishes = 0;
    Draft draft = Draft::Level;
    std::vector<Draft> waiting; ///< these and the gifts come before any further level
    std::vector<Offer> gifts;

    THRONG_FIELDS(cards, serial, picks, rerolls, skips, banishes, draft, waiting, gifts)
    bool operator==(const Hand&) const = default;

    bool can_be_rerolled() const { return draft != Draft::Fork && draft != Draft::Gift; }
    bool can_be_passed() const { return can_be_rerolled() && draft != Draft::Augment; }
    /// At no cost, and for nothing.
    bool can_be_declined() const { return draft >= Draft::Chest; }
    int still_to_come() const {
        return picks - (draft == Draft::Level ? 1 : 0) + static_cast<int>(waiting.size() + gifts.size());
    }
};

struct Shop {
    std::vector<Offer> offers;
    std::uint16_t serial = 0;
    std::int32_t rerolls = 0;
    std::int32_t reroll_price = 0;
    THRONG_FIELDS(offers, serial, rerolls, reroll_price)
    bool operator==(const Shop&) const = default;
};

/// The part of a player that changes by choices, not by the tick. Clients get it whole when it changes.
struct Kit {
    Build build;
    Hand hand;
    Shop shop;
    std::vector<Contribution> contributions; ///< the tally's, as of a few seconds ago

    /// False in a seat whose last holder came late and gave things away, or each return would bring more to
    /// give.
    bool may_give = true;
    THRONG_FIELDS(build, hand, shop, contributions, may_give)
    bool operator==(const Kit&) const = default;
};

/// A fork is held as part of its weapon, and has no list.
const std::vector<Holding>& holdings_of(const Build& build, OfferKind kind);
std::size_t table_size(const Content& content, OfferKind kind);
/// 0 when it is not held.
int level_of(const std::vector<Holding>& holdings, DefIndex def);
int level_of(const Build& build, const Offer& offer);
const Holdable& named_of(const Content& content, const Offer& offer);
/// With a weapon's fork.
const Perk& perk_of(const Content& content, OfferKind kind, const Holding& held);
/// As it would be in this build.
const Perk& perk_of(const Content& content, const Build& build, const Offer& offer);
int tier_of(const Content& content, const Offer& offer);
bool is_evolution(const Content& content, const Offer& offer);
bool is_filler(const Content& content, const Offer& offer);
/// How many held weapons carry the class.
int class_count(const Content& content, const Build& build, DefIndex weapon_class);
/// Whether the item is the part that a held weapon still lacks to evolve.
bool completes_recipe(const Content& content, const Build& build, const Offer& item);
/// The forks that a held weapon has yet to choose between; none if it is not due to.
std::span<const DefIndex> open_forks(const Content& content, const Holding& weapon);

/// How many kinds the build can hold; 0 is any number.
int slots_for(const Content& content, const Build& build, OfferKind kind);
/// Whether something must be given up for it.
bool needs_room(const Content& content, const Build& build, const Offer& offer);
/// What goes to make room: the wished one if that is held, or else the one that took least to get.
const Holding& replaced_by(const Content& content, const Build& build, const Offer& offer,
                           DefIndex wish = no_def);
/// Whether the build allows the offer, and has a slot, a level to gain, or the weapon it is made from. Where
/// items are limited, a new kind of anything can replace an old one.
bool can_take(const Content& content, const Build& build, const Offer& offer);
/// Adds the offer, which `can_take` must allow. On a copy, this previews it.
void take(const Content& content, Build& build, const Offer& offer, DefIndex replaced = no_def);
/// Whether a card or an item can be passed to this kit's owner now.
bool can_receive(const Content& content, const Kit& kit, const Offer& goods);
/// An item stays with its owner if it has only so many uses or a slot that is filled, or each would get
/// those.
bool can_be_given(const Content& content, const Build& build, DefIndex item);
int sale_value(const Content& content, const Holding& weapon, int wave);

/// Whether every index in it exists in the content, for what came over the network or from a file.
bool fits_content(const Content& content, const Kit& kit);
bool fits_content(const Content& content, const Tally& tally);

} // namespace throng
