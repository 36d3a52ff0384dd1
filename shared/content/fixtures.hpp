#pragma once

#include "shared/base/fields.hpp"
#include "shared/content/named.hpp"

namespace throng {

/// The first seven are the attractors.
enum class Role : std::uint8_t {
    Shrine,
    Relic,
    Merchant,
    Spring,
    Magnet,
    Hoarder,
    Altar,
    Chest,
    Site, ///< of an event
    Base,
    Building,
    Car,
    Count
};

inline bool is_attractor(Role role) {
    return role < Role::Chest;
}

/// Something friendly that stands on the map: an attractor, a chest, a building or a car of the train.
struct FixtureDef : Named {
    Role role = Role::Shrine;
    float radius = 60; ///< that players stand in, that it repairs, or of a car's body
    float seconds = 0; ///< that it takes to fill, or that a merchant or a hoarder stays
    int count = 0;     ///< kept on a Horde map
    int rewards = 0;   ///< the fewest in the chest that it leaves
    int hp = 0;        ///< for a spring, how much it can heal
    float heals = 0;   ///< HP a second: players in a spring, or buildings in reach
    int price = 0;
    float price_growth = 0;  ///< share added for each that is already there
    int first_wave = 1;      ///< from which it can be bought
    DefIndex lends = no_def; ///< the ability whose statuses its neighbours' attacks bring
    float strengthens = 0;   ///< this and the next are shares added to its neighbours' damage and pace
    float quickens = 0;
    DefIndex enemy = no_def;
    DefIndex weapon = no_def;        ///< credited with its damage
    std::vector<DefIndex> abilities; ///< its own, or else its weapon's

    bool aids_neighbours() const { return lends != no_def || strengthens > 0 || quickens > 0; }
};

} // namespace throng
