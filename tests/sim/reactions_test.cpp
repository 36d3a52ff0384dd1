#include <fmt/format.h>

#include "shared/sim/systems/abilities/effects.hpp"
#include "tests/sim/playground.hpp"

using namespace throng;

namespace {

/// A row of dummies that nearly touch, and a plain ability for each thing that can react.
struct Queue : Playground {
    explicit Queue(int length, int players = 1, const std::string& mod = "")
        : Playground(empty(mod + R"(
[ability.test_burn]
burn = 0.01
[ability.test_oil]
oil = 30
[ability.test_chill]
slow = 0.1
status_seconds = 30
[ability.test_shock]
shock = 30
[ability.test_poison]
poison = 0.01
[ability.test_heavy]
heavy = true
[ability.test_kill]
damage = 100000
[ability.test_hurl]
knockback = 600
[enemy.post]
name = "Post"
hp = 5000
speed = 0
weight = 0
damage = 0)",
                           players)) {
        for (int i = 0; i < length; ++i) bodies.push_back(spawn({100 + 30.f * i, 0}, "post"));
        run(3);
    }

    void apply(const std::string& what, std::size_t body, Seat seat = 0) {
        const DefIndex ability = find_def(world.content->abilities, "test_" + what);
        hit_enemy(world, {.ability = ability, .root = ability, .owner = seat},
                  world.horde.crowd.row_of(bodies[body]), {});
    }
    void coat(const std::string& what, Seat seat = 0) {
        for (std::size_t body = 0; body < bodies.size(); ++body) apply(what, body, seat);
    }
    std::ptrdiff_t wounded() {
        return std::ranges::count_if(
            bodies, [&](Handle body) { return !world.horde.holds(body) || wounds(body) > 2; });
    }
    std::string reactions() const {
        std::set<std::string> ids;
        for (const Event& event : events)
            if (event.type == EventType::Reacted)
                ids.insert(world.content->reactions[world.content->abilities[event.subject].reaction].id);
        return fmt::format("{}", fmt::join(ids, " "));
    }

    std::vector<Handle> bodies;
};

} // namespace

TEST_CASE("each pair that meets in a body gives its reaction, and others give none") {
    const auto [first, second, expected] =
        GENERATE(table<std::string, std::string, std::string>({{"oil", "burn", "firestorm"},
                                                               {"burn", "oil", "firestorm"},
                                                               {"poison", "burn", "detonation"},
                                                               {"chill", "heavy", "shatter"},
                                                               {"chill", "shock", "arc"},
                                                               {"poison", "kill", "contagion"},
                                                               {"shock", "hurl", "bowling"},
                                                               {"oil", "chill", "glaze"},
                                                               {"poison", "shock", "convulsion"},
                                                               {"burn", "chill", ""},
                                                               {"oil", "heavy", ""},
                                                               {"burn", "burn", ""}}));
    Queue queue(4);
    queue.apply(first, 0);
    queue.apply(second, 0);
    queue.run(ticks_per_second);
    CHECK(queue.reactions() == expected);
    CHECK((queue.me().tally.reactions > 0) == !expected.empty());
}

TEST_CASE("a fire front takes time to run through what is oiled, weakens, and stops at a gap") {
    Queue queue(30);
    for (std::size_t body = 0; body < 30; ++body)
        if (body < 20 || body > 22) queue.apply("oil", body);
    queue.apply("burn", 0);
    queue.run(30);
    CHECK(queue.wounded() >= 4);
    CHECK(queue.wounded() <= 10);
    queue.run(8 * ticks_per_second);
    CHECK(queue.wounded() == 20);
    CHECK(queue.wounds(queue.bodies[19]) < 0.9 * queue.wounds(queue.bodies[1]));
    CHECK_FALSE(queue.enemy(queue.bodies[19]).status & Oiled);
    CHECK(queue.enemy(queue.bodies[23]).status & Oiled);
}

TEST_CASE("a reaction between two players' statuses is twice as strong, and credits both") {
    const auto damage_with = [](Seat chiller) {
        Queue queue(3, 2);
        queue.coat("chill", chiller);
        queue.apply("shock", 0);
        queue.run(ticks_per_second);
        CHECK(queue.me().tally.duets == chiller);
        CHECK(queue.world.players[1].tally.reactions == chiller);
        CHECK((queue.world.players[1].tally.total_damage() > 0) == (chiller == 1));
        return queue.wounds(queue.bodies[1]);
    };
    CHECK(damage_with(1) == Approx(2 * damage_with(0)).margin(2));
}

TEST_CASE("fronts share a budget of bodies a second") {
    Queue queue(60, 1, "[rules]\nreaction_bodies_per_second = 20");
    queue.coat("oil");
    queue.coat("burn");
    queue.run(ticks_per_second);
    CHECK(queue.wounded() == Approx(20).margin(3));
    queue.run(3 * ticks_per_second);
    CHECK(queue.wounded() == 60);
}

TEST_CASE("an enemy that is immune to a status cannot react with it") {
    Queue queue(0, 1, "[enemy.asbestos]\nname = 'A'\nhp = 100\nspeed = 0\nweight = 0\nimmune = ['burn']");
    queue.bodies.push_back(queue.spawn({100, 0}, "asbestos"));
    queue.coat("oil");
    queue.coat("burn");
    queue.run(30);
    CHECK(queue.reactions().empty());
}
