#include "shared/bot/bot_run.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/horde/director.hpp"
#include "tests/sim/playground.hpp"
#include "tests/support/allocations.hpp"

using namespace throng;

namespace {

BotRun sandbox_of(int enemies) {
    return {built_in_content(),
            {.mode = Mode::Sandbox, .seed = 5, .sandbox_enemies = enemies},
            {{0}, {1}, {2}, {3}}};
}

} // namespace

TEST_CASE("the grid finds exactly the bodies that touch a circle") {
    Random random{4};
    const float usual_radius = GENERATE(5.f, 10.f);
    for (const float spread : {40.f, 600.f, 9000.f}) {
        Crowd crowd;
        const auto add = [&](int count) {
            for (int i = 0; i < count; ++i)
                crowd.add({random.in_disc(spread), i % 50 == 0 ? 60.f : usual_radius});
        };
        add(700);
        CrowdGrid grid;
        std::vector<Row> buffer;
        for (int query = 0; query < 180; ++query) {
            // Before the first sort, just after one, and with bodies added and flung about since.
            add(2);
            crowd.set_velocity(random.below(crowd.rows()), random.in_disc(3000));
            grid.move(crowd);
            if (query % 6 == 5) grid.steer(crowd, {}, query);
            const Vec2 centre = random.in_disc(1.5f * spread);
            const float radius = random.between(0, spread / 2);
            std::vector<Row> expected;
            for (Row row = 0; row < crowd.rows(); ++row)
                if (within(crowd.position(row), centre, radius + crowd.radius[row])) expected.push_back(row);
            const auto found = grid.touching(crowd, centre, radius, buffer);
            REQUIRE(std::vector(found.begin(), found.end()) == expected);
        }
    }
}

TEST_CASE("small bodies make way for larger ones, which part only from each other") {
    const CrowdKernels* kernels = GENERATE(&portable_kernels, &best_kernels());
    const auto speeds_apart = [&](float left_radius, float right_radius, float gap) {
        Crowd crowd;
        crowd.add({{500, 500}, 4, 0, 1}); // so that the strips are low
        const Handle left = crowd.add({{0, 0}, left_radius, 0, 1});
        const Handle right =
            crowd.add({Vec2(0.6f, 0.8f) * (left_radius + right_radius + gap), right_radius, 0, 1});
        CrowdGrid grid;
        grid.kernels = kernels;
        grid.move(crowd);
        grid.steer(crowd, {}, 0);
        return std::pair(-crowd.vy[crowd.row_of(left)], crowd.vy[crowd.row_of(right)]);
    };
    const float push = speeds_apart(6, 6, -2).first;
    REQUIRE(push > 1);
    const auto near = [](float speed) { return Approx(speed).margin(0.05); };
    CHECK(speeds_apart(6, 6, -2).second == near(push));
    CHECK(speeds_apart(12, 12, -2).first == near(push));
    CHECK(speeds_apart(12, 6, -2).first == 0);
    CHECK(speeds_apart(12, 6, -2).second == near(push));
    CHECK(speeds_apart(12, 6, 1).second == 0);
}

TEST_CASE("a handle never names a later body") {
    Crowd crowd;
    CrowdGrid grid;
    const Handle first = crowd.add({});
    crowd.remove(crowd.row_of(first));
    bool slot_was_reused = false;
    for (int i = 0; i < 300; ++i) {
        const Handle next = crowd.add({Vec2(i, 0)});
        grid.move(crowd);
        grid.steer(crowd, {}, i);
        slot_was_reused |= next.slot == first.slot;
        REQUIRE_FALSE(crowd.slots.holds(first));
        REQUIRE(crowd.x[crowd.row_of(next)] == i);
        crowd.remove(crowd.row_of(next));
    }
    CHECK(slot_was_reused);
}

TEST_CASE("a horde that presses on one player keeps apart") {
    Playground ground = Playground::empty();
    Random random{2};
    for (int i = 0; i < 2000; ++i) ground.spawn(random.in_disc(800), "walker");
    ground.run(15 * ticks_per_second);
    const Crowd& crowd = ground.world.horde.crowd;
    int squeezed = 0;
    for (Row row = 0; row < crowd.rows(); ++row)
        squeezed +=
            ground.world.memory.grid.touching(crowd, crowd.position(row), 0, ground.world.memory.struck)
                        .size() > 1
                ? 1
                : 0;
    // Squeezed means that another's centre is inside its body.
    CHECK(squeezed < 100);
}

TEST_CASE("the portable kernels give the same bits as the fastest") {
    BotRun fast = sandbox_of(1500);
    BotRun portable = sandbox_of(1500);
    portable.world.memory.grid.kernels = &portable_kernels;
    fast.play_until(400);
    portable.play_until(400);
    CHECK(state_hash(fast.world) == state_hash(portable.world));
}

TEST_CASE("a steady tick allocates nothing") {
    BotRun run = sandbox_of(3000);
    run.play_until(40 * ticks_per_second);
    const std::uint64_t before_measuring = allocation_count();
    int ticks_that_allocate = 0;
    for (int tick = 0; tick < 1200; ++tick) {
        const TickInput& input = run.next_input();
        const std::uint64_t before = allocation_count();
        step(run.world, input);
        ticks_that_allocate += allocation_count() != before ? 1 : 0;
    }
    REQUIRE(before_measuring > 0);
    // A list still grows when it sets a new record, such as the most coins on the floor.
    CHECK(ticks_that_allocate <= 6);
}

TEST_CASE("the sandbox holds its horde, keeps half in view and turns over 2% a second") {
    BotRun run = sandbox_of(GENERATE(300, 4000));
    World& world = run.world;
    run.play_until(600);
    const int kills_before = world.run.kills;
    run.play_until(1200);
    const int enemies = world.setup.sandbox_enemies;
    CHECK(world.horde.crowd.count() == Approx(enemies).epsilon(0.1));
    CHECK(world.run.kills - kills_before >= enemies * 0.02 * 10);
    for (const Player& player : world.players) {
        int in_view = 0;
        for (Row row = 0; row < world.horde.crowd.rows(); ++row)
            in_view += inside(world.horde.crowd.position(row) - player.position(), view_half_size) ? 1 : 0;
        CHECK(2 * in_view >= enemies);
        CHECK_FALSE(player.down);
    }
}

TEST_CASE("enemies appear inside the arena, outside every view, and mostly at the sides") {
    Playground ground(2);
    World& world = ground.world;
    int at_sides = 0;
    world.players[1].motion.position = world.players[0].position();
    for (int i = 0; i < 2000; ++i) {
        const Vec2 offset = spawn_point(world).value();
        const float beyond =
            std::max(std::abs(offset.x) - view_half_size.x, std::abs(offset.y) - view_half_size.y);
        REQUIRE((beyond >= 110 && beyond <= 360));
        at_sides += std::abs(offset.x) > view_half_size.x ? 1 : 0;
    }
    CHECK(at_sides == Approx(1400).margin(80));

    world.players[0].motion.position = {2900, 2900};
    world.players[1].motion.position = {1900, 2700};
    for (int i = 0; i < 2000; ++i)
        if (const std::optional<Vec2> point = spawn_point(world))
            REQUIRE((inside(*point, world.arena.half_size) && !in_any_view(world, *point, 100)));
}

TEST_CASE("a surge is marked first, and pours from that side") {
    Playground ground(1, with_mod("[rules]\nalive_first = 3000\ngroup_size_first = 60"),
                      {.seed = static_cast<std::uint64_t>(GENERATE(1, 2, 3))});
    World& world = ground.world;
    ground.me().god = true;
    ground.me().voter = false;
    ground.me().kit.build.weapons.clear();
    refit(world, ground.me());
    while (world.director.beat < 8) {
        REQUIRE(world.director.surge_side == 0);
        ground.run(1);
    }
    const int side = world.director.surge_side;
    REQUIRE(std::abs(side) == 1);
    while (world.director.beat < 9) ground.run(1);
    ground.run(30);
    int pouring = 0;
    for (Row row = 0; row < world.horde.crowd.rows(); ++row)
        if (world.horde.at(row).lunge_ends > world.time) {
            ++pouring;
            REQUIRE(world.horde.crowd.x[row] * static_cast<float>(side) > 800);
        }
    CHECK(pouring > 10);
}
