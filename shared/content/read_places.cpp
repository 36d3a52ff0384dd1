#include "shared/content/loading.hpp"
#include "shared/content/warnings.hpp"

#include "shared/math/trig.hpp"

#include <fmt/core.h>

// Maps, and what stands on them.
namespace throng {
namespace {

constexpr int most_obstacles = 400;
constexpr std::size_t most_starting_cars = 20;
constexpr std::size_t longest_plan = 128, most_marks = 4000, most_kinds_of_terrain = 32;
constexpr Vec2 smallest_field{3000, 2200};
constexpr float widest_field = 30000;
/// Nothing solid may reach this near to where the players start.
constexpr float clear_start = 120;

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

/// Empty if nothing is wrong with it.
std::string fault_of_plan(const Content& content, const MapDef& map) {
    const std::size_t columns = map.plan[0].size(), rows = map.plan.size();
    if (std::max(columns, rows) > longest_plan)
        return fmt::format("A plan is at most {} marks each way.", longest_plan);
    std::size_t marks = 0;
    for (std::size_t y = 0; y < rows; ++y) {
        const std::string& row = map.plan[y];
        for (std::size_t x = 0; x < row.size(); ++x) {
            if (row[x] == '.') continue;
            const auto kind = std::ranges::find(map.terrain, row[x],
                                                [&](DefIndex def) { return content.terrain[def].mark; });
            if (kind == map.terrain.end())
                return fmt::format("Mark {} in row {} of the plan is not one of this map's 'terrain'.", x + 1,
                                   y + 1);
            const TerrainDef& terrain = content.terrain[*kind];
            const Vec2 place = (Vec2(x, y) - Vec2(columns - 1, rows - 1) / 2.f) * map.tile;
            if (terrain.solid && length(place) < terrain.radius_on(map.tile) + terrain.jitter +
                                                     std::max(clear_start, map.tile))
                return fmt::format("Mark {} in row {} of the plan is in the middle, where the players start.",
                                   x + 1, y + 1);
            ++marks;
        }
        if (row.size() != columns)
            return fmt::format("Row {} of the plan has {} marks, and the first has {}.", y + 1, row.size(),
                               columns);
    }
    if (marks > most_marks) return fmt::format("A plan has at most {} marks besides '.'.", most_marks);
    if (map.ground() == Ground::Grid)
        return columns == grid_columns && rows == grid_rows
                   ? ""
                   : fmt::format("This mode's plan is {} marks by {}.", grid_columns, grid_rows);
    const Vec2 size = Vec2(columns, rows) * map.tile;
    return size.x >= smallest_field.x && size.y >= smallest_field.y && inside(size, Vec2(widest_field))
               ? ""
               : fmt::format(
                     "The plan is {} by {} pixels. A map is at least {} by {}, and at most {} each way.",
                     size.x, size.y, smallest_field.x, smallest_field.y, widest_field);
}

void clear_unknown_marks(const Content& content, MapDef& map) {
    const auto is_unknown = [&](char mark) {
        return std::ranges::count(map.terrain, mark,
                                  [&](DefIndex def) { return content.terrain[def].mark; }) == 0;
    };
    for (std::string& row : map.plan) std::ranges::replace_if(row, is_unknown, '.');
}

void read_plan(Loading& loading, TableReader& reader, MapDef& map) {
    if (map.ground() == Ground::Grid)
        map.tile = cell_size;
    else
        reader.number("tile", map.tile, 80, 400);
    reader.words("terrain", map.terrain, loading.ids("terrain"), "terrain");
    if (map.terrain.size() > most_kinds_of_terrain)
        reader.complain("terrain",
                        fmt::format("A map has at most {} kinds of terrain.", most_kinds_of_terrain));
    reader.rows("plan", map.plan);
    if (map.plan.empty()) return;
    if (map.ground() == Ground::Field) {
        map.width = map.tile * static_cast<float>(map.plan[0].size());
        map.height = map.tile * static_cast<float>(map.plan.size());
    }
    // A mod that gives the map another mode, size or obstacles means to replace its ground.
    if (std::ranges::any_of(std::array{"mode", "width", "height", "obstacle"}, [&](const char* key) {
            return reader.has(key) &&
                   loading.is_in_later_file(reader.source_of(key), reader.source_of("plan"));
        }))
        return map.plan.clear();
    if (loading.has_removed("terrain") && map.terrain.size() < reader.texts("terrain", max_id_bytes).size())
        clear_unknown_marks(loading.content, map);
    if (const std::string fault = fault_of_plan(loading.content, map); !fault.empty())
        reader.complain("plan", fault);
    reader.note_unused({"width", "height"}, "beside a plan", loading.content.warnings);
}

void read_ground(TableReader& reader, MapDef& map) {
    if (map.width == 0) reader.require({"width", "height"});
    Vec2 size{map.width, map.height};
    reader.number("width", size.x, smallest_field.x, widest_field);
    reader.number("height", size.y, smallest_field.y, widest_field);
    if (map.plan.empty()) {
        map.width = size.x;
        map.height = size.y;
    }
    int obstacles = 0;
    for (TableReader& scatter : reader.tables("obstacle"))
        obstacles += map.obstacles.emplace_back(read_scatter(scatter)).count;
    if (obstacles > most_obstacles)
        reader.complain("obstacle", fmt::format("A map has at most {} obstacles.", most_obstacles));
}

void read_floor(Loading& loading, TableReader& reader, TerrainDef& terrain) {
    reader.number("player_speed", terrain.player_speed, 0.5f, 2);
    float drift = 0, angle = 0;
    // The slowest player can still walk against it.
    reader.number("drift", drift, 0, 150);
    reader.number("angle", angle, -360, 360);
    terrain.drift = unit_at(angle * (pi / 180)) * drift;
    reader.flag("gate", terrain.gate);
    reader.number("seconds", terrain.seconds, 0, 600);
    reader.number("rest_seconds", terrain.rest_seconds, 0, 600);
    if (terrain.gate) reader.require({"seconds"});
    for (TableReader& effect : reader.tables("effect")) {
        AbilityDef ability = read_ability(loading, effect, Caster::Hazard);
        ability.id = terrain.id + ".effect";
        ability.look = terrain.look;
        effect.finish();
        terrain.ability = loading.add_ability(std::move(ability), effect.source());
    }
}

} // namespace

void read_terrain(Loading& loading, TableReader& reader, TerrainDef& terrain) {
    std::string mark = "#";
    reader.require({"mark"});
    reader.text("mark", mark, 8);
    if (mark.size() == 1 && mark != ".")
        terrain.mark = mark[0];
    else
        reader.complain("mark", "A mark is one Latin letter, digit or sign, other than '.'.");
    reader.flag("deep", terrain.deep);
    reader.flag("solid", terrain.solid);
    terrain.solid |= terrain.deep;
    reader.flag("joins", terrain.joins);
    reader.flag("abuts", terrain.abuts);
    reader.number("radius", terrain.radius, 20, 400);
    reader.number("chance", terrain.chance, 0, 1);
    reader.number("jitter", terrain.jitter, 0, 200);
    reader.number("variety", terrain.variety, 0, 0.5f);
    if (!terrain.solid) read_floor(loading, reader, terrain);
}

void read_map(Loading& loading, TableReader& reader, MapDef& map) {
    const Content& content = loading.content;
    reader.choice("mode", map.mode, {mode_names.begin(), mode_names.end()});
    if (const Mode lender = mode_maps[index_of(map.mode)].listed_under; lender != map.mode)
        reader.complain("mode", fmt::format("'{}' is played on the maps of '{}'.",
                                            mode_names[index_of(map.mode)], mode_names[index_of(lender)]));
    reader.text("about", map.about, 120);
    reader.number("enemy_count", map.enemy_count, 0.1f, 20);
    reader.number("enemy_hp", map.enemy_hp, 0.1f, 20);
    reader.number("late_enemy_hp", map.late_enemy_hp, 0.1f, 20);
    reader.number("danger_numbers", map.danger_numbers, 0, 1);
    reader.number("danger_strength", map.danger_strength, 0, 1);
    read_plan(loading, reader, map);
    if (map.ground() == Ground::Grid)
        reader.number("beat_seconds", map.beat_seconds, 4, 120);
    else
        read_ground(reader, map);

    reader.counted_words("roster", map.roster, loading.ids("enemy"), "enemy");
    const auto opens = [&](DefIndex kind) { return content.enemies[kind].first_wave == 1; };
    if (loading.has_removed("enemy") && std::ranges::none_of(map.roster, opens)) map.roster.clear();
    if (!map.roster.empty() && std::ranges::none_of(map.roster, opens))
        reader.complain("roster", "A roster needs an enemy whose 'first_wave' is 1.");

    reader.words("raids", map.raids, loading.ids("raid"), "raid");
    if (reader.has("roster") &&
        loading.is_in_later_file(reader.source_of("roster"), reader.source_of("raids")))
        map.raids.clear();
    if (const auto chaff = std::ranges::find(content.enemies, true, &EnemyDef::chaff);
        chaff != content.enemies.end())
        map.chaff = static_cast<DefIndex>(chaff - content.enemies.begin());
    reader.spare_word("chaff", map.chaff, loading.ids("enemy"), "enemy");
    loading.read_boss_name(reader, "boss", map.boss);
    reader.words("events", map.events, loading.ids("event"), "event");
    reader.words("hazards", map.hazards, loading.ids("hazard"), "hazard");
    for (std::size_t i = 0; i < content.hazards.size() && !reader.has("hazards"); ++i)
        if (content.hazards[i].common) map.hazards.push_back(static_cast<DefIndex>(i));
}

void read_fixture(Loading& loading, TableReader& reader, FixtureDef& fixture) {
    reader.require({"role"});
    reader.choice("role", fixture.role,
                  {"shrine", "relic", "merchant", "spring", "magnet", "hoarder", "altar", "chest", "site",
                   "base", "building", "car"});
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
    TableReader reader = loading.reader_of("bastion");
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
    if (bastion.train.empty() && loading.has_removed("fixture")) bastion.train = {bastion.block};
    if (bastion.train.empty() || bastion.train.size() > most_starting_cars)
        reader.complain("train", fmt::format("The train starts with 1 to {} cars.", most_starting_cars));
    loading.finish(reader, "bastion", "bastion");
}

} // namespace throng
