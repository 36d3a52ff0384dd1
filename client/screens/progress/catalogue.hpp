#pragma once

#include "client/ui/cards.hpp"
#include "shared/storage/profile.hpp"

// Everything in the game, as the collection lists it.

namespace throng::client {

enum class Shelf : std::uint8_t { Weapons, Recipes, Items, Characters, Rules, Enemies, Challenges, Count };

struct Exhibit {
    const Named* named; ///< null for a keyword
    const Look* look;
    std::string kind;
    Description lines;
    DefIndex evolution = no_def;
    Offer goods;
    std::vector<DefIndex> tags;
    bool locked = false;
    bool is_achieved = false; ///< a character who has won, or a reaction that has been set off
    std::string name;
    std::string words; ///< all that it says, folded for searching
};

std::vector<Exhibit> list_shelf(const Looks& looks, const Content& content, const Profile& profile,
                                Shelf shelf);

/// Whether every word of the query is somewhere in the folded text.
bool has_words(std::string_view folded, std::string_view query);

} // namespace throng::client
