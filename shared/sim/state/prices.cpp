#include "shared/sim/state/prices.hpp"

#include "shared/sim/state/formulas.hpp"

namespace throng {
namespace {

template <class Counts>
int count_fixtures(const BuildSite& site, Counts counts) {
    return static_cast<int>(std::ranges::count_if(site.fixtures, counts, &FixtureBody::traits));
}

/// It rises with those that this player has, so that a team's prices are those of one player alone.
int price_after(const FixtureDef& def, int owned) {
    return rounded(static_cast<float>(def.price) * (1 + def.price_growth * static_cast<float>(owned)));
}

int price_of_next(const Content& content, const BuildSite& site, DefIndex def) {
    return price_after(content.fixtures[def], count_fixtures(site, [&](const FixtureTraits& other) {
                           return other.def == def && other.owner == site.buyer;
                       }));
}

Quote quote_building(const Content& content, const BuildSite& site, const Command& command) {
    if (command.index >= content.fixtures.size() || content.fixtures[command.index].role != Role::Building)
        return {Objection::NoBuilding};
    const Objection objection = content.fixtures[command.index].first_wave > site.stage ? Objection::NotYet
                                : building_at(content, site.fixtures, command.point)    ? Objection::Taken
                                : !site.arena.has_plot(cell_centre(command.point))      ? Objection::NoPlot
                                                                                        : Objection::None;
    return {objection, price_of_next(content, site, command.index), command.index};
}

Quote quote_upkeep(const Content& content, const Rules& rules, const BuildSite& site,
                   const Command& command) {
    const FixtureBody* building = building_at(content, site.fixtures, command.point);
    if (!building) return {Objection::NoBuilding};
    const FixtureTraits& traits = building->traits;
    const FixtureDef& def = content.fixtures[traits.def];
    const float left = std::min(1.f, static_cast<float>(traits.hp) / static_cast<float>(def.hp));
    const auto price = static_cast<float>(def.price);
    Quote result{.def = static_cast<DefIndex>(traits.def), .subject = building};
    if (command.action == Action::Repair) {
        result.price = static_cast<int>(std::ceil(price * rules.buildings.repair_share * (1 - left)));
        if (left == 1) result.objection = Objection::Whole;
        return result;
    }
    result.price = -static_cast<int>(price * rules.buildings.refund_share * left);
    const bool anothers = traits.owner != site.buyer && site.present[traits.owner % max_players];
    if (def.role == Role::Base || anothers) result.objection = Objection::NotYours;
    return result;
}

Quote quote_car(const Content& content, const BuildSite& site, const Command& command) {
    const BastionDef& bastion = content.bastion;
    const bool armed = command.action == Action::AddCar, is_chosen = armed && command.index > 0;
    if (is_chosen &&
        (command.index > content.fixtures.size() || content.fixtures[command.index - 1].role != Role::Car))
        return {Objection::NoBuilding};
    const int cars = count_fixtures(site, [](const FixtureTraits& other) { return other.status & OnRail; });
    const int armed_cars =
        cars - count_fixtures(site, [&](const FixtureTraits& other) { return other.def == bastion.block; });
    const DefIndex def = is_chosen ? command.index - 1
                         : armed   ? bastion.train[armed_cars % bastion.train.size()]
                                   : bastion.block;
    const int bought = count_fixtures(site, [&](const FixtureTraits& other) {
        return (other.status & OnRail) && other.def != bastion.block && other.owner == site.buyer &&
               other.place >= std::ssize(bastion.train);
    });
    return {car_spacing * static_cast<float>(cars + 1) > site.arena.rail.length() ? Objection::TrainFull
            : content.fixtures[def].first_wave > site.stage                       ? Objection::NotYet
                                                                                  : Objection::None,
            def != bastion.block ? price_after(content.fixtures[def], bought)
                                 : price_of_next(content, site, def),
            def};
}

/// The armed car of the lowest level, and of those the furthest forward.
Quote quote_level(const Content& content, const Rules& rules, const BuildSite& site) {
    const FixtureBody* weakest = nullptr;
    const auto rank = [](const FixtureBody& car) { return std::pair(car.traits.level, car.traits.place); };
    for (const FixtureBody& car : site.fixtures)
        if ((car.traits.status & OnRail) && !content.fixtures[car.traits.def].abilities.empty() &&
            car.traits.level < max_weapon_level && (!weakest || rank(car) < rank(*weakest)))
            weakest = &car;
    if (!weakest) return {Objection::AtBest};
    return {.price = rounded(rules.train.car_level_price * static_cast<float>(1 + weakest->traits.level) / 2),
            .def = static_cast<DefIndex>(weakest->traits.def),
            .subject = weakest};
}

} // namespace

bool is_special_car(const Content& content, DefIndex def) {
    return content.fixtures[def].role == Role::Car && def != content.bastion.block &&
           std::ranges::count(content.bastion.train, def) == 0;
}

float train_speed(const Rules& rules, int gear) {
    return std::min(top_train_speed,
                    rules.train.speed_first + rules.train.speed_step * static_cast<float>(gear));
}

bool are_neighbours(const FixtureTraits& one, Vec2 one_place, const FixtureTraits& other, Vec2 other_place) {
    if ((one.status | other.status) & OnRail)
        return (one.status & other.status & OnRail) && std::abs(one.place - other.place) == 1;
    return within(one_place, other_place, 1.2f * cell_size) && !within(one_place, other_place, cell_size / 2);
}

const FixtureBody* find_base(const Content& content, std::span<const FixtureBody> fixtures) {
    for (const FixtureBody& body : fixtures)
        if (content.fixtures[body.traits.def].role == Role::Base) return &body;
    return nullptr;
}

const FixtureBody* building_at(const Content& content, std::span<const FixtureBody> fixtures, Vec2 point) {
    for (const FixtureBody& body : fixtures)
        if (stands_on_cell(content.fixtures[body.traits.def].role) &&
            within(body.position, cell_centre(point), cell_size / 2))
            return &body;
    return nullptr;
}

Quote quote(const Content& content, const Rules& rules, const BuildSite& site, const Command& command) {
    if (!site.arena.has_rail() || !inside(command.point, 2.f * site.arena.half_size))
        return {Objection::NoPlot};
    switch (command.action) {
    case Action::Construct: return quote_building(content, site, command);
    case Action::Repair:
    case Action::Demolish: return quote_upkeep(content, rules, site, command);
    case Action::AddCar:
    case Action::AddBlock: return quote_car(content, site, command);
    case Action::LevelCar: return quote_level(content, rules, site);
    default:
        return {train_speed(rules, site.train_gear) < top_train_speed ? Objection::None : Objection::AtBest,
                rounded(rules.train.speed_price * (1 + static_cast<float>(site.train_gear) / 2)),
                content.bastion.block};
    }
}

} // namespace throng
