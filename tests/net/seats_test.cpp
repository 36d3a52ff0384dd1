#include "shared/storage/profile.hpp"
#include "tests/net/company.hpp"

using namespace throng;

TEST_CASE("one connection drives two seats, each predicted, and gets both back") {
    Rig rig;
    RigClient& stranger = knock(rig, {.setup = RunSetup{.seed = 1}});
    const Identity identity = Identity::generate();
    RigClient& pair =
        knock(rig, {.name = "Sofa", .link = LinkConditions{.rtt_ms = 100}, .seats = 2}, identity);
    const std::string code = code_of(pair);
    REQUIRE(pair.session.seats() == std::vector<Seat>{1, 2});
    CHECK(pair.session.lobby().seats[2].name == "Sofa 2");
    CHECK(is_refused(rig, DisconnectReason::RoomFull, {.room = code, .seats = 2}));

    stranger.session.choose(0, true);
    pair.session.choose(1, 0, true);
    stranger.session.choose(2, 0, true); // not theirs
    rig.run_for(1);
    REQUIRE(pair.is(SessionState::Lobby));
    pair.session.choose(2, 0, true);
    REQUIRE(rig.run_until([&] { return pair.is(SessionState::Playing); }));
    rig.run_for(1);

    const World& world = rig.world();
    const Vec2 first = world.players[1].position(), second = world.players[2].position();
    const std::uint64_t corrections = pair.session.stats().corrections;
    const std::array controls{Controls{{1, 0}}, Controls{{0, -1}}};
    pair.stalled = true;
    rig.run_until(
        [&] {
            pair.session.update_seats(rig.now(), controls);
            return false;
        },
        1);
    pair.stalled = false;
    CHECK(world.players[1].position().x > first.x + 150);
    CHECK(world.players[2].position().y < second.y - 150);
    CHECK(pair.session.scene().players[2].motion.position.y < world.players[2].position().y);
    CHECK(pair.session.stats().corrections == corrections);

    pair.session.send(2, {Action::QuickTimeEvents, 0});
    pair.session.send(0, {Action::QuickTimeEvents, 0});
    rig.run_for(0.5);
    CHECK_FALSE(world.players[2].wants_quick_time);
    CHECK(world.players[0].wants_quick_time);

    rig.disconnect(pair);
    rig.run_for(0.5);
    CHECK_FALSE(world.players[2].voter);
    RigClient& back = knock(rig, {}, identity);
    CHECK(back.session.seats() == std::vector<Seat>{1, 2});
    for (Player& player : rig.world().players) player.god = true;
    stranger.piloted = true;
    REQUIRE(rig.run_until([&] { return world.run.phase == Phase::Shop; }, 60));
    rig.run_for(0.5);
    CHECK(back.session.profile().career().points == 1);

    stranger.session.kick(identity.public_key());
    CHECK(ends_with(rig, back, DisconnectReason::Kicked));
    CHECK_FALSE((world.players[1].present || world.players[2].present));
}
