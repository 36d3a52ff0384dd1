#include "tests/progress/helpers.hpp"

using namespace throng;

namespace {

std::size_t found_fixtures(const Scene& scene) {
    return std::ranges::count_if(scene.fixtures,
                                 [](const FixtureBody& body) { return body.traits.status & Found; });
}

} // namespace

TEST_CASE("each mode is played over the network, joined late, resumed from a checkpoint and paid") {
    const Mode mode = GENERATE(Mode::Horde, Mode::Bastion);
    const Scratch mod;
    write_file_atomically(
        mod.path() / "harmless.toml",
        "[danger.0]\nenemy_damage = 0\nreward = 2\n[rules]\nchaff_slow = 0\nchaff_push = 0");
    Rig rig({.port = 0, .content = {mod.path()}});
    const auto early_profile = new_profile(), late_profile = new_profile();
    const LinkConditions link{.rtt_ms = 100, .loss_percent = 2};
    RigClient& first = visit(rig, early_profile, {.setup = RunSetup{.mode = mode, .seed = 3}, .link = link});
    const auto reach_stage = [&](int stage) {
        REQUIRE(rig.run_until(
            [&] { return first.is(SessionState::Playing) && first.session.scene().run.stage == stage; },
            200));
    };
    first.piloted = true;
    reach_stage(2);
    // Walking among obstacles is predicted as exactly as walking in the open.
    CHECK(first.session.stats().corrections * 100 < first.session.stats().snapshots);

    RigClient& late = visit(rig, late_profile, {.room = first.session.lobby().code, .link = link});
    late.piloted = true;
    REQUIRE(rig.run_until([&] { return late.is(SessionState::Playing); }));
    rig.run_for(1);
    CHECK(found_fixtures(late.session.scene()) > (mode == Mode::Bastion ? 7U : 0U));
    // A lost packet shows a new find to one player a moment before the other.
    CHECK(rig.run_until(
        [&] { return found_fixtures(late.session.scene()) == found_fixtures(first.session.scene()); }, 1));
    CHECK(late.session.scene().arena.rail.points == rig.world().arena.rail.points);
    reach_stage(3);

    const std::uint64_t run = first.session.run_id();
    const Tick stopped_at = rig.world().time;
    const std::size_t fixtures = rig.world().fixtures.rows();
    rig.server.reset();
    rig.run_for(3);
    rig.server.emplace(rig.config);
    REQUIRE(rig.run_until(
        [&] { return late.session.stats().reconnects == 1 && first.session.stats().reconnects == 1; }));
    CHECK(rig.world().time == Approx(stopped_at).margin(to_ticks(5)));
    CHECK(rig.world().fixtures.rows() >= fixtures);
    reach_stage(4);
    CHECK(late.session.run_id() == run);
    CHECK(late.session.scene().me().kills > 0);

    late.piloted = false;
    late.session.send({Action::VoteRetire, 1});
    retire(rig, first);
    CHECK(early_profile->receipt_for(run)->mode == mode_names[index_of(mode)]);
    CHECK(early_profile->career().points == 6);
    CHECK(late_profile->career().points == 4);
}

TEST_CASE("chaff that slow and push a player move the prediction by too little to see") {
    const Scratch mod;
    // The first minute's own tide is too thin to swamp anyone.
    write_file_atomically(mod.path() / "harmless.toml",
                          "[danger.0]\nenemy_damage = 0\n[rules]\nhorde_chaff_first = 2400");
    Rig rig({.port = 0, .content = {mod.path()}});
    const auto profile = new_profile();
    RigClient& client =
        visit(rig, profile,
              {.setup = RunSetup{.mode = Mode::Horde, .seed = 3}, .link = LinkConditions{.rtt_ms = 100}});
    client.piloted = true;
    REQUIRE(rig.run_until([&] { return client.is(SessionState::Playing); }));
    rig.run_for(3);
    int visible = 0;
    float deepest = 0;
    for (int step = 0; step < 1000; ++step) {
        rig.run_for(0.05);
        visible += client.session.stats().prediction_error_px > 4 ? 1 : 0;
        deepest = std::max(deepest, rig.world().players[0].hindrances.swamped);
    }
    CHECK(deepest > 0.5f);
    // A level-up's pause cannot be foreseen either.
    CHECK(visible < 10);
}
