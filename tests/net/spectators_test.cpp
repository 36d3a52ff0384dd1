#include "client/connection/playback.hpp"
#include "client/connection/run_client.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/writing/input_log.hpp"
#include "shared/storage/replay_library.hpp"
#include "tests/net/company.hpp"

using namespace throng;

namespace {

RigClient& watch(Rig& rig, SessionOptions options = {}) {
    options.seats = 0;
    RigClient& viewer = knock(rig, options);
    REQUIRE(rig.run_until([&] { return viewer.is(SessionState::Playing); }));
    return viewer;
}

Replay replay_of(const Session& session) {
    const Recording recording = session.recording({}).value();
    Replay replay(encode_header(recording.header) + recording.lines);
    while (replay.advance()) continue;
    return replay;
}

} // namespace

TEST_CASE("a spectator sees the very same run a moment later, from any place, and changes nothing") {
    Rig rig;
    CHECK(is_refused(rig, DisconnectReason::NothingToWatch, {.seats = 0}));
    rig.clients.clear();
    rig.start_run(max_players, {.setup = RunSetup{.mode = Mode::Horde, .seed = 1}});
    for (RigClient& client : rig.clients) client.piloted = true;
    rig.run_for(12);
    RigClient& viewer =
        watch(rig, {.name = "Owl", .link = parse_link_conditions("rtt=150,jitter=20,loss=5")});
    CHECK(last_chat(rig.clients.front()) == "Owl is watching.");
    CHECK(rig.clients.front().session.lobby().spectators == 1);

    viewer.session.follow(3);
    viewer.session.send(3, {Action::VoteRetire, 1});
    std::map<Tick, std::uint64_t> checks;
    rig.each_frame = [&](Seconds) { checks[rig.world().tick] = spot_check(rig.world()); };
    rig.run_for(10);
    rig.each_frame = {};
    Playback& playback = *viewer.session.playback();
    const World& seen = playback.replay.world();
    CHECK(checks.at(seen.tick) == spot_check(seen));
    CHECK(rig.world().tick - seen.tick < 2 * ticks_per_second);
    CHECK(viewer.session.scene().self == 3);
    CHECK(viewer.session.kit(3) == seen.players[3].kit);
    CHECK_FALSE(rig.world().players[3].votes.retire);
    CHECK(viewer.session.stats().snapshots == 0);

    const std::size_t near_player = viewer.session.scene().enemies.size();
    playback.sight().eye = seen.arena.half_size;
    rig.frame();
    CHECK(viewer.session.scene().enemies.size() < near_player / 2);

    for (RigClient& client : rig.clients) {
        client.piloted = false;
        client.session.send({Action::VoteRetire, 1});
    }
    REQUIRE(rig.run_until([&] { return viewer.session.results().has_value(); }));
    CHECK(viewer.session.profile().career().receipts == 0);
    rig.clients.remove_if([](const RigClient& client) { return !client.session.is_spectator(); });
    CHECK(ends_with(rig, viewer, DisconnectReason::RoomClosed, 5));
    CHECK(rig.server->rooms().empty());
}

TEST_CASE("a spectator whose copy has gone astray gets a new one") {
    Rig rig;
    rig.start_run(1);
    const RigClient& viewer = watch(rig);
    rig.world().players[0].motion.position = {500, 300};
    REQUIRE(rig.run_until([&] { return !viewer.session.playback()->replay.is_exact(); }, 3));
    CHECK(rig.run_until(
        [&] { return viewer.session.playback()->replay.world().players[0].position().x > 400; }, 15));
    CHECK(viewer.session.playback()->replay.is_exact());
}

TEST_CASE("sixteen watch a room, a stalled one delays nobody, and the leader can send them away for good") {
    Rig rig({.max_spectators = max_spectators + 1});
    rig.start_run(2, {.setup = RunSetup{.mode = Mode::Horde, .seed = 1}});
    RigClient &leader = rig.clients.front(), &other = rig.clients.back();
    leader.piloted = other.piloted = true;
    const std::string code = code_of(leader);
    std::vector<RigClient*> viewers(max_spectators);
    for (RigClient*& viewer : viewers) viewer = &watch(rig, {.room = code});
    CHECK(is_refused(rig, DisconnectReason::TooManySpectators, {.room = code, .seats = 0}));

    viewers.front()->stalled = true;
    const std::uint64_t snapshots = other.session.stats().snapshots;
    const Tick watched = viewers.back()->session.playback()->replay.world().tick;
    rig.run_for(15);
    CHECK(other.session.stats().snapshots - snapshots == 15 * ticks_per_second / ticks_per_snapshot);
    CHECK(viewers.back()->session.playback()->replay.world().tick - watched > 14 * ticks_per_second);
    CHECK(leader.session.lobby().spectators == max_spectators - 1);

    other.session.allow_spectators(false);
    rig.run_for(1);
    CHECK(viewers.back()->is(SessionState::Playing));
    leader.session.allow_spectators(false);
    CHECK(ends_with(rig, *viewers.back(), DisconnectReason::NoSpectators));
    CHECK_FALSE(browse(rig).first->rooms.at(0).allows_spectators);
    rig.server.reset();
    rig.server.emplace(rig.config);
    CHECK(is_refused(rig, DisconnectReason::NoSpectators, {.room = code, .seats = 0}));
}

TEST_CASE("a server has places for only so many spectators, and one of them can take a free seat") {
    Rig rig({.max_spectators = 1});
    rig.start_run(1);
    const Identity identity = watch(rig).identity;
    CHECK(is_refused(rig, DisconnectReason::TooManySpectators, {.seats = 0}));

    RigClient& player = knock(rig, {.room = code_of(rig.clients.front())}, identity);
    player.session.choose(0, true);
    CHECK(rig.run_until([&] { return player.is(SessionState::Playing); }));
    CHECK(player.session.lobby().spectators == 0);
    Session& next = watch(rig).session;
    CHECK(rig.run_until([&] { return next.scene().players[1].present; }));
}

TEST_CASE("a player who comes late over a lossy link has the whole run, and after a restart the rest of it") {
    Rig rig;
    rig.start_run(1, {.setup = RunSetup{.mode = Mode::Horde, .seed = 1}});
    rig.clients.front().piloted = true;
    rig.run_for(20);
    RigClient& late = knock(rig, {.room = code_of(rig.clients.front()),
                                  .link = parse_link_conditions("rtt=150,jitter=20,loss=5"),
                                  .records = true});
    late.piloted = true;
    rig.run_for(12);
    CHECK_FALSE(rig.clients.front().session.recording({}));
    const Replay first = replay_of(late.session);
    CHECK(first.is_exact());
    CHECK(first.label().first_stage == 0);
    CHECK(first.steps() > 25 * ticks_per_second);

    rig.server.reset();
    rig.server.emplace(rig.config);
    rig.run_for(30);
    for (RigClient& client : rig.clients) client.session.send({Action::VoteRetire, 1});
    REQUIRE(rig.run_until([&] { return late.session.results().has_value(); }));
    const Replay second = replay_of(late.session);
    CHECK(second.is_exact());
    CHECK(second.label().first_stage > 0);
    CHECK(second.world().run.outcome == Outcome::Retired);
    CHECK(second.world().run.kills == late.session.results()->kills);
}

TEST_CASE(
    "a view of two seats has what is near each as exactly as a view of one, and their second link is thin") {
    Rig rig;
    rig.start_run(1, {.setup = RunSetup{.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 1500}});
    RigClient& first = rig.clients.front();
    RigClient& second = knock(rig, {.room = code_of(first), .has_bodies = false});
    second.session.choose(0, true);
    REQUIRE(rig.run_until([&] { return second.is(SessionState::Playing); }));
    World& world = rig.world();
    world.players[0].motion.position = {-700, 0};
    world.players[1].motion.position = {700, 0};
    first.session.widen_view(0b11, 1.3f);
    rig.run_for(8);

    const std::uint64_t first_bytes = first.session.stats().bytes_in,
                        second_bytes = second.session.stats().bytes_in;
    std::vector<float> errors;
    rig.each_frame = [&](Seconds) {
        if (first.session.run_client()->last_snapshot().tick != world.tick) return;
        const std::vector<ReplicaBody>& known = first.session.run_client()->replica().bodies(Layer::Enemies);
        const Crowd& crowd = world.horde.crowd;
        for (Row row = 0; row < crowd.rows(); ++row)
            if (crowd.alive(row) && within(crowd.position(row), world.players[1].position(), 190))
                errors.push_back(distance(known.at(crowd.slot_of[row]).track.position_at(world.time),
                                          crowd.position(row)));
    };
    rig.run_for(5);
    REQUIRE(errors.size() > 500);
    std::ranges::sort(errors);
    CHECK(errors[errors.size() * 98 / 100] < 3);
    CHECK(second.session.scene().enemies.empty());
    CHECK(second.session.stats().bytes_in - second_bytes <
          (first.session.stats().bytes_in - first_bytes) / 3);
}

TEST_CASE("a room that is kept for a lost tab reopens without the spectators whom it sent away") {
    Rig rig;
    const RigClient& host = knock(rig);
    const std::string code = code_of(host);
    RigClient& viewer = knock(rig, {.room = code, .seats = 0});
    REQUIRE(rig.run_until([&] { return host.session.lobby().spectators == 1; }));
    rig.server->rooms().front().kept_until = rig.now() + 60;
    rig.disconnect(host);
    REQUIRE(ends_with(rig, viewer, DisconnectReason::RoomClosed));
    REQUIRE(rig.server->rooms().size() == 1);
    CHECK(rig.server->rooms().front().is_vacant);

    const RigClient& back = knock(rig, {.room = code});
    CHECK(code_of(back) == code);
    CHECK(back.session.lobby().spectators == 0);
    CHECK(rig.server->rooms().front().status().spectators.empty());
}
