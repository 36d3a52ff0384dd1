#include "shared/sim/state/synergy.hpp"
#include "shared/sim/systems/players/hands.hpp"
#include "shared/sim/systems/players/leveling.hpp"
#include "shared/sim/systems/players/shop.hpp"
#include "shared/sim/systems/players/vitals.hpp"
#include "tests/sim/playground.hpp"

// What a build leaves out, and what a team does for each other.

using namespace throng;

namespace {

Offer item_named(const Playground& ground, std::string_view id) {
    return {OfferKind::Item, find_def(ground.world.content->items, id)};
}

void pick(Playground& ground, Seat seat = 0, float value = 0) {
    ground.order({Action::PickCard, 0, ground.world.players[seat].kit.hand.serial, {}, value}, seat);
}

} // namespace

TEST_CASE("a Horde build never outgrows its slots, and a new kind replaces the one that is named") {
    Playground ground(1, built_in_content(), {.mode = Mode::Horde, .seed = 3});
    const Content& content = *ground.world.content;
    Kit& kit = ground.me().kit;
    earn_xp(ground.world, 300000);
    while (!kit.hand.cards.empty()) {
        pick(ground);
        REQUIRE(std::ssize(kit.build.weapons) <= slots_for(content, kit.build, OfferKind::Weapon));
        REQUIRE(std::ranges::count_if(kit.build.upgrades, [&](const Holding& held) {
                    return content.upgrades[held.def].levels > 0;
                }) <= 6);
    }

    kit.build.items.clear();
    for (DefIndex def = 0; def < 8; ++def) kit.build.items.push_back({def});
    kit.hand.cards = {item_named(ground, "ledger")};
    kit.hand.picks = 1;
    pick(ground, 0, 1 + 5);
    CHECK(kit.build.items.size() == 8);
    CHECK(level_of(kit.build.items, 5) == 0);
    CHECK(level_of(kit.build, item_named(ground, "ledger")) == 1);
}

TEST_CASE("a weapon forks at its third level, and its evolution keeps the fork's status") {
    Playground ground = Playground::empty();
    Kit& kit = ground.me().kit;
    for (int level = 1; level <= fork_level; ++level) {
        CHECK(kit.hand.cards.empty());
        ground.give(OfferKind::Weapon, "bolt");
        refresh_hand(ground.world, ground.me());
    }
    REQUIRE(kit.hand.draft == Draft::Fork);
    pick(ground);
    CHECK(ground.world.content->forks.at(kit.build.weapons[0].fork).id == "static_bolt");
    kit.build.weapons[0].level = max_weapon_level;
    kit.build.upgrades = {{find_def(ground.world.content->upgrades, "multi_shot"), 3}};
    ground.give(OfferKind::Weapon, "piercing_barrage");
    const Handle dummy = ground.spawn({150, 0});
    ground.run(ticks_per_second);
    CHECK(ground.enemy(dummy).status & Shocked);
}

TEST_CASE("a rarer card gives more") {
    Playground ground = Playground::empty();
    gain(ground.world, ground.me(),
         {.kind = OfferKind::Upgrade, .def = find_def(ground.world.content->upgrades, "might"), .rarity = 2});
    CHECK(ground.me().stats[Stat::Damage] == Approx(1.24));
}

TEST_CASE("each player drafts three augments in a run") {
    Playground ground(2);
    for (int jump = 0; jump < 6; ++jump) {
        ground.world.mode->jump_stages(ground.world, 3);
        for (const Seat seat : {Seat{0}, Seat{1}})
            while (!ground.world.players[seat].kit.hand.cards.empty()) pick(ground, seat);
        if (jump == 0) CHECK(ground.me().kit.build.augments.size() == 1);
    }
    CHECK(ground.me().kit.build.augments.size() == 3);
    CHECK(ground.world.players[1].kit.build.augments.size() == 3);
}

TEST_CASE("offers lean toward the tags that are held") {
    const auto fiery_wares = [](bool holds_fire) {
        Playground ground;
        const Content& content = *ground.world.content;
        for (const char* id : {"kindling", "ember_heart", "tar_pot"})
            if (holds_fire) ground.give(OfferKind::Item, id);
        std::ptrdiff_t count = 0;
        for (int shop = 0; shop < 300; ++shop) {
            open_shop(ground.world, ground.me(), 4);
            for (const Offer& ware : ground.me().kit.shop.offers)
                count +=
                    level_of(ground.me().kit.build, ware) == 0
                        ? std::ranges::count(named_of(content, ware).tags, find_def(content.tags, "fire"))
                        : 0;
        }
        return static_cast<double>(count);
    };
    CHECK(fiery_wares(true) > 1.3 * fiery_wares(false));
}

TEST_CASE("a passed card is the teammate's to take, and comes back once if it is refused") {
    const bool is_wanted = GENERATE(true, false);
    Playground ground = Playground::empty("", 2);
    Kit &mine = ground.me().kit, &theirs = ground.world.players[1].kit;
    const Offer card = item_named(ground, "ledger");
    mine.hand = {.cards = {card}, .picks = 1};
    for (const float seat : {0.f, 2.f, 9.f, -1.f, std::nanf("")})
        ground.order({Action::PassCard, 0, mine.hand.serial, {}, seat});
    REQUIRE(mine.hand.picks == 1);
    ground.order({Action::PassCard, 0, mine.hand.serial, {}, 1});
    CHECK(mine.hand.cards.empty());
    REQUIRE(theirs.hand.draft == Draft::Gift);
    ground.order({is_wanted ? Action::PickCard : Action::SkipCards, 0, theirs.hand.serial}, 1);
    CHECK(level_of(theirs.build, card) == (is_wanted ? 1 : 0));
    CHECK(ground.me().tally.gifts == (is_wanted ? 1 : 0));
    CHECK(mine.hand.cards.size() == (is_wanted ? 0 : 1));
    ground.order({Action::SkipCards, 0, mine.hand.serial});
    CHECK(theirs.hand.cards.empty());
}

TEST_CASE("giving moves gold and items, and never makes any") {
    Playground ground = Playground::empty("", 2);
    Player& teammate = ground.world.players[1];
    ground.me().gold = 30;
    teammate.gold = 0;
    for (const float gold : {-5.f, std::nanf(""), 10.f, 1e9f})
        ground.order({Action::GiveGold, 1, 0, {}, gold});
    CHECK(ground.me().gold == 0);
    CHECK(teammate.gold == 30);

    ground.give(OfferKind::Item, "ledger");
    ground.give(OfferKind::Item, "phoenix_feather");
    for (const char* id : {"ledger", "ledger", "phoenix_feather"})
        ground.order({Action::GiveItem, item_named(ground, id).def, 0, {}, 1});
    while (!teammate.kit.hand.cards.empty()) pick(ground, 1);
    CHECK(teammate.kit.build.items == std::vector<Holding>{{item_named(ground, "ledger").def}});
    CHECK(ground.me().kit.build.items == std::vector<Holding>{{item_named(ground, "phoenix_feather").def}});
}

TEST_CASE("a fallen player's lure draws the crowd, stays on its leash, and leaves the body to be revived") {
    Playground ground(2, with_mod("[rules]\ngroup_seconds_first = 20"));
    ground.run_until(Phase::Combat);
    World& world = ground.world;
    Player& fallen = world.players[1];
    ground.me().armed.clear();
    ground.me().god = true;
    ground.me().motion.position = {-200, 0};
    fallen.motion.position = {};
    hurt(world, fallen, 1000, {});
    ground.input.frames[1].move_x = 127;
    ground.run(4 * ticks_per_second);
    CHECK(fallen.position().x == Approx(world.rules.revive.lure_leash).margin(1));
    const Handle walker = ground.spawn({120, 0}, "walker");
    ground.run(ticks_per_second);
    CHECK(ground.position(walker).x > 150);
    ground.input.frames[1] = {};
    ground.me().motion.position = {30, 0};
    ground.run(to_ticks(3.2f));
    CHECK(fallen.standing());
    CHECK(length(fallen.position()) < 1);
}

TEST_CASE("the bell doubles the crowd, and pays a rarer card only if nobody falls") {
    const auto play = [](bool rings, bool one_falls) {
        Playground ground(2, built_in_content(), {.mode = Mode::Horde, .seed = 1});
        for (Player& player : ground.world.players) {
            player.armed.clear();
            player.god = true;
        }
        ground.run_until(Phase::Combat);
        if (rings) ground.order({Action::RingBell}, 1);
        for (int second = 0; second < 31; ++second) {
            ground.me().god = !one_falls || second != 20;
            ground.world.players[1].god = true;
            if (!ground.me().god) hurt(ground.world, ground.me(), 1000, {});
            ground.run(ticks_per_second);
        }
        const Hand& hand = ground.world.players[1].kit.hand;
        CHECK((hand.draft == Draft::Bell) == (rings && !one_falls));
        for (const Offer& card : hand.cards)
            CHECK(std::max<int>(card.rarity, tier_of(*ground.world.content, card)) >= 2);
        return static_cast<double>(ground.world.horde.crowd.count());
    };
    CHECK(play(true, false) == Approx(2 * play(false, false)).epsilon(0.25));
    play(true, true);
}

TEST_CASE("giving neither heals, nor lends a slot twice, nor pays for coming back") {
    Playground ground = Playground::empty("", 2);
    Player& teammate = ground.world.players[1];
    ground.give(OfferKind::Item, "hearty_stew");
    ground.me().hp = 50;
    ground.order({Action::GiveItem, item_named(ground, "hearty_stew").def, 0, {}, 1});
    ground.order({Action::SkipCards, 0, teammate.kit.hand.serial}, 1);
    pick(ground);
    CHECK(ground.me().stats[Stat::MaxHp] == 110);
    CHECK(ground.me().hp == 50);

    ground.give(OfferKind::Item, "third_arm");
    for (DefIndex weapon = 0; weapon < 7; ++weapon) {
        CHECK(
            can_be_given(*ground.world.content, ground.me().kit.build, item_named(ground, "third_arm").def));
        gain(ground.world, ground.me(), {OfferKind::Weapon, weapon});
    }
    CHECK_FALSE(
        can_be_given(*ground.world.content, ground.me().kit.build, item_named(ground, "third_arm").def));

    ground.me().gold = 0;
    ground.world.run.gold_paid = 100;
    for (int visit = 0; visit < 5; ++visit) {
        ground.input.joins.push_back({2});
        ground.order({Action::GiveGold, 0, 0, {}, 100}, 2);
        ground.order({Action::Leave}, 2);
    }
    CHECK(ground.me().gold == 100);
}

TEST_CASE("a hand that no run could have dealt does no harm") {
    Playground ground = Playground::empty();
    Kit& kit = ground.me().kit;
    kit.hand = {.cards = {{OfferKind::Fork, 0}}, .draft = Draft::Fork};
    pick(ground);
    CHECK(kit.hand.cards.empty());
    CHECK(fits_content(*ground.world.content, kit));
    kit.hand.waiting = {Draft::Gift};
    CHECK_FALSE(fits_content(*ground.world.content, kit));
}

TEST_CASE("every evolution keeps the statuses of each fork") {
    const Content& content = *built_in_content();
    for (const ForkDef& fork : content.forks) {
        INFO(fork.id);
        const Reagents added = reagents_of(content, fork.forms.front().perk, max_weapon_level) &
                               ~reagents_of(content, content.weapons[fork.weapon()].perk, max_weapon_level) &
                               all_statuses;
        for (const ForkDef::Form& form : fork.forms)
            CHECK((added & ~reagents_of(content, form.perk, max_weapon_level)) == 0);
    }
}
