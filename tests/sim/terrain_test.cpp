#include "shared/bot/pathfinder.hpp"
#include "shared/sim/state/gates.hpp"
#include "shared/sim/systems/abilities/effects.hpp"
#include "shared/sim/systems/abilities/floors.hpp"
#include "shared/sim/systems/horde/statuses.hpp"
#include "tests/sim/places.hpp"

#include <set>

using namespace throng;

namespace {

/// From the obstacles themselves, with no index.
float gap_to_obstacles(const Arena& arena, Vec2 point, bool with_pits = true) {
    float least = 1e9f;
    for (const Obstacle& obstacle : arena.obstacles)
        if (inside(point - obstacle.centre, obstacle.extent() + 50.f) &&
            (with_pits || !built_in_content()->terrain[obstacle.terrain].deep))
            least = std::min(least, obstacle.gap_to(point));
    return least;
}

/// The places where a player fits, but to which none can walk from the start.
int count_cut_off(const Arena& arena) {
    const Lattice lattice(arena.half_size - player_body_radius - 8.f, 16);
    enum : std::uint8_t { Free, Solid, Reached };
    std::vector<std::uint8_t> cells(lattice.size());
    for (const Obstacle& obstacle : arena.obstacles)
        lattice.cover(obstacle.centre, obstacle.extent() + player_body_radius, [&](int cell, Vec2 centre) {
            if (obstacle.gap_to(centre) < player_body_radius) cells[cell] = Solid;
        });
    for (std::vector<int> frontier{lattice.cell_of({})}; !frontier.empty();) {
        const int cell = frontier.back();
        frontier.pop_back();
        if (cells[cell] != Free) continue;
        cells[cell] = Reached;
        lattice.cover(lattice.centre_of(cell), Vec2(lattice.pitch),
                      [&](int next, Vec2) { frontier.push_back(next); });
    }
    return static_cast<int>(std::ranges::count(cells, Free));
}

/// An empty playground whose plan has these rows in its middle, on tiles of 160.
Playground on_plan(const std::vector<std::string>& rows, const std::string& terrain,
                   const std::string& more = "") {
    constexpr std::size_t side = 21;
    std::string plan;
    for (std::size_t y = 0; y < side; ++y) {
        const std::size_t row = y - (side - rows.size()) / 2;
        const std::string marks = row < rows.size() ? rows[row] : ".";
        const std::string margin((side - marks.size()) / 2, '.');
        plan.append(margin).append(marks).append(margin).append("\n");
    }
    Playground ground = Playground::empty(more + "\n[map.test]\nname = 'Test'\nterrain = [" + terrain +
                                          "]\nplan = '''\n" + plan + "'''");
    const DefIndex map = find_def(ground.world.content->maps, "test");
    for (std::uint64_t seed = 0; seed == 0 || ground.world.arena.flip != Vec2(1, 1); ++seed)
        ground.world.arena = make_arena(*ground.world.content, map, Random{seed});
    return ground;
}

void walk(Playground& ground, Vec2 direction, float seconds) {
    ground.input.frames[0] = frame_of({direction});
    ground.run(to_ticks(seconds));
    ground.input.frames[0] = {};
}

} // namespace

TEST_CASE("there are ten maps, at least three for each mode, and each has a boss and a tool of its own") {
    const Content& content = *built_in_content();
    CHECK(content.maps.size() == 10);
    for (const Mode mode : {Mode::Waves, Mode::Horde, Mode::Bastion})
        CHECK(maps_for(content, mode).size() >= 3);
    for (const MapDef& map : content.maps) {
        INFO(map.id);
        REQUIRE(map.boss != no_def);
        CHECK(content.enemies[map.boss].boss);
        CHECK(std::ranges::count(content.maps, map.boss, &MapDef::boss) == 1);
        CHECK(std::ranges::any_of(map.terrain, [&](DefIndex def) {
            return content.terrain[def].deep || content.terrain[def].ability != no_def;
        }));
    }
}

TEST_CASE("every open place on every map can be reached, by a player and by the horde") {
    const auto map = static_cast<DefIndex>(GENERATE(range(0, 10)));
    INFO(built_in_content()->maps[map].id);
    Random random{map};
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        INFO("seed " << seed);
        const Arena arena = make_arena(*built_in_content(), map, Random{seed});
        REQUIRE(count_cut_off(arena) == 0);
        const Terrain& terrain = *arena.terrain;
        FlowField field;
        field.spread(terrain, std::array{terrain.nearest_open_cell({})}, 1e6f, {}, {});
        int lost = 0;
        for (int i = 0; i < 400; ++i) {
            const Vec2 place = any_place(arena, random);
            const int cell = terrain.open_cell_by(place);
            lost +=
                gap_to_obstacles(arena, place) >= player_body_radius && (cell < 0 || field.at(cell).goal == 0)
                    ? 1
                    : 0;
        }
        REQUIRE(lost == 0);
    }
}

TEST_CASE("a map varies with the seed") {
    const auto map = static_cast<DefIndex>(GENERATE(range(0, 10)));
    std::set<float> layouts;
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const Arena arena = make_arena(*built_in_content(), map, Random{seed});
        float sum = arena.rail.length();
        for (const Obstacle& obstacle : arena.obstacles) sum += length(obstacle.centre + Vec2(300, 700));
        layouts.insert(sum);
    }
    CHECK(layouts.size() >= 2);
}

TEST_CASE("no enemy ends up inside a wall or stuck, however it is thrown about") {
    const auto map = static_cast<DefIndex>(GENERATE(range(0, 10)));
    const std::uint64_t seed = GENERATE(1, 2);
    INFO(built_in_content()->maps[map].id << ", seed " << seed);
    Playground ground = on_map(map, seed);
    World& world = ground.world;
    Random random{seed};
    const Vec2 me = ground.me().position();
    for (int i = 0; i < 160; ++i)
        ground.spawn(clamped(me + random.in_disc(1) * view_half_size, world.arena.half_size),
                     std::array{"runner", "runner", "giant", "chaff"}[i % 4]);
    const Crowd& crowd = world.horde.crowd;
    const DefIndex ability = world.content->bastion.ram;
    float least_gap = 1e9f;
    for (Tick tick = 0; tick < to_ticks(70) && crowd.count() > 0; ++tick) {
        ground.me().motion.position = me;
        ground.run(1);
        for (Row row = 0; row < crowd.rows(); ++row) {
            if (!crowd.alive(row)) continue;
            if (tick % 5 == 0)
                least_gap = std::min(least_gap, gap_to_obstacles(world.arena, crowd.position(row), false));
            if (within(crowd.position(row), me, 70)) {
                dismiss(world, row);
            } else if (tick < to_ticks(4) && random.chance(0.02f) && !crowd.is_chaff(row)) {
                const Vec2 from = crowd.position(row) + random.direction();
                shove(world, row, from, random.between(300, 1500));
                push(world, {.ability = ability, .root = ability}, row, from);
                note_status_change(world, row);
            }
        }
    }
    CHECK(least_gap > 0);
    std::string left;
    for (Row row = 0; row < crowd.rows() && left.size() < 200; ++row)
        if (crowd.alive(row))
            left += fmt::format("{} at {:.0f},{:.0f} ", world.content->enemies[world.horde.at(row).kind].id,
                                crowd.x[row], crowd.y[row]);
    INFO(left);
    CHECK(crowd.count() == 0);
}

TEST_CASE("no walk or dash enters an obstacle, and a player can always walk on") {
    const auto map = static_cast<DefIndex>(GENERATE(range(0, 10)));
    INFO(built_in_content()->maps[map].id);
    const Arena arena = make_arena(*built_in_content(), map, Random{map});
    Random random{3};
    float least_gap = 1e9f;
    int stuck = 0;
    for (const Obstacle& target : arena.obstacles) {
        const Vec2 aim = target.centre + target.arm * random.between(-1, 1);
        PlayerMotion motion{
            arena.confined(aim + random.direction() * (target.radius + 60), player_body_radius)};
        const InputFrame frame = frame_of({direction_of(aim - motion.position), DashButton});
        for (int tick = 0; tick < 40; ++tick) {
            move_player(motion, {400, 1200, 9, 20}, arena, frame);
            least_gap = std::min(least_gap, gap_to_obstacles(arena, motion.position));
        }
        Pathfinder pathfinder;
        for (int tick = 0; tick < 3000 && !within(motion.position, {}, 60); ++tick)
            move_player(motion, {400}, arena, frame_of({pathfinder.toward(arena, motion.position, {})}));
        stuck += within(motion.position, {}, 60) ? 0 : 1;
    }
    CHECK(least_gap == Approx(player_body_radius).margin(1.1));
    CHECK(stuck == 0);
}

TEST_CASE("the horde walks out of a blind alley to get round, and flyers go over") {
    Playground ground =
        on_plan({".......####", ".......#...", ".......#...", ".......#...", ".......####"}, "'wall'");
    const Handle walker = ground.spawn({400, 0}, "runner"), flyer = ground.spawn({400, 0}, "flyer");
    float furthest = 0;
    for (Tick tick = 0; tick < to_ticks(16); ++tick) {
        ground.run(1);
        furthest = std::max(furthest, ground.position(walker).x);
        if (tick == to_ticks(4)) CHECK(ground.position(flyer).x < 100);
    }
    CHECK(furthest > 830);
    CHECK(length(ground.position(walker)) < 60);
}

TEST_CASE("a conveyor carries a player and an enemy alike, and the enemy into a pit") {
    Playground ground = on_plan({"..>>>>>>>>F"}, "'belt_east', 'furnace'");
    const Handle rider = ground.spawn({300, 0});
    ground.run(to_ticks(1));
    CHECK(ground.me().position().x == Approx(130).margin(2));
    CHECK(ground.position(rider).x == Approx(430).margin(20));
    ground.run(to_ticks(6));
    CHECK(!ground.world.horde.holds(rider));
    CHECK(ground.world.run.kills == 1);
    CHECK(ground.me().position().x == Approx(800 - 0.57 * 160 - player_body_radius).margin(1));
}

TEST_CASE("an enemy walks round a chasm, but one that is thrown falls in and counts as a kill") {
    Playground ground = on_plan({"......X"}, "'chasm'",
                                test_weapon("{ cooldown = 60, range = 340, damage = 1, knockback = 700 }"));
    const Handle walker = ground.spawn({700, 0}, "runner");
    ground.run(to_ticks(2));
    const Handle thrown = ground.spawn({330, 0});
    ground.run(to_ticks(6));
    CHECK(!ground.world.horde.holds(thrown));
    CHECK(ground.me().tally.kills == 1);
    CHECK(length(ground.position(walker)) < 60);
}

TEST_CASE("floors give enemies their statuses, and change a player's pace") {
    Playground ground = on_plan({"%%...--------"}, "'pitch', 'ice'", "[terrain.pitch]\nchance = 1");
    const Handle oiled = ground.spawn({-900, 0}), chilled = ground.spawn({900, 0}),
                 dry = ground.spawn({0, 500});
    walk(ground, {1, 0}, 1);
    CHECK(ground.me().position().x == Approx(230).margin(2));
    CHECK(ground.enemy(oiled).reagents() == (bit_of(Reagent::Oil) | bit_of(Reagent::Chill)));
    CHECK(ground.enemy(chilled).reagents() == bit_of(Reagent::Chill));
    CHECK(ground.enemy(dry).reagents() == 0);
}

TEST_CASE("the shallows hurt only while they are flooded") {
    Playground ground = on_plan({",,,,,"}, "'shallows'");
    const Handle wader = ground.spawn({300, 0});
    ground.run(to_ticks(20.5f));
    CHECK(ground.wounds(wader) == 0);
    ground.run(to_ticks(10));
    const int drowned = ground.wounds(wader);
    CHECK(drowned > 200);
    ground.run(to_ticks(15));
    CHECK(ground.wounds(wader) == drowned);
}

TEST_CASE("a gate falls behind a player, holds the horde for a while, and then rests") {
    Playground ground = on_plan({"....#", "....#", "....=", "....#", "....#"}, "'gate', 'wall'");
    const Handle chaser = ground.spawn({-300, 0}, "walker");
    walk(ground, {1, 0}, 2.4f);
    CHECK(ground.count(EventType::GateFell) == 1);
    ground.enemy(chaser).speed = 200;
    note_status_change(ground.world, ground.world.horde.crowd.row_of(chaser));
    ground.run(to_ticks(4));
    CHECK(gate_states(ground.world).shut == 1);
    CHECK(ground.position(chaser).x == Approx(320 - 22 - 11).margin(3));
    ground.run(to_ticks(2));
    CHECK(ground.position(chaser).x > 400);
    walk(ground, {-1, 0}, 2);
    CHECK(gate_states(ground.world).resting == 1);
    CHECK(ground.count(EventType::GateFell) == 1);
}

TEST_CASE("a plan reads the same with spaces, blank lines and CRLF, and its faults are named") {
    const auto with_plan = [](const std::string& row, const std::string& end, int rows = 21) {
        std::string text = "[map.test]\nname = 'Test'\nterrain = ['wall']\nplan = '''" + end;
        for (int y = 0; y < rows; ++y) text += (y == 10 ? row : "##" + std::string(19, '.')) + end;
        return with_mod(text + "'''");
    };
    const auto plan_of = [](const SharedContent& content) { return content->maps.back().plan; };
    const std::string row = "#" + std::string(20, '.');
    CHECK(plan_of(with_plan(" #  " + row.substr(1) + "\t", " \r\n\r\n")) == plan_of(with_plan(row, "\n")));
    CHECK_THROWS_WITH(with_plan(row + ".", "\n"),
                      ContainsSubstring("Row 11 of the plan has 22 marks, and the first has 21."));
    CHECK_THROWS_WITH(with_plan("..é" + row.substr(3), "\n"),
                      ContainsSubstring("Mark 3 in row 11 of the plan is not one of"));
    CHECK_THROWS_WITH(with_plan("..........#..........", "\n"), ContainsSubstring("where the players start"));
    CHECK_THROWS_WITH(with_plan(row, "\n", 5), ContainsSubstring("A map is at least 3000 by 2200"));
    CHECK_THROWS_WITH(with_plan(row, "\n", 129), ContainsSubstring("at most 128 marks each way"));
}

TEST_CASE("a mod that resizes a map or scatters obstacles over it replaces its plan") {
    const SharedContent content =
        with_mod("[map.orchard]\nwidth = 4000\n[[map.orchard.obstacle]]\ncount = 9");
    const Arena arena = arena_of(*content, {.mode = Mode::Horde});
    CHECK(arena.half_size == Vec2(2000, 3600));
    CHECK(arena.obstacles.size() == 9);
    CHECK(arena.patches.empty());
}

TEST_CASE("the modding page's map and enemy load without a warning, and can be played") {
    const std::string mod = documented_mod("[enemy.drummer]") + documented_mod("[map.yard]");
    const SharedContent content = with_mod(mod);
    CHECK(content->warnings.empty());
    const auto map = static_cast<DefIndex>(maps_for(*content, Mode::Waves).size() - 1);
    Playground ground(1, content, {.map = map, .seed = 1});
    CHECK(ground.world.map().id == "yard");
    CHECK(ground.world.arena.half_size == Vec2(1800, 1400));
    ground.run_until(Phase::Shop);
    CHECK(ground.world.run.kills > 0);

    Playground bare = Playground::empty(mod);
    const Handle drummer = bare.spawn({900, 0}, "drummer"), listener = bare.spawn({700, 100});
    bare.run(to_ticks(3));
    CHECK(bare.enemy(listener).rally.at(bare.world.time) == 0);
    bare.enemy(drummer).hp = 1;
    bare.run(to_ticks(0.5f));
    CHECK(bare.enemy(listener).rally.at(bare.world.time) == 0.5f);
}
