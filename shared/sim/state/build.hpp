#pragma once

#include "shared/content/content.hpp"
#include "shared/content/perk.hpp"

namespace throng {

enum class OfferKind : std::uint8_t { Weapon, Item, Upgrade, Count };

/// A level-up card or a shop's ware.
struct Offer {
    OfferKind kind = OfferKind::Weapon;
    DefIndex def = no_def; ///< no_def once it is sold
    std::int32_t price = 0;
    bool locked = false;
    THRONG_FIELDS(kind, def, price, locked)
    bool operator==(const Offer&) const = default;
    bool same_goods(const Offer& other) const { return kind == other.kind && def == other.def; }
};

struct Holding {
    DefIndex def = 0;
    std::int32_t level = 1; ///< or the number of copies
    THRONG_FIELDS(def, level)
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
    THRONG_FIELDS(character, weapons, items, upgrades, permanents, bonus)
    bool operator==(const Build&) const = default;
};

/// The level-up cards in front of a player.
struct Hand {
    std::vector<Offer> cards; ///< empty when no pick is waiting
    std::uint16_t serial = 0;
    std::int32_t picks = 0; ///< waiting, this one included
    std::int32_t rerolls = 0;
    std::int32_t skips = 0;
    std::int32_t banishes = 0;
    THRONG_FIELDS(cards, serial, picks, rerolls, skips, banishes)
    bool operator==(const Hand&) const = default;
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
    THRONG_FIELDS(build, hand, shop)
    bool operator==(const Kit&) const = default;
};

/// 0 when it is not held.
int level_of(const std::vector<Holding>& holdings, DefIndex def);
int level_of(const Build& build, const Offer& offer);

const Named& named_of(const Content& content, const Offer& offer);
const Perk& perk_of(const Content& content, const Offer& offer);
int tier_of(const Content& content, const Offer& offer);

/// How many held weapons carry the class.
int class_count(const Content& content, const Build& build, DefIndex weapon_class);

/// Whether the item is the part that a held weapon still lacks to evolve.
bool completes_recipe(const Content& content, const Build& build, const Offer& item);

/// Without temporary boosts.
Stats stats_of(const Content& content, const Build& build);

/// Whether the build has room for the offer: a free slot, a level to gain, or the weapon it evolves from.
bool can_take(const Content& content, const Build& build, const Offer& offer);

/// Adds the offer, which `can_take` must allow. On a copy, this previews it.
void take(const Content& content, Build& build, const Offer& offer);

int sale_value(const Content& content, const Holding& weapon, int wave);

/// Whether every index in it exists in the content, for a kit that came over the network.
bool fits_content(const Content& content, const Kit& kit);

} // namespace throng
