#include "shared/sim/state/formulas.hpp"
#include "shared/sim/systems/horde/quick_time.hpp"
#include "shared/sim/systems/players/leveling.hpp"
#include "shared/sim/systems/players/vitals.hpp"
#include "shared/view/observe.hpp"
#include "tests/sim/playground.hpp"

using namespace throng;

TEST_CASE("the stated formulas hold") {
    CHECK(xp_to_leave_level(built_in_content()->rules, 1) == 9);
    CHECK(xp_to_leave_level(built_in_content()->rules, 10) == 135);
    CHECK(shop_price(built_in_content()->rules, 100, 5) == 160);
    CHECK(shop_price(built_in_content()->rules, 12, 1) == 13);
    CHECK(reroll_price(built_in_content()->rules, 0, 4) == 2);
    CHECK(reroll_price(built_in_content()->rules, 3, 10) == 7);
    CHECK(wave_clear_bonus(built_in_content()->rules, 7) == 19);
    CHECK(after_armour(built_in_content()->rules, 10, 3) == 7);
    CHECK(after_armour(built_in_content()->rules, 20, 50) == 5);
    CHECK(after_armour(built_in_content()->rules, 2, 50) == 1);
    const std::array<float, 18> pressures{1,   1.5, 4,  2.5, 3,   7,  4,   4.5, 15,
                                          5.5, 6,   13, 7,   7.5, 16, 8.5, 9,   28.5};
    for (int beat = 1; beat <= 18; ++beat) {
        CHECK(beat_pressure(beat) == pressures.at(beat - 1));
        CHECK(is_surge_beat(beat) == (beat == 9 || beat == 18));
    }
    CHECK(tier_odds(built_in_content()->rules, 5)[3] == 0);
    CHECK(tier_odds(built_in_content()->rules, 6)[3] > 0);
    for (std::size_t tier = 0; tier < tier_count; ++tier)
        CHECK(tier_odds(built_in_content()->rules, 16)[tier] ==
              Approx(std::array{0.2, 0.35, 0.3, 0.15}[tier]));
}

TEST_CASE("players walk at 200 px/s in any direction, and walls stop them") {
    Playground ground = Playground::empty();
    ground.input.frames[0] = {127, 127};
    ground.run(ticks_per_second);
    CHECK(length(ground.me().position()) == Approx(200).margin(3));
    ground.run(30 * ticks_per_second);
    CHECK(ground.me().position() == ground.world.arena.half_size - player_body_radius);
}

TEST_CASE("a dash is fast, safe and on a cooldown") {
    Playground ground = Playground::empty();
    ground.spawn({40, 0});
    ground.input.frames[0].buttons = DashButton;
    ground.run(20);
    CHECK(ground.me().position().x == Approx(650 * 8 / 60.0).margin(0.5));
    CHECK(ground.count(EventType::Hurt) == 0);
    ground.input.frames[0].buttons = DashButton;
    ground.run(52);
    CHECK(ground.me().position().x < 90);
    ground.input.frames[0].buttons = DashButton;
    ground.run(20);
    CHECK(ground.me().position().x > 170);
}

TEST_CASE("Purist takes the dash away") {
    Playground ground(1, built_in_content(),
                      {.modifiers = 1U << find_def(built_in_content()->modifiers, "purist")});
    ground.input.frames[0].buttons = DashButton;
    ground.run(20);
    CHECK(ground.me().position() == Vec2{});
}

TEST_CASE("contact hurts more in a crowd, up to three times, and then not for 0.6 s") {
    const auto [touching, damage] = GENERATE(table<int, float>({{1, 10}, {3, 15}, {30, 30}}));
    Playground ground = Playground::empty();
    for (int i = 0; i < touching; ++i) ground.spawn({5, 0});
    ground.run(36);
    CHECK(ground.me().hp == 100 - damage);
    ground.run(1);
    CHECK(ground.count(EventType::Hurt) == 2);
}

TEST_CASE("contact is judged against the horde that the victim saw") {
    const auto ticks_until_hit = [](std::uint8_t view_delay) {
        Playground ground = Playground::empty();
        ground.input.frames[0].view_delay = view_delay;
        ground.spawn({100, 0}, "walker");
        while (ground.count(EventType::Hurt) == 0) ground.run(1);
        return ground.world.time;
    };
    CHECK(ticks_until_hit(12) == ticks_until_hit(0) + 12);
    CHECK(ticks_until_hit(200) == ticks_until_hit(0) + max_view_delay_ticks);
}

TEST_CASE("a teammate revives in 3 s, the next wave revives too, and all down is defeat") {
    Playground ground(2, with_mod("[rules]\nalive_first = 1"));
    World& world = ground.world;
    ground.run_until(Phase::Combat);
    hurt(world, ground.me(), 1000);
    ground.run(175);
    CHECK(ground.me().down);
    ground.run(10);
    CHECK(ground.me().hp == 40);
    CHECK(world.players[1].tally.revives == 1);

    world.players[1].motion.position.x = 500;
    hurt(world, ground.me(), 1000);
    ground.run(300);
    CHECK(ground.me().down);
    ground.run_until(Phase::Clear);
    CHECK_FALSE(ground.me().down);

    for (Seat seat = 0; seat < 2; ++seat) hurt(world, world.players[seat], 1000);
    ground.run(1);
    CHECK(world.run.outcome == Outcome::Defeat);
}

TEST_CASE("a level-up pauses a lone player and never a team") {
    const int players = GENERATE(1, 2);
    Playground ground(players);
    ground.run_until(Phase::Combat);
    earn_xp(ground.world, 9 + 15);
    const Tick before = ground.world.time;
    ground.run(30);
    CHECK(ground.world.time - before == (players == 1 ? 0 : 30));
    CHECK(ground.world.players[players - 1].kit.hand.picks == 2);

    const Command pick{Action::PickCard, 0, ground.me().kit.hand.serial};
    ground.order(pick);
    ground.order(pick); // a double press must not take an unseen card
    CHECK(ground.me().kit.hand.picks == 1);
    ground.order({Action::PickCard, 2, ground.me().kit.hand.serial});
    CHECK_FALSE(ground.world.run.paused);
}

TEST_CASE("rerolls, skips and banishes are spent, and the cards never run dry") {
    Playground ground;
    Hand& hand = ground.me().kit.hand;
    earn_xp(ground.world, 500000);
    REQUIRE(hand.picks > 100);
    hand.rerolls = hand.skips = hand.banishes = 1;
    const Offer banished = hand.cards.at(0);
    const float gold = ground.me().gold;
    for (const Action action : {Action::BanishCard, Action::RerollCards, Action::SkipCards})
        for (const bool has_one : {true, false}) {
            const std::uint16_t serial = hand.serial;
            ground.order({action, 0, serial});
            CHECK((hand.serial != serial) == has_one);
        }
    CHECK(ground.me().gold == gold + skip_reward_gold(built_in_content()->rules, ground.world.run.level));
    while (hand.picks > 0) {
        // At the very end only the two cards that never run out are left.
        REQUIRE(hand.cards.size() >= 2);
        for (const Offer& card : hand.cards)
            REQUIRE(
                (!card.same_goods(banished) && can_take(*ground.world.content, ground.me().kit.build, card)));
        ground.order({Action::PickCard, 0, hand.serial});
    }
}

TEST_CASE("pausing in company takes a majority") {
    Playground ground(3);
    ground.order({Action::VotePause, 1}, 0);
    CHECK_FALSE(ground.world.run.paused);
    ground.order({Action::VotePause, 1}, 2);
    CHECK(ground.world.run.paused);
    ground.order({Action::SetVoter, 0}, 2);
    CHECK_FALSE(ground.world.run.paused);
}

TEST_CASE("a duo evolution needs its second part in a teammate's hands, or one's own when alone") {
    const int players = GENERATE(1, 2);
    Playground ground(players);
    const Content& content = *ground.world.content;
    const Holding partner{find_def(content.weapons, "arc_coil"), 1};
    ground.me().kit.build.weapons = {{find_def(content.weapons, "lance"), max_weapon_level}, partner};
    const DefIndex railgun = find_def(content.weapons, "railgun");
    CHECK((ready_evolution(ground.world, ground.me()).def == railgun) == (players == 1));
    ground.world.players[1].kit.build.weapons = {partner};
    gain(ground.world, ground.me(), ready_evolution(ground.world, ground.me()));
    CHECK(ground.me().kit.build.weapons == std::vector<Holding>{{railgun, max_weapon_level}, partner});
}

TEST_CASE("set bonuses come with two and four of a class") {
    const Content& content = *built_in_content();
    Build build;
    std::vector<std::pair<float, float>> seen;
    for (const char* id : {"archer", "boomerang", "turret", "seeker"}) {
        take(content, build, {OfferKind::Weapon, find_def(content.weapons, id)});
        seen.emplace_back(stats_of(content, build)[Stat::AttackSpeed],
                          stats_of(content, build)[Stat::Pierce]);
    }
    CHECK(seen == std::vector<std::pair<float, float>>{{1, 0}, {1.08f, 0}, {1.08f, 0}, {1.08f, 2}});
}

TEST_CASE("quick-time events heal, punish or pass by") {
    enum class Play { Right, Wrong, Ignore };
    const QuickTimeKind kind = GENERATE(QuickTimeKind::Bar, QuickTimeKind::Dots);
    const Play play = GENERATE(Play::Right, Play::Wrong, Play::Ignore);
    Playground ground = Playground::empty();
    const QuickTime& event = ground.me().quick_time;
    while (event.kind != kind) {
        ground.me().quick_time = {};
        offer_quick_time(ground.world, ground.me());
    }
    ground.me().hp = 50;
    while (event.kind != QuickTimeKind::None) {
        const Tick moment = kind == QuickTimeKind::Dots ? event.starts
                            : play == Play::Right       ? event.zone_starts
                                                        : event.zone_starts - 1;
        if (play != Play::Ignore && ground.world.time + 1 >= moment)
            ground.input.frames[0].buttons =
                QuickTimeButton0 << (event.dots.at(event.dots_done) + (play == Play::Wrong ? 1 : 0)) % 3;
        ground.run(1);
    }
    CHECK(ground.me().hp == (play == Play::Right ? 70 : play == Play::Wrong ? 40 : 50));
}

TEST_CASE("a quick-time success at full HP skips a lone wave, and clears a team's screen but for bosses") {
    const int players = GENERATE(1, 2);
    Playground ground(players);
    ground.run_until(Phase::Combat);
    const Handle walker = ground.spawn({700, 0}, "tank");
    const Handle boss = ground.spawn({-700, 0}, "juggernaut");
    ground.me().quick_time = {.kind = QuickTimeKind::Bar, .ends = 9999, .zone_ends = 9999};
    ground.input.frames[0].buttons = QuickTimeButton1;
    ground.run(1);
    CHECK_FALSE(ground.world.horde.holds(walker));
    CHECK(ground.world.horde.holds(boss) == (players == 2));
    CHECK((ground.world.run.phase == Phase::Clear) == (players == 1));
    CHECK((ground.world.run.level > 2) == (players == 1));
}

TEST_CASE("a marked enemy offers its killer an event, unless they are turned off") {
    const bool wanted = GENERATE(true, false);
    Playground ground = Playground::empty();
    ground.order({Action::QuickTimeEvents, static_cast<std::uint16_t>(wanted)});
    const Handle marked = ground.spawn({300, 0});
    ground.enemy(marked).status |= Marked;
    slay(ground.world, ground.world.horde.crowd.row_of(marked), 0);
    CHECK((ground.me().quick_time.kind != QuickTimeKind::None) == wanted);
}

TEST_CASE("after a wipe-out no enemy is marked for a while") {
    Playground ground(1, with_mod("[rules]\nmarked_chance = 1\nquick_time_rest_seconds = 8"),
                      {.mode = Mode::Horde, .seed = 1});
    ground.me().armed.clear();
    ground.me().god = true;
    const auto any_marked = [&] {
        const Crowd& crowd = ground.world.horde.crowd;
        for (Row row = 0; row < crowd.rows(); ++row)
            if (crowd.alive(row) && ground.world.horde.at(row).status & Marked) return true;
        return false;
    };
    ground.run(to_ticks(6));
    REQUIRE(any_marked());
    ground.me().hp = ground.me().stats[Stat::MaxHp];
    ground.me().quick_time = {.kind = QuickTimeKind::Bar, .ends = 9999, .zone_ends = 9999};
    ground.input.frames[0].buttons = QuickTimeButton1;
    ground.run(to_ticks(7.5f));
    CHECK(ground.count(EventType::Blast) == 1);
    CHECK(!any_marked());
    ground.run(to_ticks(4));
    CHECK(any_marked());
}
