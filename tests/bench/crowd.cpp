#include "shared/bot/bot_run.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/systems/abilities/shots.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/builds.hpp"

#include <box2d/box2d.h>

namespace throng {
namespace {

constexpr Tick settling_ticks = 10 * ticks_per_second;
constexpr int measured_ticks = 300;
constexpr std::size_t shots_in_flight = 1000;

void step_crowd(CrowdGrid& grid, Crowd& crowd, std::span<const Lure> lures, Tick time) {
    grid.move(crowd);
    if (is_steering_tick(time)) grid.steer(crowd, lures, time);
}

std::vector<Lure> lures_of(const World& world) {
    std::vector<Lure> lures;
    lures.reserve(world.players.size());
    for (const Player& player : world.players) lures.push_back({player.position().x, player.position().y, 0});
    return lures;
}

/// Weak piercing Bolts that cross the crowd and hit all the way.
void top_up_shots(World& world, Random& random) {
    const DefIndex weapon = world.content->sandbox_weapons.front();
    const DefIndex ability = world.content->weapons[weapon].perk.abilities.front();
    while (world.shots.slots.in_use() < shots_in_flight) {
        const auto seat = static_cast<Seat>(random.below(max_players));
        const Vec2 velocity = random.direction() * 720.f;
        add_shot(
            world, world.players[seat].position(), velocity,
            {.source = {.ability = ability, .root = ability, .weapon = weapon, .owner = seat, .power = 0.01f},
             .size = 6,
             .ends = world.time + to_ticks(random.between(0.5f, 1.5f)),
             .pierce = 1000});
    }
}

/// How many others the median enemy has within 40 px.
double crowding_of(World& world) {
    std::vector<double> neighbours;
    const Crowd& crowd = world.horde.crowd;
    for (Row row = 0; row < crowd.rows(); row += 7)
        neighbours.push_back(
            static_cast<double>(
                world.memory.grid.touching(crowd, crowd.position(row), 40, world.memory.struck).size()) -
            1);
    return percentile(neighbours, 0.5);
}

/// The slowest of the first steps after the whole horde is dropped onto one player, but for the odd outlier.
double pile_ms(const World& world) {
    Crowd crowd = world.horde.crowd;
    CrowdGrid grid;
    grid.kernels = world.memory.grid.kernels;
    Random random{1};
    for (Row row = 0; row < crowd.rows(); ++row) {
        const Vec2 place = random.in_disc(30);
        crowd.x[row] = place.x;
        crowd.y[row] = place.y;
    }
    const Lure lure{};
    std::vector<double> times(60);
    for (double& time : times) time = milliseconds_for([&] { step_crowd(grid, crowd, {&lure, 1}, 0); });
    return percentile(times, 0.9);
}

} // namespace

double box2d_ms(const World& world) {
    constexpr float metres = 1 / 32.f;
    const Crowd& crowd = world.horde.crowd;
    b2World physics({0, 0});
    std::vector<std::pair<b2Body*, float>> bodies;
    for (Row row = 0; row < crowd.rows(); ++row) {
        if (!crowd.alive(row)) continue;
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.fixedRotation = true;
        definition.position = {crowd.x[row] * metres, crowd.y[row] * metres};
        b2CircleShape circle;
        circle.m_radius = crowd.radius[row] * metres;
        bodies.emplace_back(physics.CreateBody(&definition), world.horde.at(row).speed * metres)
            .first->CreateFixture(&circle, 1);
    }

    const auto advance = [&] {
        for (const auto& [body, speed] : bodies) {
            const Vec2 here = Vec2(body->GetPosition().x, body->GetPosition().y) / metres;
            const auto nearest = std::ranges::min_element(world.players, {}, [&](const Player& player) {
                return length_squared(player.position() - here);
            });
            const Vec2 velocity = direction_of(nearest->position() - here) * speed;
            body->SetLinearVelocity({velocity.x, velocity.y});
        }
        physics.Step(tick_seconds, 4, 2);
    };
    // In a vast horde each step takes seconds.
    const std::size_t settling_steps = bodies.size() > 20000 ? 6 : ticks_per_second;
    for (std::size_t i = 0; i < settling_steps; ++i) advance();
    std::vector<double> times(2 * settling_steps);
    for (double& time : times) time = milliseconds_for(advance);
    return percentile(times, 0.5);
}

Report bench_crowd(const CrowdOptions& options) {
    const SharedContent content = built_in_content();
    BotRun run(content, {.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = options.enemies},
               {{0}, {1}, {2}, {3}});
    World& world = run.world;
    CrowdGrid grid;
    if (options.portable) grid.kernels = world.memory.grid.kernels = &portable_kernels;
    run.advance();
    if (options.maxed) max_out_sandbox(world);
    run.play_until(settling_ticks);

    // The crowd's step is timed on a copy, so that the scene goes on as it would.
    std::vector<double> crowd_times(measured_ticks);
    Crowd copy;
    for (double& time : crowd_times) {
        run.advance();
        copy = world.horde.crowd;
        const std::vector<Lure> lures = lures_of(world);
        time = milliseconds_for([&] { step_crowd(grid, copy, lures, world.tick); });
    }
    Report report{{"enemies", options.enemies},
                  {"kernels", grid.kernels->name},
                  {"neighbours_in_40_px", crowding_of(world)},
                  {"crowd_ms", typical_tick_ms(crowd_times)},
                  {"pile_ms", pile_ms(world)}};
    const double baseline = options.no_baseline ? 0 : box2d_ms(world);

    Random random{2};
    std::vector<double> tick_times;
    std::vector<std::uint64_t> allocations;
    for (int tick = 0; tick < 2 * measured_ticks; ++tick) {
        top_up_shots(world, random);
        const TickInput& input = run.next_input();
        const std::uint64_t before = allocation_count();
        const double time = milliseconds_for([&] { step(world, input); });
        if (tick < measured_ticks) continue;
        allocations.push_back(allocation_count() - before);
        tick_times.push_back(time);
    }
    report["full_tick_ms"] = typical_tick_ms(tick_times);
    report["full_tick_p99_ms"] = percentile(tick_times, 0.99);
    report["ticks_that_allocate"] =
        std::ranges::count_if(allocations, [](std::uint64_t count) { return count > 0; });
    if (options.no_baseline) return report;
    report["box2d_ms"] = baseline;
    report["crowd_speedup"] = baseline / typical_tick_ms(crowd_times);
    report["full_tick_speedup"] = baseline / typical_tick_ms(tick_times);
    return report;
}

} // namespace throng
