#include "shared/bot/bot_run.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/sim/systems/fixtures/map_events.hpp"
#include "tests/sim/playground.hpp"

using namespace throng;

namespace {

Playground in_event(std::string_view id, int players = 1) {
    Playground ground = Playground::empty("", players);
    REQUIRE(start_event(ground.world, find_def(ground.world.content->events, id)));
    return ground;
}

void stand_on(Playground& ground, Seat seat, Vec2 place, float seconds) {
    ground.world.players[seat].motion.position = place;
    ground.run(to_ticks(seconds));
}

/// Plays it out, and checks that it leaves nothing behind.
bool ends_won(Playground& ground) {
    for (Tick left = to_ticks(30); left > 0 && ground.world.map_event.def != no_def; --left) ground.run(1);
    CHECK(ground.count(EventType::EventWon) + ground.count(EventType::EventLost) == 1);
    CHECK(ground.world.fixtures.rows() == 0);
    return ground.count(EventType::EventWon) == 1;
}

} // namespace

TEST_CASE("two players light the twin altars at once, and one player has to hurry") {
    Playground pair = in_event("twin_altars", 2);
    const std::vector<Vec2> altars = pair.world.fixtures.positions;
    stand_on(pair, 0, altars.at(0), 0);
    stand_on(pair, 1, altars.at(1), 2.1f);
    CHECK(pair.count(EventType::EventWon) == 1);

    const float detour = GENERATE(5.f, 10.f);
    Playground alone = in_event("twin_altars");
    const std::vector<Vec2> own = alone.world.fixtures.positions;
    stand_on(alone, 0, own[0], 2.1f);
    stand_on(alone, 0, {}, detour);
    stand_on(alone, 0, own[1], 2.1f);
    CHECK(ends_won(alone) == (detour < 7));
}

TEST_CASE("the beacon needs the whole team, and pays all of it") {
    const bool both = GENERATE(true, false);
    Playground ground = in_event("beacon", 2);
    ground.world.demand.group_size = 10;
    const float gold = ground.world.players[1].gold;
    const Vec2 beacon = ground.world.fixtures.positions.at(0);
    stand_on(ground, 0, beacon, 0);
    stand_on(ground, 1, both ? beacon : Vec2{}, 0);
    CHECK(ends_won(ground) == both);
    CHECK(ground.world.players[1].gold - gold == Approx(both ? ground.world.rules.events.pay_seconds : 0));
}

TEST_CASE("the cart rolls only in company, and faster with more") {
    const int escorts = GENERATE(0, 1, 2);
    Playground ground = in_event("cart", 2);
    const Vec2 start = ground.world.fixtures.positions.at(0);
    for (Seat seat = 0; seat < 2; ++seat) stand_on(ground, seat, seat < escorts ? start : start + 900.f, 0);
    ground.run(to_ticks(1));
    CHECK(distance(ground.world.fixtures.positions[0], start) ==
          Approx(std::array{0.0, 75.0, 112.5}[escorts]).margin(3));
    while (escorts > 0 && ground.world.fixtures.rows() > 0)
        stand_on(ground, 0, ground.world.fixtures.positions[0], 0.1f);
    CHECK(ends_won(ground) == (escorts > 0));
}

TEST_CASE("a hunt is won with its last kill, and prey that is left goes away") {
    const int kills = GENERATE(2, 3);
    Playground ground = in_event("thieves");
    for (Row row = 0, left = kills; left > 0; ++row)
        if (ground.world.horde.crowd.alive(row)) {
            slay(ground.world, row, 0);
            --left;
        }
    CHECK(ends_won(ground) == (kills == 3));
    CHECK(ground.world.horde.crowd.count() == 0);
}

TEST_CASE("a stampede tramples whoever stays in its lane, and there is time to walk out of it") {
    const bool walks = GENERATE(true, false);
    Playground ground = in_event("stampede");
    ground.run(to_ticks(1.5f));
    ground.input.frames[0] = frame_of({{0, walks ? 0.5f : 0}});
    CHECK(ends_won(ground) == walks);
    CHECK(ground.world.horde.crowd.count() == 0);
}

TEST_CASE("falling stars hit the horde") {
    Playground ground = in_event("starfall");
    for (int i = 0; i < 12; ++i) ground.spawn(unit_at(static_cast<float>(i) / 2) * 200.f);
    CHECK(ends_won(ground));
    CHECK(std::ranges::count_if(ground.world.horde.enemies,
                                [](const Enemy& enemy) { return enemy.hp < enemy.max_hp; }) >= 6);
}

TEST_CASE("a run that is saved in the middle of any event, on any map, goes on as it would have") {
    const SharedContent content = built_in_content();
    REQUIRE(content->events.size() == 8);
    const auto event = static_cast<DefIndex>(GENERATE(range(0, 8)));
    const Mode mode = event < 4 ? Mode::Horde : event < 7 ? Mode::Waves : Mode::Bastion;
    BotRun run(content, {.mode = mode, .map = static_cast<DefIndex>(event == 7 ? 2 : event % 4), .seed = 5},
               team_for_seed(*content, 2, 5));
    run.play_until(200);
    REQUIRE(start_event(run.world, event));
    run.play_until(451);
    World loaded = load_world(content, pack_world(run.world));
    while (run.world.tick < 700) {
        const TickInput& input = run.next_input();
        step(run.world, input);
        step(loaded, input);
    }
    CHECK(state_hash(loaded) == state_hash(run.world));
}
