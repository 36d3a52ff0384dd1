#include "shared/sim/state/mobility.hpp"
#include "shared/sim/systems/abilities/effects.hpp"
#include "shared/sim/systems/horde/formations.hpp"
#include "shared/sim/systems/horde/statuses.hpp"
#include "shared/sim/systems/stages/stages.hpp"
#include "tests/sim/playground.hpp"

using namespace throng;

namespace {

Row row_of(const Playground& ground, Handle enemy) {
    return ground.world.horde.crowd.row_of(enemy);
}

/// Returns the HP that it lost.
int strike_for(Playground& ground, Handle enemy, float damage) {
    const DefIndex ability = ground.world.content->bastion.ram;
    const int before = ground.enemy(enemy).hp;
    wound(ground.world, {.ability = ability, .root = ability}, row_of(ground, enemy), damage);
    return before - ground.enemy(enemy).hp;
}

int count_kind(const Playground& ground, std::string_view id) {
    const World& world = ground.world;
    int count = 0;
    for (Row row = 0; row < world.horde.crowd.rows(); ++row)
        count +=
            world.horde.crowd.alive(row) && world.content->enemies[world.horde.at(row).kind].id == id ? 1 : 0;
    return count;
}

/// A playground in which this kind stands still.
Playground with_still(const std::string& kind, const std::string& more = "", int players = 1) {
    Playground ground =
        Playground::empty(more + "\n[" + kind + "]\nspeed = 0\nspeed_per_wave = 0\n", players);
    ground.world.demand.most_alive = 1000;
    return ground;
}

} // namespace

TEST_CASE("the horde has its forty kinds, ten affixes, and ten bosses with phases and a word of advice") {
    const Content& content = *built_in_content();
    CHECK(std::ranges::count(content.enemies, false, &EnemyDef::boss) >= 40);
    CHECK(content.elites.size() == 10);
    CHECK(std::ranges::count_if(content.enemies, [](const EnemyDef& def) {
              return def.boss && !def.phases.empty() && !def.title.empty() && !def.hint.empty();
          }) == 10);
}

TEST_CASE("a herald speeds its neighbours, a bulwark wards them, and neither reaches far") {
    Playground ground = with_still("enemy.crier", "[enemy.bulwark]\nspeed = 0\nspeed_per_wave = 0");
    ground.spawn({2000, 0}, "crier");
    ground.spawn({2000, 60}, "bulwark");
    const Handle near = ground.spawn({2100, 0}), far = ground.spawn({2500, 0});
    ground.enemy(near).speed = 1;
    ground.run(to_ticks(2.2f));
    CHECK(ground.world.horde.crowd.speed[row_of(ground, near)] == Approx(1.4));
    CHECK(strike_for(ground, near, 100) == 65);
    CHECK(strike_for(ground, far, 100) == 100);
}

TEST_CASE("a bloater oils the horde as it dies, and a douser washes that off") {
    Playground ground = with_still("enemy.douser");
    const Handle bystander = ground.spawn({600, 0}), bloater = ground.spawn({700, 0}, "bloater");
    ground.run(3);
    strike_for(ground, bloater, 1e6f);
    ground.run(3);
    CHECK(ground.enemy(bystander).reagents() == bit_of(Reagent::Oil));
    ground.spawn({650, 0}, "douser");
    ground.run(to_ticks(1.3f));
    CHECK(ground.enemy(bystander).reagents() == 0);
}

TEST_CASE("a knot turns into a giant once it has eaten enough chaff") {
    Playground ground = with_still("enemy.chaff");
    ground.spawn({342, 0}, "knot");
    Random random{1};
    const int chaff = GENERATE(60, 100);
    for (int i = 0; i < chaff; ++i) ground.spawn(Vec2(342, 0) + random.in_disc(60), "chaff");
    ground.run(to_ticks(6));
    CHECK(count_kind(ground, "giant") == (chaff > 70 ? 1 : 0));
    CHECK(count_kind(ground, "knot") == (chaff > 70 ? 0 : 1));
    CHECK(ground.world.run.kills == 0);
}

TEST_CASE("a shield turns blows from the front only") {
    const float side = GENERATE(1.f, -1.f);
    Playground ground = Playground::empty(test_weapon("{ cooldown = 60, range = 200, damage = 20 }"));
    const Handle bearer = ground.spawn({190, 0}, "shieldbearer");
    ground.world.horde.crowd.set_velocity(row_of(ground, bearer), {side * 300, 0});
    ground.run(8);
    CHECK(ground.wounds(bearer) == (side > 0 ? 20 : 8));
}

TEST_CASE("a snatcher drags its victim off until a teammate comes close") {
    Playground ground = Playground::empty("", 2);
    Player& friend_of_mine = ground.world.players[1];
    friend_of_mine.motion.position = {-900, 0};
    ground.spawn({40, 0}, "snatcher");
    ground.run(to_ticks(1.5f));
    REQUIRE(ground.count(EventType::Snatched) == 1);
    CHECK(ground.me().position().x > 100);
    CHECK(mobility_of(ground.world, ground.me()).dash_speed == 0);
    friend_of_mine.motion.position = ground.me().position();
    ground.run(12);
    CHECK(mobility_of(ground.world, ground.me()) == mobility_of(ground.world, friend_of_mine));
}

TEST_CASE("an enemy's shot can slow, its touch can sting, and its blast can throw") {
    Playground ground = with_still("enemy.weaver", "[enemy.giant]\nspeed = 0\nspeed_per_wave = 0");
    const auto run_until_hurt = [&](std::string_view kind, Vec2 offset) {
        clear_field(ground.world);
        ground.run(to_ticks(4));
        ground.events.clear();
        ground.spawn(ground.me().position() + offset, kind);
        for (int tick = 0; tick < 600 && ground.count(EventType::Hurt) == 0; ++tick) ground.run(1);
        clear_field(ground.world);
    };
    run_until_hurt("weaver", {300, 0});
    CHECK(mobility_of(ground.world, ground.me()).speed == 130);

    ground.run(to_ticks(2));
    const Handle stinger = ground.spawn({20, 0}, "stinger");
    ground.run(8);
    dismiss(ground.world, row_of(ground, stinger));
    const float stung = ground.me().hp;
    ground.run(to_ticks(4));
    CHECK(stung - ground.me().hp == Approx(2 * 3).margin(1));

    run_until_hurt("giant", {150, 0});
    ground.run(30);
    CHECK(length(ground.me().position()) > 80);
}

TEST_CASE("an enemy's abilities have triggers, conditions, uses and scaling like a player's") {
    Playground ground = Playground::empty(R"(
        [enemy.test]
        name = "Test"
        hp = 1000
        speed = 0
        weight = 0
        ability = [
            { trigger = "hurt", when = "low_health", uses = 2, heal = 10, scale = { per = "missing_hp", every = 10, most = 10, heal = 1 } },
            { trigger = "lethal", heal_share = 0.5 },
        ])");
    const Handle enemy = ground.spawn({500, 0}, "test");
    const auto hp_after = [&](float damage) {
        strike_for(ground, enemy, damage);
        ground.run(12);
        return ground.world.horde.holds(enemy) ? ground.enemy(enemy).hp : 0;
    };
    CHECK(hp_after(100) == 900);
    CHECK(hp_after(650) == 250 + 10 + 7);
    CHECK(hp_after(100) == 167 + 10 + 8);
    CHECK(hp_after(100) == 85);
    CHECK(hp_after(100) == 501);
    CHECK(hp_after(600) == 0);
}

TEST_CASE("a boss changes its moves and its pace with each phase") {
    Playground ground = with_still("boss.broodmother");
    const Handle boss = ground.spawn({1450, 0}, "broodmother");
    ground.run(to_ticks(3));
    CHECK(count_kind(ground, "egg") == 0);
    ground.enemy(boss).speed = 10;
    strike_for(ground, boss, 0.45f * static_cast<float>(ground.enemy(boss).max_hp));
    CHECK(ground.enemy(boss).phase == 2);
    CHECK(ground.enemy(boss).speed == Approx(12));
    ground.run(to_ticks(3));
    CHECK(count_kind(ground, "egg") == 4);
    CHECK(strike_for(ground, boss, 100) == 50);
    strike_for(ground, boss, 0.7f * static_cast<float>(ground.enemy(boss).max_hp));
    CHECK(ground.enemy(boss).phase == 3);
    CHECK(ground.enemy(boss).speed == Approx(17));
}

TEST_CASE("the serpent grows two thousand bodies, bleeds for those that are cut, and takes them with it") {
    Playground ground = Playground::empty();
    World& world = ground.world;
    const Handle head = ground.spawn({900, 0}, "serpent");
    ground.run(to_ticks(40));
    REQUIRE(count_kind(ground, "scale") == 2000);
    CHECK(strike_for(ground, head, 100) == 50);
    const int before = ground.enemy(head).hp;
    for (int i = 0; i < 200; ++i) slay(world, row_of(ground, world.horde.retinue.members[i]), 0);
    ground.run(3);
    CHECK(before - ground.enemy(head).hp == Approx(0.02 * ground.enemy(head).max_hp).margin(1));
    slay(world, row_of(ground, head), 0);
    ground.run(3);
    CHECK(count_kind(ground, "scale") == 0);
}

TEST_CASE("the maw draws a player in and feeds on chaff, and the shepherd throws formations") {
    Playground maw = with_still("boss.maw");
    const Handle mouth = maw.spawn({800, 0}, "maw");
    strike_for(maw, mouth, 2000);
    Random random{1};
    for (int i = 0; i < 1000; ++i) maw.spawn(Vec2(900, 0) + random.in_disc(120), "chaff");
    maw.world.horde.crowd.speed.assign(maw.world.horde.crowd.speed.size(), 0);
    maw.run(to_ticks(13));
    CHECK(maw.me().position().x > 250);
    CHECK(maw.world.horde.crowd.chaff < 100);
    CHECK(maw.wounds(mouth) < 2000);

    Playground shepherd = with_still("boss.shepherd");
    shepherd.spawn({1000, 0}, "shepherd");
    shepherd.run(to_ticks(9.5f));
    CHECK(shepherd.count(EventType::FormationEntered) == 1);
}

TEST_CASE("each map ends with its own boss, and a mod's boss still gets its turn") {
    const SharedContent modded = with_mod("[boss.mine]\nname = 'Mine'\nhp = 9\nspeed = 9\nfirst_wave = 20");
    const auto boss_of = [](const SharedContent& content, const RunSetup& setup) {
        Playground ground(1, content, setup);
        ground.world.run.stage = ground.world.descriptor->final_stage;
        REQUIRE(send_boss(ground.world));
        return ground.enemy(ground.world.horde.boss).kind;
    };
    for (const Mode mode : {Mode::Waves, Mode::Horde, Mode::Bastion})
        for (DefIndex place = 0; const DefIndex map : maps_for(*modded, mode))
            CHECK(boss_of(built_in_content(), {.mode = mode, .map = place++, .seed = 1}) ==
                  built_in_content()->maps[map].boss);
    int own = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed)
        own += modded->enemies[boss_of(modded, {.seed = seed})].id == "mine" ? 1 : 0;
    CHECK(own == Approx(10).margin(6));
}

TEST_CASE("each danger level brings an enemy that no lower one has") {
    const Content& content = *built_in_content();
    std::set<DefIndex> lower;
    for (std::size_t danger = 0; danger < content.dangers.size(); ++danger) {
        Playground ground(1, built_in_content(), {.danger = static_cast<std::uint8_t>(danger), .seed = 1});
        ground.world.run.stage = 14;
        ground.run_until(Phase::Shop);
        ground.order({Action::Ready, 1});
        ground.run_until(Phase::Combat);
        ground.me().god = true;
        std::set<DefIndex> met;
        for (int second = 0; second < 30 && ground.world.run.phase == Phase::Combat; ++second) {
            ground.run(ticks_per_second);
            for (const DefIndex kind : content.dangers.back().adds)
                if (count_kind(ground, content.enemies[kind].id) > 0) met.insert(kind);
        }
        CHECK(met.size() == danger);
        CHECK(std::ranges::includes(met, lower));
        lower = met;
    }
}

TEST_CASE("a run remembers what felled its last player") {
    Playground ground(
        1, with_mod("[enemy.brute]\nname = 'Brute'\nhp = 1000\nspeed = 0\ndamage = 1000\nweight = 0"));
    ground.spawn(ground.me().motion.position, "brute");
    ground.run(2 * ticks_per_second);
    CHECK(ground.world.run.last_fall.kind == Blow::Kind::Touch);
    CHECK(ground.world.run.last_fall.enemy == find_def(ground.world.content->enemies, "brute"));
}

TEST_CASE("the others burn as usual when one that counts its neighbours burns to death") {
    Playground ground = Playground::empty(R"(
        [enemy.test]
        name = "Test"
        hp = 1
        speed = 0
        weight = 0
        ability = [{ trigger = "expiry", damage = 1, scale = { per = "enemies_near", damage = 1 } }])");
    // Slots that are 30 apart burn in the same tick.
    std::vector<Handle> burning{ground.spawn({900, 0}, "test")};
    for (int slot = 1; slot <= 90; ++slot) {
        const Handle dummy = ground.spawn(Vec2(900, 0) + unit_at(static_cast<float>(slot)) * 80.f);
        if (slot % 30 == 0) burning.push_back(dummy);
    }
    const DefIndex ability = ground.world.content->bastion.ram;
    for (const Handle enemy : burning) {
        ground.enemy(enemy).burn = {ground.world.time + to_ticks(5), 20};
        ground.enemy(enemy).burner = {.ability = ability, .root = ability};
        note_status_change(ground.world, row_of(ground, enemy));
    }
    ground.run(30);
    CHECK_FALSE(ground.world.horde.holds(burning[0]));
    for (const Handle dummy : std::span(burning).subspan(1)) CHECK(ground.wounds(dummy) == 10);
}
