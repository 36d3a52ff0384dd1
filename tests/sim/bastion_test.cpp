#include "shared/bot/bot_run.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/prices.hpp"
#include "shared/sim/systems/fixtures/buildings.hpp"
#include "shared/sim/systems/fixtures/train.hpp"
#include "tests/sim/playground.hpp"

#include <set>

using namespace throng;

namespace {

constexpr Vec2 plot{cell_size, 0};
constexpr float any_price = 1e6f;

/// In its time to prepare, so that nothing spawns or fires.
struct Yard : Playground {
    explicit Yard(int players = 1, std::uint64_t seed = 1)
        : Playground(players, with_mod("[enemy.dummy]\nname = 'Dummy'\nhp = 1000\nspeed = 0\nweight = 0"),
                     {.mode = Mode::Bastion, .seed = seed}) {
        world.run.phase_ends = to_ticks(3600);
        for (Player& player : world.players) {
            player.gold = 1000;
            player.stats[Stat::CritChance] = 0;
        }
    }

    DefIndex def(std::string_view id) const { return find_def(world.content->fixtures, id); }
    Command construct(std::string_view id, Vec2 at = plot) const {
        return {Action::Construct, def(id), 0, at, any_price};
    }
    Fixture& newest() { return world.fixtures.details.back(); }
};

float distance_to_path(const std::vector<Vec2>& path, Vec2 point) {
    float least = 1e9f;
    for (std::size_t i = 1; i < path.size(); ++i)
        least = std::min(
            least,
            length(Obstacle{(path[i] + path[i - 1]) / 2.f, (path[i] - path[i - 1]) / 2.f}.offset_of(point)));
    return least;
}

} // namespace

TEST_CASE("Bastion's packs and rams follow their formulas") {
    CHECK(pack_size(built_in_content()->rules, beat_pressure(1)) == 5);
    CHECK(pack_size(built_in_content()->rules, beat_pressure(9)) == 16);
    CHECK(pack_size(built_in_content()->rules, beat_pressure(18)) == 27);
    CHECK(pack_hp(built_in_content()->rules, beat_pressure(1)) == 60);
    CHECK(pack_hp(built_in_content()->rules, beat_pressure(18)) == 625);
    CHECK(ram_force(400) == 1);
    CHECK(ram_force(2000) == 4);

    Yard yard;
    yard.world.mode->jump_stages(yard.world, 17);
    const float raid_hp = yard.world.content->raids.at(yard.world.demand.raid).enemy_hp;
    for (int i = 0; i < 50; ++i) {
        const Enemy& raider = yard.enemy(yard.spawn({900, 0}, "raider"));
        CHECK(raider.hp == Approx(625 * yard.world.map().enemy_hp * raid_hp).margin(1));
        CHECK(raider.speed == Approx(128.5).margin(25.7));
    }
}

TEST_CASE("cars follow the head's path, 48 px apart, at every speed") {
    Yard yard(1, GENERATE(1U, 2U, 3U));
    World& world = yard.world;
    world.train.gear = GENERATE(0, 2, 4, 8);
    for (int i = 0; i < 10; ++i) add_car(world, world.content->bastion.block, 0);
    yard.run(60);
    std::vector<Vec2> head_path;
    float slowest = 1e9f, fastest = 0;
    for (Tick tick = 0; tick < to_ticks(9); ++tick) {
        yard.run(1);
        head_path.push_back(fixture_position(world, 0));
        slowest = std::min(slowest, world.train.speed);
        fastest = std::max(fastest, world.train.speed);
    }
    CHECK(fastest == Approx(train_speed(world.rules, world.train.gear)).epsilon(0.1));
    CHECK(slowest < 0.95f * fastest);

    float farthest_off = 0, worst_gap = 0;
    for (int tick = 0; tick < 100; ++tick) {
        yard.run(1);
        Vec2 ahead = fixture_position(world, 0);
        for (std::size_t row = 1; row < world.fixtures.rows(); ++row) {
            if (world.fixture_def(row).role != Role::Car) continue;
            const Vec2 car = fixture_position(world, row);
            farthest_off = std::max(farthest_off, distance_to_path(head_path, car));
            worst_gap = std::max(worst_gap, std::abs(distance(std::exchange(ahead, car), car) - 48));
        }
    }
    // The head's path is known only at each tick, and a chord cuts a curve.
    CHECK(farthest_off < 1);
    CHECK(worst_gap < 1);
}

TEST_CASE("the track stays on the grid and leaves plots round the base") {
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
        const Arena arena = arena_of(*built_in_content(), {.mode = Mode::Bastion, .seed = seed});
        REQUIRE(arena.half_size == Vec2(19 * 48, 11 * 48));
        for (const Vec2 side : {plot, -plot, perpendicular(plot), -perpendicular(plot)})
            REQUIRE(arena.has_plot(side));
        REQUIRE(std::ranges::all_of(arena.rail.points,
                                    [&](Vec2 point) { return inside(point, arena.half_size - cell_size); }));
    }
}

TEST_CASE("a car rams once for 15, half outward and half onward, and harder at speed") {
    const auto ram = [](int gear) {
        Yard yard;
        World& world = yard.world;
        world.train.gear = gear;
        for (std::size_t row = 1; row < 6; ++row) world.fixtures.remove(row);
        yard.run(90);
        const Handle dummy = yard.spawn(world.arena.rail.at(world.train.distance + 90));
        const int whole = yard.enemy(dummy).hp;
        for (int tick = 0; tick < 60 && yard.wounds(dummy) == 0; ++tick) yard.run(1);
        const Vec2 push = world.horde.crowd.velocity(world.horde.crowd.row_of(dummy));
        const Vec2 heading = world.arena.rail.heading_at(world.train.distance);
        CHECK(dot(direction_of(push), heading) == Approx(0.707).margin(0.02));
        CHECK(dot(push - heading * dot(push, heading), yard.position(dummy)) > 0);
        yard.run(30);
        CHECK(yard.enemy(dummy).hp == whole - 15);
        return length(push);
    };
    CHECK(ram(8) > 3 * ram(0));
}

TEST_CASE("surges come only from the marked side, and never from the top or the bottom") {
    const Mode mode = GENERATE(Mode::Bastion, Mode::Horde);
    std::set<int> sides;
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        Playground ground(1, built_in_content(), {.mode = mode, .seed = seed});
        World& world = ground.world;
        ground.me().god = true;
        ground.me().voter = false;
        world.mode->jump_stages(world, mode == Mode::Bastion ? 8 : 1);
        if (mode == Mode::Horde) world.run.phase_started -= to_ticks(40);
        int surgers = 0;
        for (Tick tick = 0; tick < to_ticks(mode == Mode::Horde ? 15 : 6); ++tick) {
            // With the trickle held back, whatever appears is the surge.
            clear_field(world);
            world.director.groups_owed = world.director.formations_owed = 0;
            ground.run(1);
            REQUIRE(is_surge_beat(world.director.beat));
            const Crowd& crowd = world.horde.crowd;
            for (Row row = 0; row < crowd.rows(); ++row) {
                if (!crowd.alive(row) || crowd.is_chaff(row)) continue;
                ++surgers;
                REQUIRE(crowd.x[row] * static_cast<float>(world.director.surge_side) > 900);
                REQUIRE(std::abs(crowd.y[row]) < 545);
            }
        }
        CHECK(surgers > 30);
        sides.insert(world.director.surge_side);
    }
    CHECK(sides == std::set{-1, 1});
}

TEST_CASE("two players who buy the same cell in the same tick are charged once") {
    Yard yard(2);
    const std::size_t before = yard.world.fixtures.rows();
    yard.input.commands = {{0, yard.construct("tower")}, {1, yard.construct("wall", plot + 20.f)}};
    yard.run(1);
    CHECK(yard.world.fixtures.rows() == before + 1);
    CHECK(yard.me().gold == static_cast<float>(1000 - yard.world.content->fixtures[yard.def("tower")].price));
    CHECK(yard.world.players[1].gold == 1000);
}

TEST_CASE("nobody pays more than the price they saw, or for what cannot be done") {
    Yard yard(2);
    const Command faster{.action = Action::SpeedUp, .value = yard.world.rules.train.speed_price};
    yard.input.commands = {{1, faster}, {0, faster}};
    yard.run(1);
    CHECK(yard.world.train.gear == 1);

    const std::size_t before = yard.world.fixtures.rows();
    for (const Command& command :
         {yard.construct("wall", {}), yard.construct("wall", yard.world.arena.rail.at(0)),
          yard.construct("wall", {5000, 0}), yard.construct("wall", {1e30f, 0}), yard.construct("base"),
          yard.construct("nothing"), Command{Action::Construct, yard.def("wall"), 0, plot, std::nanf("")},
          Command{.action = Action::Demolish}, Command{.action = Action::Repair, .value = any_price}})
        yard.order(command);
    CHECK(yard.me().gold == 1000);
    yard.me().gold = 1;
    yard.order(yard.construct("wall"));
    CHECK(yard.world.fixtures.rows() == before);

    Playground waves;
    waves.me().gold = 1000;
    waves.order({.action = Action::AddCar, .value = any_price});
    CHECK(waves.world.fixtures.rows() == 0);
}

TEST_CASE("a wall stops and throws back what strikes it, and can be repaired and sold by its builder") {
    Yard yard(2);
    yard.order(yard.construct("wall"));
    const Handle raider = yard.spawn({180, 0}, "raider");
    float nearest = 1e9f, fastest_back = 0;
    for (int tick = 0; tick < 300; ++tick) {
        yard.run(1);
        nearest = std::min(nearest, yard.position(raider).x);
        fastest_back =
            std::max(fastest_back, yard.world.horde.crowd.vx[yard.world.horde.crowd.row_of(raider)]);
    }
    CHECK(nearest > plot.x + building_half_size);
    CHECK(fastest_back > 200);
    CHECK(yard.newest().hp <= 460);

    clear_field(yard.world);
    yard.order({Action::Repair, 0, 0, plot, any_price}, 1);
    CHECK(yard.newest().hp == 500);
    CHECK(yard.world.players[1].gold < 1000);
    yard.order({.action = Action::Demolish, .point = plot}, 1);
    CHECK(yard.count(EventType::Sold) == 0);
    yard.order({.action = Action::Demolish, .point = plot});
    CHECK(yard.me().gold == 1000 - 8 + 4);
}

TEST_CASE("each working building does its job") {
    Yard yard;
    World& world = yard.world;
    for (std::size_t row = 0; row < 6; ++row) world.fixtures.remove(row);
    yard.me().armed.clear();
    const std::string id = GENERATE("tower", "mine", "slowing_field", "repair_post");
    world.run.stage = 6;
    yard.order(yard.construct(id));
    Fixture& base = world.fixtures.details[0];
    base.hp = 100;
    world.run.phase = Phase::Combat;
    const Handle dummy = yard.spawn(plot + Vec2(80, 0));
    yard.run(61);
    CHECK((yard.wounds(dummy) > 0) == (id == "tower" || id == "mine"));
    CHECK(((yard.enemy(dummy).status & Slowed) != 0) == (id == "slowing_field"));
    CHECK((base.hp > 100) == (id == "repair_post"));
}

TEST_CASE("tools arrive with their beat, and a special car is bought by name") {
    Yard yard;
    const std::size_t before = yard.world.fixtures.rows();
    const Command ice_car{Action::AddCar, static_cast<DefIndex>(yard.def("ice_car") + 1), 0, {}, any_price};
    for (const int stage : {1, 5}) {
        yard.world.run.stage = stage;
        yard.order(yard.construct("brazier"));
        yard.order(ice_car);
        CHECK(yard.world.fixtures.rows() == before + (stage == 1 ? 0 : 2));
    }
    CHECK(yard.newest().def == yard.def("ice_car"));
}

TEST_CASE("a building lends its status and its strength only to a neighbour") {
    const auto shot_by_tower = [](std::string_view aid, Vec2 place) {
        Yard yard;
        for (std::size_t row = 0; row < 6; ++row) yard.world.fixtures.remove(row);
        yard.me().armed.clear();
        yard.world.run.stage = 9;
        yard.order(yard.construct("tower"));
        add_building(yard.world, yard.def(aid), place, 0);
        yard.world.run.phase = Phase::Combat;
        const Handle dummy = yard.spawn(plot + Vec2(300, 0));
        for (int tick = 0; tick < 120 && yard.wounds(dummy) == 0; ++tick) yard.run(1);
        return std::pair(yard.wounds(dummy), (yard.enemy(dummy).status & Oiled) != 0);
    };
    const Vec2 beside = plot + Vec2(0, cell_size), apart = -plot;
    CHECK(shot_by_tower("forge", apart) == std::pair(20, false));
    CHECK(shot_by_tower("forge", beside) == std::pair(28, false));
    CHECK(shot_by_tower("oil_pit", apart) == std::pair(20, false));
    CHECK(shot_by_tower("oil_pit", beside) == std::pair(20, true));
}

TEST_CASE("the first beat waits for the players, and a raid is announced before it comes") {
    Playground ground(2, built_in_content(), {.mode = Mode::Bastion, .seed = 1});
    World& world = ground.world;
    ground.order({Action::Ready, 1});
    ground.run(to_ticks(30));
    CHECK(world.run.phase == Phase::Announce);
    ground.order({Action::Ready, 1}, 1);
    ground.run(1);
    CHECK(world.run.phase == Phase::Combat);
    const DefIndex announced = world.demand.next_raid;
    REQUIRE(announced != no_def);
    CHECK(world.demand.raid == no_def);
    world.mode->jump_stages(world, world.demand.next_raid_stage - world.run.stage);
    CHECK(world.demand.raid == announced);
}

TEST_CASE("the run is lost with the base") {
    Yard yard;
    yard.newest().hp = 15;
    yard.spawn({-70, 0}, "raider");
    yard.run(180);
    CHECK(yard.world.run.outcome == Outcome::Defeat);
    CHECK(yard.me().standing());
}

TEST_CASE("a ramming build and a turret build can each win Bastion") {
    const Doctrine doctrine = GENERATE(Doctrine::Ramming, Doctrine::Turrets);
    INFO((doctrine == Doctrine::Ramming ? "ramming" : "turrets"));
    const SharedContent content = built_in_content();
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        BotRun run(content, {.mode = Mode::Bastion, .seed = seed}, team_for_seed(*content, 1, seed),
                   BotRun::Skill::Skilled, {doctrine});
        run.play_until(to_ticks(200));
        if (run.world.run.outcome != Outcome::Victory) continue;
        const auto count = [&](std::string_view id) {
            return std::ranges::count(run.world.fixtures.details, find_def(content->fixtures, id),
                                      &Fixture::def);
        };
        CHECK(run.world.players[0].tally.stages_paid == 18);
        CHECK((count("block") >= 20 && run.world.train.gear >= 3) == (doctrine == Doctrine::Ramming));
        CHECK((count("tower") + count("mine") >= 5) == (doctrine == Doctrine::Turrets));
        return;
    }
    FAIL("No seed was won.");
}
