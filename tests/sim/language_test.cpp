
#include "shared/sim/systems/players/pickups.hpp"
#include "shared/sim/systems/players/vitals.hpp"
#include "tests/sim/playground.hpp"

// The parts of the language for rules, and the modding page's examples of it.

using namespace throng;

namespace {

/// The player holds one item that has these keys.
Playground holding(const std::string& keys, int players = 1, const std::string& more = "") {
    Playground ground =
        Playground::empty("[item.test]\nname = 'Test'\nprice = 1\n" + keys + "\n" + more, players);
    ground.give(OfferKind::Item, "test");
    return ground;
}

/// With the modding page's example that begins with this table, whose item the player holds.
Playground with_example(const std::string& table, const std::string& more = "") {
    const std::string text = documented_mod("[" + table + "]");
    CHECK(with_mod(text)->warnings.empty());
    CHECK(std::ranges::count(text, '\n') <= 12);
    Playground ground = Playground::empty(text + more);
    if (table.starts_with("item.")) ground.give(OfferKind::Item, table.substr(5));
    return ground;
}

float damage_of(Playground& ground) {
    ground.run(ticks_per_second / 2);
    return ground.me().stats[Stat::Damage];
}

void wound_player(Playground& ground, float damage, Seat seat = 0) {
    hurt(ground.world, ground.world.players[seat], damage, {});
    ground.run(1);
}

} // namespace

TEST_CASE("a stat scales with a count, in whole steps and up to its limit") {
    const auto scaling = [](const std::string& counter, int players = 1) {
        return holding("scale = { " + counter + ", stats = { damage = 0.1 } }", players);
    };
    Playground banker = scaling("per = 'gold', every = 10, most = 5");
    for (const auto& [gold, damage] : {std::pair{9.f, 1.0}, {29.f, 1.2}, {900.f, 1.5}}) {
        banker.me().gold = gold;
        CHECK(damage_of(banker) == Approx(damage));
    }
    Playground crowded = scaling("per = 'enemies_near'");
    for (const float x : {60.f, -100.f, 500.f}) crowded.spawn({x, 0});
    CHECK(damage_of(crowded) == Approx(1.2));
    Playground minimal = scaling("per = 'empty_slots'");
    minimal.give(OfferKind::Weapon, "bolt");
    CHECK(damage_of(minimal) == Approx(1.5));
    Playground sitter = scaling("per = 'seconds_still'");
    sitter.run(3 * ticks_per_second);
    CHECK(damage_of(sitter) == Approx(1.3));
    sitter.input.frames[0].move_x = 127;
    sitter.run(ticks_per_second / 2);
    CHECK(damage_of(sitter) == Approx(1));
}

TEST_CASE("an ability's number scales with a count") {
    Playground ground = Playground::empty(
        test_weapon("{ cooldown = 99, damage = 10, scale = { per = 'gold', every = 10, damage = 5 } }"));
    ground.me().gold = 40;
    const Handle dummy = ground.spawn({100, 0});
    ground.run(ticks_per_second);
    CHECK(ground.wounds(dummy) == 30);
}

TEST_CASE("gains multiply what the rest of the build adds, and bans keep weapons away") {
    Playground ground = holding("gains = { armour = 2, speed = 0 }\nbans = ['ranger']");
    ground.give(OfferKind::Upgrade, "armour");
    ground.give(OfferKind::Upgrade, "swiftness");
    CHECK(ground.me().stats[Stat::Armour] == 3);
    CHECK(ground.me().stats[Stat::Speed] == 200);
    ground.give(OfferKind::Item, "adrenaline");
    wound_player(ground, 5);
    CHECK(ground.me().stats[Stat::AttackSpeed] > 1);
    CHECK(ground.me().stats[Stat::Speed] == 200);
    const Content& content = *ground.world.content;
    CHECK_FALSE(
        can_take(content, ground.me().kit.build, {OfferKind::Weapon, find_def(content.weapons, "archer")}));
    CHECK(can_take(content, ground.me().kit.build, {OfferKind::Weapon, find_def(content.weapons, "nova")}));
}

TEST_CASE("stacks are gained, capped, lost, worn off and spent") {
    const std::string scale = "\nscale = { per = 'stacks', stats = { damage = 0.1 } }";
    Playground ground = holding("stacks = { most = 3, gain = { trigger = 'hurt' }, lose = { trigger = "
                                "'dash', count = 2 }, decay = 5 }" +
                                scale);
    for (int i = 0; i < 5; ++i) wound_player(ground, 1);
    CHECK(damage_of(ground) == Approx(1.3));
    ground.input.frames[0].buttons = DashButton;
    CHECK(damage_of(ground) == Approx(1.1));
    ground.run(5 * ticks_per_second);
    CHECK(damage_of(ground) == Approx(1));

    Playground spender = holding("stacks = { most = 3, gain = { trigger = 'hurt' } }\nability = { trigger = "
                                 "'stacks', target = 'self', gold = 7 }");
    spender.me().gold = 0;
    for (int i = 0; i < 7; ++i) wound_player(spender, 1);
    CHECK(spender.me().gold == 14);
}

TEST_CASE("a trigger can wait for every nth time, and listen to a teammate") {
    Playground ground =
        holding("ability = { trigger = 'hurt', hears = 'allies', every = 2, target = 'self', gold = 1 }", 2);
    ground.me().gold = 0;
    for (int i = 0; i < 4; ++i) wound_player(ground, 1);
    CHECK(ground.me().gold == 0);
    for (int i = 0; i < 5; ++i) wound_player(ground, 1, 1);
    CHECK(ground.me().gold == 2);
}

TEST_CASE("an execution spares a boss, and a convert fights for the player") {
    for (const bool is_boss : {false, true}) {
        Playground ground =
            Playground::empty(test_weapon("{ cooldown = 99, damage = 1, execute = 0.5 }") +
                              "[boss.big]\nname = 'Big'\nhp = 1000\nspeed = 0\nfirst_wave = 900");
        const Handle victim = ground.spawn({200, 0}, is_boss ? "big" : "dummy");
        ground.enemy(victim).hp = ground.enemy(victim).max_hp / 3;
        ground.run(ticks_per_second);
        CHECK(ground.world.horde.holds(victim) == is_boss);
    }
    Playground ground = Playground::empty(test_weapon("{ cooldown = 99, converts = 'thrall' }"));
    const Handle near = ground.spawn({100, 0}), far = ground.spawn({250, 0});
    ground.run(3 * ticks_per_second);
    CHECK_FALSE(ground.world.horde.holds(near));
    CHECK(ground.wounds(far) > 0);
    CHECK(ground.me().tally.converts == 1);
}

TEST_CASE("a tether cuts what lies between two players, and nothing else") {
    Playground ground = holding("ability = { cooldown = 1, target = 'self', carrier = 'tether', size = 10, "
                                "length = 600, damage = 5 }",
                                2);
    ground.me().motion.position = {};
    ground.world.players[1].motion.position = {400, 0};
    const Handle between = ground.spawn({200, 0}), aside = ground.spawn({200, 80});
    ground.run(2 * ticks_per_second);
    CHECK(ground.wounds(between) > 0);
    CHECK(ground.wounds(aside) == 0);
}

TEST_CASE("an item is credited with what it does, and with its share of a stat") {
    Playground ground = holding("stats = { damage = 1 }", 1, test_weapon("{ cooldown = 99, damage = 50 }"));
    ground.give(OfferKind::Item, "bubble");
    const Handle dummy = ground.spawn({100, 0});
    ground.run(10 * ticks_per_second);
    REQUIRE(ground.wounds(dummy) == 100);
    const std::vector<Contribution>& shown = ground.me().kit.contributions;
    const auto credit =
        std::ranges::find(shown, find_def(ground.world.content->items, "test"), &Contribution::item);
    REQUIRE(credit != shown.end());
    CHECK(credit->damage == Approx(50));
    CHECK(std::ranges::all_of(
        shown, [&](const Contribution& other) { return &other == &*credit || other.damage == 0; }));
}

TEST_CASE("the modding page's curse brings power and a larger horde") {
    const auto play = [](bool is_cursed) {
        Playground ground(1, with_mod(documented_mod("[item.iron_crown]")));
        if (is_cursed) ground.give(OfferKind::Item, "iron_crown");
        ground.me().armed.clear();
        ground.me().god = true;
        ground.run(12 * ticks_per_second);
        return std::pair(ground.world.horde.crowd.count(), ground.me().stats[Stat::Damage]);
    };
    with_example("item.iron_crown");
    const auto [enemies, damage] = play(true);
    CHECK(damage == Approx(1.4));
    CHECK(enemies > 1.15 * play(false).first);
}

TEST_CASE("the modding page's extra life saves its holder once") {
    with_example("item.spare_heart");
    Playground ground(1, with_mod(documented_mod("[item.spare_heart]")));
    ground.give(OfferKind::Item, "spare_heart");
    ground.run_until(Phase::Combat);
    wound_player(ground, 1000);
    CHECK(ground.me().hp == Approx(51));
    wound_player(ground, 1000);
    CHECK(ground.me().down);
}

TEST_CASE("the modding page's pet fetches gold from afar") {
    Playground ground = with_example("item.ferret");
    ground.me().gold = 0;
    for (const float x : {500.f, 900.f})
        drop_pickup(ground.world, PickupKind::Gold, 3, ground.me().position() + Vec2(x, 0));
    ground.run(6 * ticks_per_second);
    CHECK(ground.me().gold == 3);
}

TEST_CASE("the modding page's scaler grows with missing HP") {
    Playground ground = with_example("item.last_stand");
    ground.me().hp = 35;
    ground.run(30);
    CHECK(ground.me().stats[Stat::AttackSpeed] == Approx(1.48));
}

TEST_CASE("the modding page's reaction runs through a chilled crowd") {
    Playground ground = with_example(
        "reaction.steam", test_weapon("{ cooldown = 99, target = 'self', carrier = 'area', size = 400, slow "
                                      "= 0.2 }, { trigger = 'dash', target = 'nearest', burn = 0.01 }"));
    const Handle first = ground.spawn({100, 0}), second = ground.spawn({130, 0}),
                 apart = ground.spawn({300, 0});
    ground.run(ticks_per_second);
    ground.input.frames[0].buttons = DashButton;
    ground.run(ticks_per_second);
    CHECK(ground.wounds(first) >= 20);
    CHECK(ground.wounds(second) >= 15);
    CHECK(ground.wounds(apart) == 0);
}
