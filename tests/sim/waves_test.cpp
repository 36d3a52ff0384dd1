#include "shared/bot/bot_run.hpp"
#include "shared/bot/shopping.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/systems/players/vitals.hpp"
#include "shared/view/observe.hpp"
#include "tests/sim/playground.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/pinned_run.hpp"

#include <fmt/core.h>

using namespace throng;

namespace {

BotRun team_run(std::uint64_t seed) {
    return {built_in_content(), {.danger = 2, .seed = seed}, team_for_seed(*built_in_content(), 4, seed)};
}

void slay_boss(Playground& ground) {
    World& world = ground.world;
    ground.run_until(Phase::Combat);
    for (Player& player : world.players) player.kit.hand = {};
    ground.run(3 * ticks_per_second - 2);
    REQUIRE_FALSE(world.horde.holds(world.horde.boss));
    ground.run(5);
    REQUIRE(world.horde.holds(world.horde.boss));
    slay(world, world.horde.crowd.row_of(world.horde.boss), 0);
}

} // namespace

TEST_CASE("the same seed and inputs give the same state, and another seed does not") {
    const auto hash_of = [](std::uint64_t seed) {
        BotRun run = team_run(seed);
        run.play_until(4000);
        return state_hash(run.world);
    };
    CHECK(hash_of(7) == hash_of(7));
    CHECK(hash_of(7) != hash_of(19));
}

TEST_CASE("the pinned run has its pinned hash") {
    // A change of play needs a new rules version; tools/check-determinism --pin then writes its file.
    const std::string pinned =
        read_file(fmt::format(THRONG_SOURCE_DIR "/tests/fixtures/pinned-hash-{}.txt", rules_version), 100);
    CHECK(fmt::format("{:016x}\n", pinned_run_hash(best_kernels())) == pinned);
}

TEST_CASE("a world saved and restored mid-run goes on identically") {
    BotRun run = team_run(3);
    run.advance();
    for (Player& player : run.world.players) give_maxed_build(run.world, player);
    run.world.mode->jump_stages(run.world, 18);
    for (const Tick saved_at : {500, 1100, 2600}) {
        run.play_until(saved_at);
        World restored = load_world(built_in_content(), save_world(run.world));
        REQUIRE(state_hash(restored) == state_hash(run.world));
        for (int tick = 0; tick < 400; ++tick) {
            TickInput& input = run.next_input();
            input.frames[1].view_delay = 12;
            step(run.world, input);
            step(restored, input);
        }
        REQUIRE(state_hash(restored) == state_hash(run.world));
    }
    CHECK(run.world.run.kills > 1000);
}

TEST_CASE("a wave goes through announce, combat, clear and shop") {
    Playground ground;
    World& world = ground.world;
    std::vector<Tick> lengths;
    for (const Phase next : {Phase::Combat, Phase::Clear, Phase::Shop}) {
        const Tick started = world.run.phase_started;
        ground.run_until(next);
        lengths.push_back(world.time - started);
    }
    CHECK(lengths == std::vector<Tick>{90, 1200, 150});
    CHECK(world.horde.crowd.count() == 0);
    CHECK(world.run.gold_paid > wave_clear_bonus(built_in_content()->rules, 1));
    ground.run(120 * ticks_per_second);
    CHECK(world.run.phase == Phase::Shop);
    ground.order({Action::Ready, 1});
    CHECK(world.run.stage == 2);
}

TEST_CASE("a team's shop closes when all are ready, or on its deadline") {
    const bool all_ready = GENERATE(true, false);
    Playground ground(2);
    ground.run_until(Phase::Shop);
    const Tick opened = ground.world.time;
    ground.order({Action::Ready, 1}, 0);
    if (all_ready) ground.order({Action::Ready, 1}, 1);
    ground.run_until(Phase::Announce);
    CHECK(ground.world.time - opened == (all_ready ? 2 : 1 + to_ticks(ground.world.rules.shop.seconds)));
    CHECK(ground.world.players[0].gold == ground.world.players[1].gold);
}

TEST_CASE("a team meets the same enemies as a lone player at first, and tougher ones later") {
    const Mode mode = GENERATE(Mode::Waves, Mode::Horde);
    const auto walker_hp = [&](int players, int stage) {
        Playground ground(players, built_in_content(), {.mode = mode, .seed = 1});
        ground.world.mode->jump_stages(ground.world, stage - 1);
        ground.run_until(Phase::Combat);
        ground.run(1);
        return static_cast<float>(ground.enemy(ground.spawn({900, 0}, "walker")).max_hp);
    };
    const Rules& rules = built_in_content()->rules;
    const float full = 1 + 3 * (mode == Mode::Waves ? rules.team.hp_step : rules.horde.team_hp_step);
    CHECK(walker_hp(4, 1) == walker_hp(1, 1));
    CHECK(walker_hp(4, 2) > walker_hp(1, 2));
    CHECK(walker_hp(4, 2) < 0.8f * full * walker_hp(1, 2));
    CHECK(walker_hp(4, mode == Mode::Waves ? 6 : 11) ==
          Approx(full * walker_hp(1, mode == Mode::Waves ? 6 : 11)).epsilon(0.02));
}

TEST_CASE("the shop charges, locks, rerolls and buys back") {
    Playground ground;
    ground.run_until(Phase::Shop);
    const Content& content = *ground.world.content;
    Player& me = ground.me();
    Shop& shop = me.kit.shop;
    REQUIRE(shop.offers.size() == 4);
    const Offer first = shop.offers[0];
    const Offer second = shop.offers[1];
    CHECK(first.price == shop_price(built_in_content()->rules,
                                    first.kind == OfferKind::Weapon ? content.weapons[first.def].price
                                                                    : content.items[first.def].price,
                                    1));

    me.gold = static_cast<float>(first.price - 1);
    ground.order({Action::Buy, 0, shop.serial});
    CHECK(shop.offers[0] == first);
    me.gold = 500;
    const int level = level_of(me.kit.build, first);
    for (int press = 0; press < 2; ++press) ground.order({Action::Buy, 0, shop.serial});
    CHECK(me.gold == 500 - first.price);
    CHECK(level_of(me.kit.build, first) == level + 1);

    me.gold = 500;
    ground.order({Action::ToggleLock, 1, shop.serial});
    const std::uint16_t stale = shop.serial;
    for (int reroll = 0; reroll < 2; ++reroll) ground.order({Action::RerollShop, 0, shop.serial});
    ground.order({Action::Buy, 2, stale});
    CHECK(me.gold == 500 - 2 - 3);
    ground.order({Action::Ready, 1});
    ground.run_until(Phase::Shop);
    CHECK(shop.offers[1].same_goods(second));
    CHECK(shop.reroll_price == 2);

    me.gold = 0;
    me.kit.build.weapons = {{0, 3}, {1, 1}};
    ground.order({Action::Sell, 0});
    ground.order({Action::Sell, 1});
    CHECK(me.kit.build.weapons == std::vector<Holding>{{1, 1}});
    CHECK(me.gold == sale_value(content, {0, 3}, 2));
    CHECK(sale_value(content, {0, 1}, 2) <=
          rounded(shop_price(built_in_content()->rules, content.weapons[0].price, 2) *
                  (1 - stat_info(Stat::Discount).most)));
}

TEST_CASE("the autopilot pays for no reroll in a shop that has nothing to sell") {
    Kit kit;
    kit.build.weapons = {{0, 1}};
    // A kit can come after the snapshot in which the shop opens, and a mod can leave a shop without wares.
    kit.shop = {.offers = std::vector<Offer>(GENERATE(0, 4)), .reroll_price = 2};
    Random random{1};
    CHECK(choose_purchase({*built_in_content(), kit, {.gold = 500}, {}, random}).action == Action::Ready);
}

TEST_CASE("more players bring more enemies at once, and tougher ones by wave 5") {
    const int wave = GENERATE(1, 5);
    Playground alone(1);
    Playground team(4);
    for (Playground* ground : {&alone, &team}) {
        ground->world.mode->jump_stages(ground->world, wave - 1);
        ground->run_until(Phase::Combat);
    }
    const float count = team.world.demand.group_size / alone.world.demand.group_size;
    const float hp = static_cast<float>(team.enemy(team.spawn({}, "walker")).max_hp) /
                     static_cast<float>(alone.enemy(alone.spawn({}, "walker")).max_hp);
    CHECK(count == Approx(4));
    CHECK(hp == Approx(wave == 1 ? 1 : 1 + 3 * team.world.rules.team.hp_step).epsilon(0.02));
}

TEST_CASE("wave 20 is won by killing its boss, and the team may go on") {
    const bool endless = GENERATE(true, false);
    Playground ground;
    ground.world.mode->jump_stages(ground.world, 19);
    slay_boss(ground);
    ground.run_until(Phase::Triumph);
    ground.order({endless ? Action::Ready : Action::VoteRetire, 1});
    if (endless) {
        ground.order({Action::Ready, 1});
        CHECK(ground.world.run.stage == 21);
        hurt(ground.world, ground.me(), 1e6f);
        ground.run(1);
    }
    CHECK(ground.world.run.outcome == Outcome::Victory);
}

TEST_CASE("a boss that outlasts the team's build brings an overrun, which ends the run") {
    BotRun run(with_mod("[boss.wall]\nname = 'Wall'\nhp = 1e7\nspeed = 50\nfirst_wave = 10\nweight = 1000"),
               {.seed = 1}, {Join{}});
    run.advance();
    run.world.mode->jump_stages(run.world, 9);
    run.world.players[0].god = true;
    run.play_until(run.world.tick + to_ticks(run.world.rules.stages.overrun_seconds + 10));
    REQUIRE(run.world.run.overrun);
    run.world.players[0].god = false;
    run.play_until(run.world.tick + 60 * ticks_per_second);
    CHECK(run.world.run.outcome == Outcome::Defeat);
}

TEST_CASE("a team far ahead may call the wave early for a bonus") {
    Playground ground;
    World& world = ground.world;
    ground.run_until(Phase::Combat);
    ground.order({Action::VoteCallEarly, 1});
    Tick ticks = 0;
    for (; world.run.phase == Phase::Combat; ++ticks) {
        clear_field(world);
        ground.run(1);
    }
    CHECK(ticks == Approx(600).margin(2));
    CHECK(world.run.gold_paid == Approx(wave_clear_bonus(built_in_content()->rules, 1) +
                                        world.rules.waves.gold.first / 2 * world.rules.waves.early_call_bonus)
                                     .margin(0.2));
}

TEST_CASE("a run pays a point a wave, times its danger, and nothing after a cheat") {
    Playground ground(1, with_mod("[danger.1]\nreward = 2"), {.danger = 1, .seed = 1});
    for (int wave = 1; wave <= 3; ++wave) {
        if (wave == 3) ground.order({Action::CheatGodMode, 1});
        ground.run_until(Phase::Shop);
        ground.order({Action::Ready, 1});
    }
    CHECK(summarise(ground.world).players.at(0).points == 4);
}

TEST_CASE("a late joiner gets the team's levels and gold") {
    Playground ground;
    ground.world.mode->jump_stages(ground.world, 5);
    ground.input.joins.push_back({2});
    ground.run(1);
    const Player& newcomer = ground.world.players[2];
    CHECK(newcomer.kit.hand.picks == ground.world.run.level - 1);
    CHECK(newcomer.gold == Approx(ground.me().gold));
    CHECK(newcomer.gold > 100);
}

TEST_CASE("standing still and buying nothing loses early") {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        BotRun run(built_in_content(), {.seed = seed}, team_for_seed(*built_in_content(), 1, seed),
                   BotRun::Skill::Idle);
        run.play_until(100000);
        CHECK(run.world.run.outcome == Outcome::Defeat);
        CHECK(run.world.run.stage <= 6);
    }
}
