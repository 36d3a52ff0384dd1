#include "shared/bot/bot_run.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/systems/fixtures/chests.hpp"
#include "shared/sim/systems/players/pickups.hpp"
#include "shared/view/observe.hpp"
#include "tests/sim/playground.hpp"

#include <set>

using namespace throng;

namespace {

constexpr RunSetup horde{.mode = Mode::Horde, .seed = 1};

std::int64_t gem_value(const World& world) {
    std::int64_t value = 0;
    for (const Pickup& pickup : world.pickups.details)
        value += pickup.kind == PickupKind::Gem ? pickup.value : 0;
    return value;
}

std::int64_t xp_earned(const World& world) {
    auto xp = static_cast<std::int64_t>(world.run.xp);
    for (int level = 1; level < world.run.level; ++level)
        xp += xp_to_leave_level(built_in_content()->rules, level);
    return xp;
}

/// An empty floor with one fixture under the players' feet.
Playground standing_on(std::string_view fixture, int players = 1, const std::string& mod = "") {
    Playground ground = Playground::empty(mod, players);
    const DefIndex def = find_def(ground.world.content->fixtures, fixture);
    ground.world.fixtures.add(
        {30, 0}, {}, {.def = def, .hp = static_cast<float>(ground.world.content->fixtures.at(def).hp)});
    for (Player& player : ground.world.players) player.voter = false; // so that cards never pause it
    return ground;
}

Tick ticks_until_used(Playground& ground) {
    const Tick start = ground.world.time;
    while (ground.count(EventType::Used) == 0 && ground.world.time < start + to_ticks(60)) ground.run(1);
    return ground.world.time - start;
}

} // namespace

TEST_CASE("gems merge when crowded, and keep all their XP") {
    const float field = GENERATE(200.f, 2800.f);
    Playground ground = standing_on("magnet");
    World& world = ground.world;
    ground.me().stats[Stat::PickupRange] = 0;
    Random random{7};
    std::int64_t dropped = 0;
    for (int i = 0; i < 20000; ++i) {
        const auto value = static_cast<int>(1 + random.below(30));
        drop_pickup(world, PickupKind::Gem, value, random.in_disc(field));
        dropped += value;
    }
    CHECK(world.pickups.rows() <= 400);
    CHECK(world.pickups.rows() > 30);
    CHECK(gem_value(world) == dropped);

    ground.run(to_ticks(8));
    CHECK(world.pickups.rows() == 0);
    CHECK(xp_earned(world) == dropped);
}

TEST_CASE("in Horde a kill's XP waits on the floor, and never expires") {
    Playground ground(
        1, with_mod("[rules]\nhorde_chaff_first = 0\nhorde_chaff_last = 0\nevent_first_seconds = 200"),
        horde);
    World& world = ground.world;
    ground.me().kit.build.weapons.clear();
    refit(world, ground.me());
    for (int i = 0; i < 10; ++i) slay(world, world.horde.crowd.row_of(ground.spawn({700, 0}, "tank")), 0);
    const std::int64_t lying = gem_value(world);
    CHECK(lying > 0);
    ground.me().god = true;
    for (Tick left = to_ticks(130); left > 0; --left) {
        // Nothing else may die, or pay.
        world.horde.formations.clear();
        world.director.groups_owed = world.director.formations_owed = 0;
        ground.run(1);
    }
    CHECK(world.run.xp == 0);
    CHECK(gem_value(world) >= lying);
}

TEST_CASE("every map has all seven attractors, unseen at first and clear of obstacles") {
    const auto map = static_cast<DefIndex>(GENERATE(0, 1, 2));
    Playground ground(1, built_in_content(), {.mode = Mode::Horde, .map = map, .seed = GENERATE(1U, 2U, 3U)});
    const World& world = ground.world;
    CHECK(world.arena.obstacles.size() >= 25);
    std::set<Role> roles;
    for (std::size_t row = 0; row < world.fixtures.rows(); ++row) {
        roles.insert(world.fixture_def(row).role);
        CHECK(world.arena.confined(world.fixtures.positions[row], 40) == world.fixtures.positions[row]);
    }
    CHECK(roles.size() == 7);

    Scene scene;
    observe(world, 0, scene);
    CHECK(scene.fixtures.empty());
    ground.me().motion.position = world.fixtures.positions[0] + Vec2(0, 400);
    ground.run(1);
    ground.me().motion.position = {};
    observe(world, 0, scene);
    CHECK(std::ranges::count(scene.fixtures, world.fixtures.positions[0], &FixtureBody::position) == 1);
}

TEST_CASE("an altar fills faster with each player on it, and leaves a rich chest") {
    const int players = GENERATE(1, 2, 4);
    Playground ground = standing_on("altar", players);
    CHECK(ticks_until_used(ground) == Approx(to_ticks(16) / static_cast<double>(players)).margin(1));
    ground.run(2);
    CHECK(ground.count(EventType::Opened) == players);
    CHECK(ground.count(EventType::Gained) >= 2 * players);
    CHECK(ground.me().kit.hand.draft == Draft::Chest);
}

TEST_CASE("a shrine blesses the whole team, wherever it is") {
    Playground ground = standing_on("might_shrine", 2);
    ground.world.players[1].motion.position = {2000, 0};
    ticks_until_used(ground);
    CHECK(ground.world.players[1].stats[Stat::Damage] == Approx(1.05));
    CHECK(ground.world.fixtures.rows() == 0);
}

TEST_CASE("a relic lets each player choose a rare item") {
    Playground ground = standing_on("relic", 2);
    ticks_until_used(ground);
    for (const Seat seat : {Seat{0}, Seat{1}}) {
        const Kit& kit = ground.world.players[seat].kit;
        REQUIRE(kit.hand.cards.size() == 3);
        ground.order({Action::PickCard, 2, kit.hand.serial}, seat);
        CHECK(ground.world.content->items[kit.build.items.at(0).def].tier >= 2);
    }
}

TEST_CASE("a spring heals the hurt until it runs dry") {
    Playground ground = standing_on("spring");
    ground.run(120);
    CHECK(ground.world.fixtures.details.at(0).hp == 120);
    ground.me().stats[Stat::MaxHp] = 500;
    ticks_until_used(ground);
    CHECK(ground.me().hp == Approx(220));
}

TEST_CASE("a merchant sells to those beside it, keeps the horde off, and leaves") {
    Playground ground = standing_on("merchant", 2);
    Player& far = ground.world.players[1];
    far.motion.position = {-2500, 0};
    far.gold = ground.me().gold = 500;
    const Handle walker = ground.spawn({400, 0}, "walker");
    ground.run(to_ticks(10));
    CHECK(distance(ground.position(walker), {30, 0}) > 150);
    REQUIRE(ground.me().kit.shop.offers.size() == 3);
    const int price = ground.me().kit.shop.offers[0].price;
    ground.order({Action::Buy, 0, ground.me().kit.shop.serial});
    ground.order({Action::Buy, 0, far.kit.shop.serial}, 1);
    CHECK(ground.me().gold == static_cast<float>(500 - price));
    CHECK(far.gold == 500);
    ground.run(to_ticks(6));
    CHECK_FALSE(ground.me().trading);
}

TEST_CASE("a hoarder flees, and pays only if it is caught") {
    Playground ground = standing_on("hoard");
    World& world = ground.world;
    ground.run(to_ticks(4));
    const Handle hoarder = world.fixtures.details.at(0).enemy;
    CHECK(length(ground.position(hoarder)) > 350);
    const float gold = ground.me().gold;
    if (GENERATE(true, false)) {
        slay(world, world.horde.crowd.row_of(hoarder), 0);
        ground.run(2);
        CHECK(ground.me().gold >= gold + 40);
        CHECK(world.fixture_def(0).role == Role::Chest);
    } else {
        ground.run(to_ticks(22));
        CHECK(world.horde.crowd.count() + world.fixtures.rows() == 0);
        CHECK(ground.me().gold == gold);
    }
}

TEST_CASE("chests hold a choice and up to four rewards, and in Horde only they evolve weapons") {
    Playground ground(1, built_in_content(), horde);
    World& world = ground.world;
    const Content& content = *world.content;
    Build& build = ground.me().kit.build;
    build.weapons = {
        {find_def(content.weapons, "bolt"), max_weapon_level, find_def(content.forks, "static_bolt")}};
    build.upgrades = {{find_def(content.upgrades, "multi_shot"), 3}};
    ground.me().voter = false;
    drop_pickup(world, PickupKind::Gem, 10, {});
    ground.run(3);
    const std::vector<Offer>& cards = ground.me().kit.hand.cards;
    REQUIRE(cards.size() == 3);
    CHECK(std::ranges::count(cards, ready_evolution(world, ground.me())) == 0);

    for (int chest = 0; chest < 80; ++chest) {
        drop_chest(world, {}, 1);
        ground.run(1);
        CHECK(content.weapons[build.weapons[0].def].id == "piercing_barrage");
    }
    std::set<int> sizes;
    for (const Event& event : ground.events)
        if (event.type == EventType::Opened) sizes.insert(event.value);
    CHECK(sizes.contains(0));
    CHECK(sizes.contains(2));
    CHECK(*sizes.rbegin() == 4);
}

TEST_CASE("Horde's twentieth minute ends on its peak, then comes a boss, a victory and endless") {
    Playground ground(1, with_mod("[rules]\nhorde_most_alive = 100"), horde);
    World& world = ground.world;
    world.mode->jump_stages(world, 19);
    ground.me().god = true;
    ground.me().voter = false;
    ground.run(to_ticks(59));
    CHECK(world.director.beat == 27);
    CHECK(ground.count(EventType::BossEntered) == 0);
    ground.run(to_ticks(3));
    REQUIRE(world.horde.holds(world.horde.boss));
    CHECK(ground.count(EventType::BossEntered) == 1);
    CHECK_FALSE(world.run.won);

    slay(world, world.horde.crowd.row_of(world.horde.boss), 0);
    ground.me().voter = true;
    ground.run_until(Phase::Triumph);
    CHECK(world.run.won);
    ground.order({Action::Ready, 1});
    CHECK(world.run.stage == 21);
    CHECK(world.run.phase == Phase::Combat);
}

TEST_CASE("a saved run of any mode goes on identically") {
    const Mode mode = GENERATE(Mode::Horde, Mode::Bastion);
    const SharedContent content = built_in_content();
    BotRun run(content, {.mode = mode, .map = 1, .seed = 5}, team_for_seed(*content, 2, 5));
    run.play_until(to_ticks(70));
    REQUIRE(run.world.run.phase == Phase::Combat);
    World restored = load_world(content, save_world(run.world));
    for (int tick = 0; tick < 900; ++tick) {
        const TickInput& input = run.next_input();
        step(restored, input);
        step(run.world, input);
    }
    CHECK(state_hash(restored) == state_hash(run.world));
}
