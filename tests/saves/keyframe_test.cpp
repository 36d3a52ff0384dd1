#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/report/report.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/soundness.hpp"
#include "shared/saves/writing/json_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mods.hpp"
#include <fmt/core.h>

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
    CHECK_THROWS_WITH(load_after([](World& world) { world.horde.crowd.girth.at(0) = 12.5f; }), refused);
    // The rows past the last body count as chaff.
    CHECK_THROWS_WITH(load_after([](World& world) { world.horde.crowd.girth.back() = 11.999f; }), refused);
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
TEST_CASE("a missing field takes its default, and an unknown one is named") {
    BotRun run(built_in_content(), {.mode = Mode::Horde, .seed = 1}, {Join{}});
    run.play_until(600);
    Report keyframe = Report::parse(save_world(run.world));
    const auto load = [&] { return load_world(built_in_content(), keyframe.dump()); };
    REQUIRE(run.world.run.kills > 0);
    keyframe["world"]["run"].erase("kills");
    CHECK(load().run.kills == 0);

    const char* part = GENERATE("run", "rules", "mode");
    keyframe["world"][part]["tide"] = 1;
    CHECK_THROWS_WITH(load(), "The run was saved with 'tide', which this version of Throng does not know.");
    keyframe["format"] = keyframe_format + 1;
    CHECK_THROWS_WITH(load(), "The run was saved by a newer version of Throng.");
}

TEST_CASE("a keyframe keeps a mode's own state, a tuned rule and the sign of a zero") {
    BotRun run(built_in_content(), {.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 50}, {Join{}});
    run.play_until(10);
    const auto rule = static_cast<std::uint16_t>(find_rule("chain_reach") - rule_infos().data());
    step(run.world, {.commands = {{0, {.action = Action::CheatTune, .index = rule, .value = 333}}}});
    run.world.players[0].shield = -0.f;
    const std::string saved = save_world(run.world);
    CHECK(Report::parse(saved)["world"]["mode"].contains("kills_owed"));
    const World loaded = load_world(built_in_content(), saved);
    CHECK(loaded.rules.combat.chain_reach == 333);
    CHECK(std::signbit(loaded.players[0].shield));
    CHECK(save_world(loaded) == saved);
}

TEST_CASE("every rule is in the built-in content, and not left to its fallback") {
    const std::string rules = read_file(THRONG_SOURCE_DIR "/assets/content/rules.toml", max_content_bytes);
    for (const RuleInfo& rule : rule_infos())
        CHECK(rules.find(fmt::format("\n{} = ", rule.key)) != std::string::npos);
}

TEST_CASE("a list is left out only when it equals its own default") {
    const auto written = [](const std::vector<int>& list) {
        JsonWriter json{"{"};
        json.write_field("list", list, {1, 1});
        return json.text + '}';
    };
    CHECK(written({1, 1}) == "{}");
    CHECK(written({0, 0}) == R"({"list":[0,0]})");
    CHECK(written({1, 1, 0}) == R"({"list":[1,1,0]})");
}
