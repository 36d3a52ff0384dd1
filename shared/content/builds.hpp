#pragma once

#include "shared/content/perk.hpp"

#include <optional>

// What a player is and can hold.
namespace throng {

inline constexpr int tier_count = 4;

/// The level at which a weapon forks.
inline constexpr int fork_level = 3;

inline constexpr std::size_t most_tags = 32;
inline constexpr std::array<int, 2> tag_set_sizes{6, 10};

/// A theme that things share. Offers lean toward the tags that a player holds.
struct TagDef : Named {
    std::string archetype; ///< what a player who builds on it is called; empty if it is no way to win
    std::array<Perk, tag_set_sizes.size()> bonuses;
};

/// Something that a player can be or hold.
struct Holdable : Named {
    Perk perk;
    std::vector<DefIndex> tags;
};

/// How an evolved weapon is made: `weapon` at its last level, and one other part.
struct Recipe {
    DefIndex weapon = no_def;
    DefIndex upgrade = no_def; ///< at its last level
    DefIndex item = no_def;
    DefIndex partner = no_def; ///< a duo: this weapon in a teammate's hands, or one's own when alone
};

struct WeaponDef : Holdable {
    std::vector<DefIndex> classes;
    int tier = 0; ///< Common, Rare, Epic, Legendary
    int price = 0;
    bool support = false;
    std::optional<Recipe> recipe; ///< evolutions only
    std::vector<DefIndex> forks;
};

/// One of the ways in which a weapon goes on from `fork_level`. Its own perk is what it adds.
struct ForkDef : Holdable {
    /// All that a weapon gives with this fork.
    struct Form {
        DefIndex weapon = no_def;
        Perk perk;
    };

    std::vector<Form> forms; ///< the weapon, and then its evolutions

    DefIndex weapon() const { return forms.front().weapon; }
};

/// A changed rule, drafted a few times in a run.
struct AugmentDef : Holdable {};

struct ItemDef : Holdable {
    int tier = 0;
    int price = 0;
    int limit = 1; ///< copies that one player may hold
};

/// A level-up card. Those with no limit on levels fill the hand when the others run out.
struct UpgradeDef : Holdable {
    int levels = 0;

    /// Its card never runs out, and it takes no slot.
    bool is_filler() const { return levels == 0; }
};

inline constexpr std::array<int, 3> set_sizes{2, 4, 6};

struct ClassDef : Named {
    std::array<Perk, set_sizes.size()> bonuses; ///< each adds to those before it
};

struct CharacterDef : Holdable {
    DefIndex weapon = no_def;
    bool dashes = true; ///< if not, the dash button only fires dash triggers
};

/// An upgrade bought with points, which every run starts with.
struct PermanentDef : Named {
    Perk perk;
    int levels = 1;
    int cost = 1;           ///< of the first level; level n costs n times as much
    int stages_skipped = 0; ///< for each level
};

} // namespace throng
