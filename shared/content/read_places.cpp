#include "shared/content/loading.hpp"
#include "shared/content/warnings.hpp"

#include <fmt/core.h>

// Maps, and what stands on them.
namespace throng {
namespace {

constexpr int most_obstacles = 400;
constexpr std::size_t most_starting_cars = 20;

Scatter read_scatter(TableReader& reader) {
    Scatter scatter;
    reader.require({"count"});
    reader.whole("count", scatter.count, 1, most_obstacles);
    reader.number("radius", scatter.radius, 20, 400);
    reader.number("length", scatter.length, 0, 1200);
    reader.number("variety", scatter.variety, 0, 0.5f);
    float angle = 0;
    reader.number("angle", angle, -360, 360);
    if (reader.has("angle")) scatter.angle = angle;
    reader.finish();
    return scatter;
}

void read_ground(TableReader& reader, MapDef& map) {
    reader.require({"width", "height"});
    reader.number("width", map.width, 3000, 30000);
    reader.number("height", map.height, 2200, 30000);
    int obstacles = 0;
    for (TableReader& scatter : reader.tables("obstacle"))
        obstacles += map.obstacles.emplace_back(read_scatter(scatter)).count;
    if (obstacles > most_obstacles)
        reader.complain("obstacle", fmt::format("A map has at most {} obstacles.", most_obstacles));
}

} // namespace

void read_map(Loading& loading, TableReader& reader, MapDef& map) {
    const Content& content = loading.content;
    reader.choice("mode", map.mode, {mode_names.begin(), mode_names.end()});
    if (const Mode lender = mode_maps[index_of(map.mode)].listed_under; lender != map.mode)
        reader.complain("mode", fmt::format("'{}' is played on the maps of '{}'.",
                                            mode_names[index_of(map.mode)], mode_names[index_of(lender)]));
    reader.text("about", map.about, 120);
    reader.number("enemy_count", map.enemy_count, 0.1f, 20);
    reader.number("enemy_hp", map.enemy_hp, 0.1f, 20);
    reader.number("danger_numbers", map.danger_numbers, 0, 1);
    reader.number("danger_strength", map.danger_strength, 0, 1);
    if (map.ground() == Ground::Grid)
        reader.number("beat_seconds", map.beat_seconds, 4, 120);
    else
        read_ground(reader, map);

    reader.words("roster", map.roster, loading.ids("enemy"), "enemy");
    const auto opens = [&](DefIndex kind) { return content.enemies[kind].first_wave == 1; };
    if (!map.roster.empty() && std::ranges::none_of(map.roster, opens))
        reader.complain("roster", "A roster needs an enemy whose 'first_wave' is 1.");

    reader.words("raids", map.raids, loading.ids("raid"), "raid");
    if (reader.has("roster") &&
        loading.is_in_later_file(reader.source_of("roster"), reader.source_of("raids")))
        map.raids.clear();
    reader.words("hazards", map.hazards, loading.ids("hazard"), "hazard");
    for (std::size_t i = 0; i < content.hazards.size() && !reader.has("hazards"); ++i)
        if (content.hazards[i].common) map.hazards.push_back(static_cast<DefIndex>(i));
}

void read_fixture(Loading& loading, TableReader& reader, FixtureDef& fixture) {
    reader.require({"role"});
    reader.choice("role", fixture.role,
                  {"shrine", "relic", "merchant", "spring", "magnet", "hoarder", "altar", "chest", "base",
                   "building", "car"});
    reader.number("radius", fixture.radius, 10, 600);
    reader.number("seconds", fixture.seconds, 0, 120);
    reader.whole("count", fixture.count, 0, 20);
    reader.whole("rewards", fixture.rewards, 0, 5);
    reader.whole("hp", fixture.hp, 1, 1'000'000);
    reader.number("heals", fixture.heals, 0, 1000);
    reader.whole("price", fixture.price, 1, 10000);
    reader.number("price_growth", fixture.price_growth, 0, 2);
    reader.whole("first_wave", fixture.first_wave, 1, 1000);
    reader.word("lends", fixture.lends, loading.ids("ability"), "ability");
    reader.number("strengthens", fixture.strengthens, 0, 5);
    reader.number("quickens", fixture.quickens, 0, 2);
    reader.word("enemy", fixture.enemy, loading.ids("enemy"), "enemy");
    reader.word("weapon", fixture.weapon, loading.ids("weapon"), "weapon");
    if (!is_attractor(fixture.role))
        fixture.abilities = read_owned_abilities(loading, reader, fixture, Caster::Fixture);
    else
        reader.words("casts", fixture.abilities, loading.ids("ability"), "ability");
    if (fixture.abilities.empty() && fixture.weapon != no_def)
        fixture.abilities = loading.content.weapons[fixture.weapon].perk.abilities;

    warn_of_unused_keys(loading, reader, fixture);
    const Role role = fixture.role;
    if (role == Role::Hoarder) reader.require({"enemy", "seconds"});
    if (role == Role::Merchant) reader.require({"seconds"});
    if (role == Role::Spring || role == Role::Base || role == Role::Building) reader.require({"hp"});
    if (role == Role::Building || role == Role::Car) reader.require({"price"});
    if (fixture.count > 0 && !is_attractor(role))
        reader.complain("count", "Only an attractor is placed by 'count'.");
}

void read_bastion(Loading& loading) {
    BastionDef& bastion = loading.content.bastion;
    TableReader reader(loading.sections.at("bastion").layers.at(0), loading.problems);
    reader.require({"base", "block", "ram", "train"});
    reader.word("base", bastion.base, loading.ids("fixture"), "fixture");
    reader.word("block", bastion.block, loading.ids("fixture"), "fixture");
    reader.word("ram", bastion.ram, loading.ids("ability"), "ability");
    reader.words("train", bastion.train, loading.ids("fixture"), "fixture");

    const auto expect = [&](const char* key, DefIndex def, Role role, const char* noun) {
        if (def != no_def && loading.content.fixtures[def].role != role)
            reader.complain(
                key, fmt::format("The role of '{}' must be '{}'.", loading.content.fixtures[def].id, noun));
    };
    expect("base", bastion.base, Role::Base, "base");
    expect("block", bastion.block, Role::Car, "car");
    for (const DefIndex car : bastion.train) expect("train", car, Role::Car, "car");
    if (bastion.train.empty() || bastion.train.size() > most_starting_cars)
        reader.complain("train", fmt::format("The train starts with 1 to {} cars.", most_starting_cars));
    reader.finish();
}

} // namespace throng
