#include "shared/sim/systems/common/triggers.hpp"
#include "tests/sim/playground.hpp"

#include <map>

using namespace throng;

namespace {

/// The damage that one cast deals to dummies in each place.
std::vector<int> wounds_from(const std::string& keys, const std::vector<Vec2>& places, float seconds = 2) {
    Playground ground = Playground::empty(test_weapon("{ cooldown = 99, damage = 10, " + keys + " }"));
    std::vector<Handle> dummies(places.size());
    std::ranges::transform(places, dummies.begin(), [&](Vec2 place) { return ground.spawn(place); });
    ground.me().armed.at(0).ready_at = 0;
    ground.run(to_ticks(seconds));
    std::vector<int> wounds(places.size());
    std::ranges::transform(dummies, wounds.begin(), [&](Handle dummy) { return ground.wounds(dummy); });
    return wounds;
}

using Wounds = std::vector<int>;

} // namespace

TEST_CASE("projectiles hit, pierce, bounce, split, chain, home, return and repeat") {
    const std::string shot = "carrier = 'projectile', speed = 600";
    const std::vector<Vec2> line{{100, 0}, {200, 0}, {300, 0}};
    CHECK(wounds_from(shot, line) == Wounds{10, 0, 0});
    CHECK(wounds_from(shot + ", pierce = 1", line) == Wounds{10, 10, 0});
    CHECK(wounds_from(shot + ", repeat = 2", line) == Wounds{30, 0, 0});
    CHECK(wounds_from(shot + ", pierce = 9, returns = true, duration = 0.8", line) == Wounds{20, 20, 0});
    CHECK(wounds_from(shot + ", bounce = 1", {{100, 0}, {100, 300}}) == Wounds{10, 10});
    CHECK(wounds_from(shot + ", chain = 1", {{100, 0}, {100, 150}, {100, 300}}) == Wounds{10, 10, 0});
    CHECK(wounds_from(shot + ", split = 2", {{100, 0}, {183, 56}, {183, -56}}) == Wounds{10, 4, 4});
    CHECK(wounds_from(shot + ", target = 'facing'", {{250, 120}}) == Wounds{0});
    CHECK(wounds_from(shot + ", target = 'facing', homing = 6", {{250, 120}}) == Wounds{10});
    CHECK(wounds_from("carrier = 'projectile', speed = 2000, size = 1", {{117, 0}}) == Wounds{10});
}

TEST_CASE("each carrier reaches what its shape covers") {
    const std::vector<Vec2> around{{80, 0}, {-90, 0}, {0, 200}};
    CHECK(wounds_from("target = 'self', carrier = 'area', size = 120", around) == Wounds{10, 10, 0});
    CHECK(wounds_from("target = 'self', carrier = 'area', shape = 'ring', size = 220, length = 60", around) ==
          Wounds{0, 0, 10});
    CHECK(wounds_from("carrier = 'area', shape = 'arc', size = 250, spread = 2", around) == Wounds{10, 0, 0});
    CHECK(wounds_from("carrier = 'area', shape = 'rectangle', size = 20, length = 400", around) ==
          Wounds{10, 10, 0});
    CHECK(wounds_from("target = 'self', carrier = 'area', size = 120, duration = 1.2, interval = 0.5",
                      around) == Wounds{30, 30, 0});
    CHECK(wounds_from("carrier = 'beam', length = 500", {{80, 0}, {480, 0}, {560, 0}, {-90, 0}}) ==
          Wounds{10, 10, 0, 0});
    CHECK(wounds_from("carrier = 'strike', amount = 2", around) == Wounds{10, 10, 0});
    CHECK(wounds_from("carrier = 'flicker', bounce = 2, interval = 0.1", around) == Wounds{10, 10, 10});
    CHECK(wounds_from("carrier = 'prop', size = 40, duration = 1.5", around, 1) == Wounds{0, 0, 0});
    CHECK(wounds_from("carrier = 'prop', size = 40, duration = 1.5", around) == Wounds{10, 0, 0});
    CHECK(wounds_from(
              "target = 'self', carrier = 'orbital', length = 80, speed = 3.5, size = 16, interval = 0.4",
              {{0, 80}, {0, 200}}, 1.8f) == Wounds{10, 0});
    CHECK(
        wounds_from("target = 'self', carrier = 'summon', speed = 300, size = 14, duration = 3, interval = 9",
                    {{200, 0}}) == Wounds{10});
    CHECK(wounds_from("target = 'densest', carrier = 'area', size = 60",
                      {{90, 0}, {-400, 0}, {-400, 30}, {-430, 0}}) == Wounds{0, 10, 10, 10});
}

TEST_CASE("statuses hurt, expose and hold enemies for their time") {
    CHECK(wounds_from("burn = 8, status_seconds = 2", {{100, 0}}, 3) == Wounds{10 + 16});
    CHECK(wounds_from("burn = 8, status_seconds = 2, repeat = 1", {{100, 0}}, 1) == Wounds{20 + 8});
    CHECK(wounds_from("poison = 8, repeat = 1", {{100, 0}}, 1) == Wounds{20 + 16});
    CHECK(wounds_from("mark = 0.5", {{100, 0}}) == Wounds{15});

    const auto distance_after = [](const std::string& effect) {
        Playground ground = Playground::empty(test_weapon("{ cooldown = 99, " + effect + " }"));
        const Handle walker = ground.spawn({400, 0}, "walker");
        ground.run(ticks_per_second);
        return ground.position(walker).x;
    };
    const float free = distance_after("mark = 0.1");
    CHECK(distance_after("slow = 0.5") == Approx((400 + free) / 2).margin(4));
    CHECK(distance_after("freeze = 2") == Approx(400).margin(3));
    CHECK(distance_after("stun = 2") == Approx(400).margin(3));
    CHECK(distance_after("knockback = 500") > 420);
    CHECK(distance_after("pull = 500") < free - 40);
}

TEST_CASE("a freeze, an on-hit proc and a split combine without naming each other") {
    Playground ground = Playground::empty(
        test_weapon("{ cooldown = 99, carrier = 'projectile', speed = 600, damage = 10, freeze = 5 }") +
        "[item.fork]\nname = 'Fork'\nprice = 1\nstats = { split = 1 }\n"
        "[item.pick]\nname = 'Pick'\nprice = 1\nability = { trigger = 'hit', when = 'target_chilled', damage "
        "= 100 }\n");
    for (const char* id : {"fork", "pick"})
        gain(ground.world, ground.me(), {OfferKind::Item, find_def(ground.world.content->items, id)});
    const Handle first = ground.spawn({100, 0});
    const Handle second = ground.spawn({183, 56});
    ground.run(ticks_per_second);
    CHECK(ground.wounds(first) == 110);
    CHECK(ground.wounds(second) == 104);
    CHECK(ground.enemy(second).status & Frozen);
}

TEST_CASE("procs that feed each other stop at the depth limit") {
    Playground ground = Playground::empty(test_weapon(
        "{ cooldown = 99, damage = 1 }, { trigger = 'hit', damage = 1 }, { trigger = 'hit', damage = 1 }"));
    const Handle dummy = ground.spawn({100, 0});
    ground.run(ticks_per_second);
    CHECK(ground.wounds(dummy) == 1 + 2 * max_proc_depth);
}

TEST_CASE("a cannon shot bursts on a hit and not on a miss") {
    for (const bool target_stays : {true, false}) {
        Playground ground = Playground::empty();
        gain(ground.world, ground.me(),
             {OfferKind::Weapon, find_def(ground.world.content->weapons, "cannoneer")});
        const Handle dummy = ground.spawn({400, 0});
        ground.run(10);
        REQUIRE(ground.count(EventType::Fired) == 1);
        if (!target_stays) dismiss(ground.world, ground.world.horde.crowd.row_of(dummy));
        ground.run(100);
        CHECK(ground.count(EventType::Burst) == (target_stays ? 1 : 0));
    }
}

TEST_CASE("enemy bullets hurt, and can be shot down") {
    for (const bool guarded : {false, true}) {
        Playground ground = Playground::empty(
            guarded
                ? test_weapon("{ cooldown = 0.1, target = 'self', carrier = 'area', size = 90, damage = 1 }")
                : "");
        ground.spawn({360, 0}, "ranged");
        ground.run(8 * ticks_per_second);
        CHECK((ground.count(EventType::Hurt) == 0) == guarded);
    }
}

TEST_CASE("a screen never shows more than three telegraphs") {
    Playground ground = Playground::empty();
    for (int i = 0; i < 40; ++i) ground.spawn(unit_at(static_cast<float>(i)) * 300.f, "charger");
    std::ptrdiff_t most = 0;
    for (int tick = 0; tick < 600; ++tick) {
        ground.run(1);
        most = std::max(most, std::ranges::count_if(ground.world.horde.enemies, [](const Enemy& enemy) {
                            return enemy.status & WindingUp;
                        }));
    }
    CHECK(most == 3);
}

TEST_CASE("every kind of enemy comes for the player at its speed") {
    const Playground bare = Playground::empty();
    for (const EnemyDef& kind : built_in_content()->enemies) {
        INFO(kind.id);
        if (kind.speed.at(1) == 0) continue;
        Playground ground = bare;
        const Handle enemy = ground.spawn({900, 0}, kind.id);
        ground.run(ticks_per_second);
        CHECK(900 - ground.position(enemy).x > 0.7f * ground.enemy(enemy).speed);
    }
}

TEST_CASE("every elite affix and enemy kind fights in its own way") {
    const Playground bare = Playground::empty(test_weapon("{ cooldown = 0.5, range = 300, damage = 24 }"));
    const auto fight = [&](DefIndex kind, DefIndex elite) {
        Playground ground = bare;
        spawn_enemy(ground.world, kind, {380, 0}, elite);
        std::vector<double> trace;
        for (int half_second = 0; half_second < 16; ++half_second) {
            ground.run(30);
            const Crowd& crowd = ground.world.horde.crowd;
            trace.insert(trace.end(), {ground.me().tally.total_damage(), ground.me().hp, crowd.x[0],
                                       static_cast<double>(crowd.count()),
                                       static_cast<double>(ground.world.zones.rows())});
        }
        return trace;
    };
    const Content& content = *built_in_content();
    std::map<std::vector<double>, std::string> seen;
    const auto check_is_new = [&](const std::string& id, DefIndex kind, DefIndex elite) {
        CHECK(seen.emplace(fight(kind, elite), id).first->second == id);
    };
    for (std::size_t kind = 0; kind < content.enemies.size(); ++kind)
        if (!content.enemies[kind].boss)
            check_is_new(content.enemies[kind].id, static_cast<DefIndex>(kind), no_def);
    for (std::size_t elite = 0; elite < content.elites.size(); ++elite)
        check_is_new(content.elites[elite].id, 0, static_cast<DefIndex>(elite));
}
