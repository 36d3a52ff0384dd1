#include "shared/bot/bot_run.hpp"
#include "shared/sim/state/mobility.hpp"
#include "shared/sim/systems/horde/director.hpp"
#include "shared/sim/systems/stages/stages.hpp"
#include "tests/sim/playground.hpp"

using namespace throng;

namespace {

void spawn_chaff(Playground& ground, int count, Vec2 centre, float radius) {
    Random random{7};
    for (int i = 0; i < count; ++i) ground.spawn(centre + random.in_disc(radius), "chaff");
}

constexpr std::string_view still_chaff = "[enemy.chaff]\nspeed = 0\nspeed_per_wave = 0\n";

} // namespace

TEST_CASE("a few chaff are harmless, and a mass slows a player before it wears them down") {
    Playground ground = Playground::empty();
    const auto speed = [&] { return mobility_of(ground.world, ground.me()).speed; };
    spawn_chaff(ground, 4, {}, 40);
    ground.run(to_ticks(5));
    CHECK(ground.me().at_full_health());
    CHECK(speed() == 200);

    spawn_chaff(ground, 300, {}, 100);
    ground.run(to_ticks(1));
    CHECK(ground.me().at_full_health());
    CHECK(speed() == 140);
    ground.run(to_ticks(3));
    CHECK(ground.me().hp == Approx(100 - 2 * 6).margin(2));
    // Being worn down is no shelter from a real enemy.
    CHECK(ground.me().invulnerable_until <= ground.world.time);
}

TEST_CASE("a mass that comes from one side pushes a player the other way, and a dash tramples through it") {
    Playground ground = Playground::empty();
    spawn_chaff(ground, 400, {160, 0}, 120);
    ground.run(to_ticks(2));
    CHECK(ground.me().position().x < -3);
    ground.input.frames[0] = frame_of({{1, 0}, DashButton});
    ground.run(10);
    CHECK(ground.me().tally.chaff > 50);
    CHECK(ground.me().tally.kills == 0);
}

TEST_CASE("a weapon aims past chaff, and its shot ploughs through some of them to land") {
    Playground ground =
        Playground::empty(std::string(still_chaff) +
                          test_weapon("{ cooldown = 60, carrier = 'projectile', speed = 600, damage = 10 }"));
    ground.spawn({-40, 0}, "chaff");
    for (int i = 0; i < 15; ++i) ground.spawn(Vec2(60 + 14 * i, 0), "chaff");
    const Handle threat = ground.spawn({400, 0});
    ground.run(60);
    CHECK(ground.wounds(threat) == 10);
    CHECK(ground.me().tally.chaff == rounded(ground.world.rules.chaff.per_shot));
}

TEST_CASE("triggers count chaff at a fraction") {
    Playground ground =
        Playground::empty(std::string(still_chaff) +
                          test_weapon("{ cooldown = 60, target = 'self', carrier = 'area', size = 400, delay "
                                      "= 0.2, damage = 1 }, { trigger = 'kill', gold = 1 }"));
    const float gold = ground.me().gold;
    spawn_chaff(ground, 1000, {}, 280);
    ground.run(60);
    CHECK(ground.me().tally.chaff == 1000);
    CHECK(ground.me().gold - gold == Approx(100).margin(30));
}

TEST_CASE("far from the players, only a share of the tide dies in a second") {
    Playground ground = Playground::empty(
        std::string(still_chaff) +
        test_weapon(
            "{ cooldown = 60, target = 'self', carrier = 'area', size = 900, delay = 0.2, damage = 1 }"));
    spawn_chaff(ground, 300, {}, 200);
    spawn_chaff(ground, 500, {600, 0}, 200);
    ground.world.demand.chaff = 800;
    ground.world.director.far_chaff = 60;
    ground.run(60);
    CHECK(ground.me().tally.chaff == 300 + 60);
}

TEST_CASE("every mode has its tide, which comes from out of sight and ebbs in easy beats") {
    const Mode mode = GENERATE(Mode::Waves, Mode::Horde, Mode::Bastion);
    BotRun run(built_in_content(), {.mode = mode, .seed = 3}, {{0}}, BotRun::Skill::Idle);
    World& world = run.world;
    run.advance();
    world.players[0].god = true;
    world.mode->jump_stages(world, mode == Mode::Horde ? 19 : mode == Mode::Waves ? 18 : 15);
    const Crowd& crowd = world.horde.crowd;
    int most_in_ebb = 0, seen_appearing = 0;
    for (std::vector<std::uint32_t> before; world.director.beat < 9 || world.director.beat % 9 != 0;) {
        before = crowd.slots.generations;
        run.advance();
        REQUIRE(world.run.phase <= Phase::Combat);
        if (world.director.beat % 3 != 0 && most_in_ebb == 0 && world.run.phase == Phase::Combat &&
            seconds_in_phase(world) > 2)
            most_in_ebb = crowd.chaff;
        for (Row row = 0; row < crowd.rows(); ++row)
            if (const std::uint32_t slot = crowd.slot_of[row];
                crowd.alive(row) && crowd.is_chaff(row) &&
                (slot >= before.size() || before[slot] != crowd.slots.generations[slot]))
                seen_appearing += inside(crowd.position(row) -
                                             (mode == Mode::Bastion ? Vec2{} : world.players[0].position()),
                                         view_half_size)
                                      ? 1
                                      : 0;
    }
    run.play_until(world.tick + to_ticks(mode == Mode::Horde ? 12 : 4));
    CHECK(seen_appearing == 0);
    CHECK(crowd.chaff > (mode == Mode::Horde ? 10000 : 1800));
    CHECK(most_in_ebb > 0);
    CHECK(most_in_ebb < 0.65 * crowd.chaff);
}

TEST_CASE("chaff pay a set share of the XP, in few gems") {
    Playground ground(1, built_in_content(), {.mode = Mode::Horde, .seed = 1});
    World& world = ground.world;
    const Demand& demand = world.demand;
    const int tide = rounded(demand.chaff);
    const float share = world.rules.chaff.xp_share * world.rules.chaff.refill_seconds *
                        demand.enemies_per_second() * demand.xp_scale;
    for (int i = 0; i < 10 * tide; ++i)
        crush(world, world.horde.crowd.row_of(ground.spawn(Vec2(i % 2000, 900), "chaff")), 0);
    int value = 0;
    for (const Pickup& pickup : world.pickups.details) value += pickup.value;
    CHECK(value == Approx(10 * share).margin(2));
    CHECK(world.pickups.rows() < 30);
}

TEST_CASE("a player who runs straight meets most of the horde head on") {
    Playground ground(1, with_mod("[map.field]\nwidth = 30000\n[rules]\ncombat_seconds_first = 60"));
    World& world = ground.world;
    ground.me().god = true;
    ground.input.frames[0] = frame_of({{1, 0}});
    ground.run(to_ticks(12));
    int ahead = 0;
    for (int i = 0; i < 200; ++i) {
        const Vec2 offset = spawn_point(world).value() - ground.me().position();
        ahead += offset.x > 0 && std::abs(offset.y) < 20 ? 1 : 0;
    }
    CHECK(ahead > 160);
}
