#pragma once

#include "shared/content/fixtures.hpp"
#include "shared/sim/state/arena.hpp"
#include "shared/sim/state/bodies.hpp"
#include "shared/sim/state/input.hpp"

#include <span>

// What Bastion's purchases cost. The server, the screen and the autopilot all ask here, from what a player
// can see, so they cannot disagree.
namespace throng {

inline bool stands_on_cell(Role role) {
    return role == Role::Base || role == Role::Building;
}

/// One that is bought by name, since the train's own kinds do not include it.
bool is_special_car(const Content& content, DefIndex def);

float train_speed(const Rules& rules, int gear);

/// All that a price depends on.
struct BuildSite {
    const Arena& arena;
    std::span<const FixtureBody> fixtures;
    Seat buyer = 0;
    int train_gear = 0;
    int stage = 1;
    std::array<bool, max_players> present{};
};

enum class Objection : std::uint8_t {
    None,
    NoPlot,
    Taken,
    NoBuilding,
    Whole,
    NotYours,
    TrainFull,
    AtBest,
    NotYet
};

struct Quote {
    Objection objection = Objection::None;
    int price = 0;                        ///< negative for a refund
    DefIndex def = no_def;                ///< the fixture that it makes or changes
    const FixtureBody* subject = nullptr; ///< the one on the site that it changes

    bool possible() const { return objection == Objection::None; }
};

/// For one of Bastion's purchases by the site's buyer. The price is given even where the place is wrong.
Quote quote(const Content& content, const Rules& rules, const BuildSite& site, const Command& command);

/// Buildings that share a side, and cars that are coupled. Positions are as they are stored or as they are
/// seen.
bool are_neighbours(const FixtureTraits& one, Vec2 one_place, const FixtureTraits& other, Vec2 other_place);
/// Null where there is none.
const FixtureBody* find_base(const Content& content, std::span<const FixtureBody> fixtures);

/// Null for a free cell.
const FixtureBody* building_at(const Content& content, std::span<const FixtureBody> fixtures, Vec2 point);

} // namespace throng
