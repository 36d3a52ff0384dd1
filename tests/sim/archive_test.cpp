#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/soundness.hpp"
#include "tests/support/catch.hpp"

using namespace throng;

TEST_CASE("a saved world with a wrong index or an impossible number is refused") {
    BotRun run(built_in_content(), {.mode = Mode::Bastion, .seed = 1}, {Join{}});
    run.play_until(800);
    const auto load_after = [&](const std::function<void(World&)>& damage) {
        World world = run.world;
        damage(world);
        load_world(built_in_content(), save_world(world));
    };
    const auto refused = Catch::Matchers::EndsWith("is damaged.");
    CHECK_NOTHROW(load_after([](World&) {}));
    CHECK_THROWS_WITH(load_after([](World& world) { world.horde.crowd.grip.at(0) = 1000; }), refused);
    CHECK_THROWS_WITH(load_after([](World& world) { world.horde.crowd.y.pop_back(); }), refused);
    CHECK_THROWS_WITH(load_after([](World& world) { world.horde.crowd.slot_of.at(0) = 9999; }), refused);
    CHECK_THROWS_WITH(load_after([](World& world) { world.horde.enemies.at(0).kind = 999; }), refused);
    CHECK_THROWS_WITH(load_after([](World& world) { world.players[0].stats[Stat::DashRate] = 0; }), refused);
    CHECK_THROWS_WITH(load_after([](World& world) { world.players[0].hp = NAN; }), refused);
    CHECK_THROWS_WITH(load_after([](World& world) { world.arena.rail.points.clear(); }), refused);
    CHECK_THROWS_WITH(load_after([](World& world) { world.fixtures.slots.free_count = 1; }), refused);
    CHECK_THROWS(load_world(built_in_content(), std::string(1 << 20, '[')));
    CHECK_THROWS(load_world(built_in_content(), R"({"format": 0.0e-400, "content": 0e30})"));
}

TEST_CASE("a run deep into endless is still sound enough to resume") {
    const Mode mode = GENERATE(Mode::Waves, Mode::Horde, Mode::Bastion);
    BotRun run(built_in_content(), {.mode = mode, .danger = 5, .seed = 1}, {Join{}});
    World& world = run.world;
    run.advance();
    world.players[0].god = true;
    world.run.won = true;
    world.run.stage = 990;
    world.mode->jump_stages(world, 1);
    run.play_until(400);
    CHECK(world.horde.crowd.count() > 0);
    CHECK_NOTHROW(require_sound(world));
}
