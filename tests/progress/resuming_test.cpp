#include "server/store/backup.hpp"
#include "server/store/checkpoints.hpp"
#include "server/store/saved_steps.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/writing/packed_writer.hpp"
#include "shared/sim/step/step.hpp"
#include "tests/progress/helpers.hpp"
#include "tests/support/process.hpp"

using namespace throng;

namespace {

/// A run whose server can be replaced by one that starts from what a kill would have left.
struct Killable {
    explicit Killable(ServerConfig config = {}) : rig(std::move(config)) {
        rig.each_frame = [this](Seconds) {
            if (!rig.server || rig.server->rooms().empty()) return;
            if (const ServedRun* run = rig.server->rooms().front().room().run())
                checks[run->world().tick] = spot_check(run->world());
        };
    }

    Database live() const { return Database(rig.config.data_dir / server_database_file); }
    Database left() const { return Database(remains.path() / server_database_file); }

    void kill() {
        back_up_server({.data_dir = rig.config.data_dir}, remains.path() / server_database_file);
        std::filesystem::copy(rig.config.data_dir / server_key_file, remains.path() / server_key_file);
        killed_at = rig.world().tick;
        rig.each_frame = {};
        rig.server.reset();
        rig.config.data_dir = remains.path();
    }

    /// Where the run then stands, which must be somewhere that it has been.
    Tick restart() {
        rig.server.emplace(rig.config);
        REQUIRE(rig.run_until([&] { return !rig.server->rooms().empty(); }));
        CHECK(spot_check(rig.world()) == checks.at(rig.world().tick));
        return rig.world().tick;
    }

    /// What a real server says as it starts from a copy.
    std::string log_of_a_start() const {
        const Scratch copy;
        back_up_server({.data_dir = remains.path()}, copy.path() / server_database_file);
        const Process server(
            {"throng-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir", copy.path()});
        for (int tries = 0; tries < 2000 && !mentions(server.output(), "resumes its run"); ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return server.output();
    }

    LoggedRun logged() const {
        Database database = left();
        return read_log(database, read_checkpoints(database, built_in_content(), 1).runs.at(0));
    }

    Scratch remains;
    Rig rig;
    std::map<Tick, std::uint64_t> checks;
    Tick killed_at = 0;
};

/// Five seconds into a run of Horde, whose only keyframe is that of its first tick.
struct KilledEarly : Killable {
    KilledEarly() {
        visit(rig, profile, {.setup = RunSetup{.mode = Mode::Horde, .seed = 1}}).piloted = true;
        REQUIRE(rig.run_until([&] { return checks.contains(5 * ticks_per_second); }));
        kill();
        rig.clients.clear();
        REQUIRE(logged().checkpoint.world->tick == 1);
    }

    void replace_bytes(const SavedSteps& steps, const std::string& bytes) const {
        left().run("UPDATE checkpoint_steps SET steps = ?, checksum = ? WHERE first_step = ?",
                   {as_blob(bytes), checksum_of(bytes, steps.first_step), steps.first_step});
    }

    std::shared_ptr<Profile> profile = new_profile();
};

struct OtherSteps {
    std::int32_t format = 0;
    std::int32_t rules_version = 0;
    THRONG_FIELDS(format, rules_version)
};

constexpr Tick half_a_second = ticks_per_second / 2;

} // namespace

TEST_CASE_METHOD(KilledEarly,
                 "a killed run is its keyframe and its steps, and a clean stop leaves none to replay") {
    CHECK(restart() >= killed_at - half_a_second);
    CHECK(visit(rig, profile).is(SessionState::Playing));
    rig.run_for(2);
    const Tick stopped_at = rig.world().tick;
    rig.server.reset();
    CHECK(logged().checkpoint.world->tick == stopped_at);
    CHECK(left().integer("SELECT count(*) FROM checkpoint_steps") == 0);
}

TEST_CASE_METHOD(KilledEarly,
                 "steps play up to any damage, the log says so, and the run is saved from there") {
    SavedSteps steps = logged().log.at(4);
    std::string cause;
    SECTION("to their bytes") {
        left().run("UPDATE checkpoint_steps SET checksum = 1 WHERE first_step = ?", {steps.first_step});
        cause = "They are damaged.";
    }
    SECTION("a gap") {
        left().run("DELETE FROM checkpoint_steps WHERE first_step = ?", {steps.first_step});
        cause = "Some are missing.";
    }
    SECTION("steps that throw") {
        steps.steps.orders.push_back({.commands = {{.action = "whistle"}}});
        replace_bytes(steps, pack_steps(steps));
        cause = "'whistle'";
    }
    SECTION("steps that lead elsewhere") {
        for (InputFrame& frame : steps.steps.frames) frame = {99, 33};
        replace_bytes(steps, pack_steps(steps));
        cause = "They do not lead where they first did.";
    }
    SECTION("steps of a newer version") {
        replace_bytes(steps, pack_record(OtherSteps{saved_steps_format + 1, rules_version}));
        cause = "a newer version";
    }
    const std::string log = log_of_a_start();
    CHECK(mentions(log, fmt::format("has replayed only {} steps", steps.first_step - 1)));
    CHECK(mentions(log, cause));
    CHECK(restart() == steps.first_step);

    visit(rig, profile);
    rig.run_for(1.2);
    const LoggedRun since = logged();
    CHECK(since.checkpoint.step == steps.first_step);
    CHECK(since.trouble.empty());
    CHECK_FALSE(since.log.empty());
}

TEST_CASE_METHOD(KilledEarly, "a run goes on from its keyframe alone where its steps cannot be trusted") {
    std::string cause;
    SECTION("under other rules") {
        for (const SavedSteps& steps : logged().log)
            replace_bytes(steps, pack_record(OtherSteps{saved_steps_format, rules_version - 1}));
        cause = "They were played under other rules.";
    }
    SECTION("after two servers have died in their replay") {
        Database database = left();
        begin_replay(database, logged().checkpoint.run);
        CHECK(mentions(log_of_a_start(), "has replayed the"));
        begin_replay(database, logged().checkpoint.run);
        cause = "Earlier servers stopped while they replayed them.";
    }
    CHECK(mentions(log_of_a_start(), "goes on from its keyframe, without the steps since. " + cause));
    CHECK(restart() == 1);
    CHECK(left().integer("SELECT count(*) FROM checkpoint_steps") == 0);
    CHECK(left().integer("SELECT count(*) FROM checkpoint_replays") == 0);
}

TEST_CASE_METHOD(KilledEarly, "a run that is being replayed keeps its room, and its player waits for it") {
    // With no threads, the replay waits until the store is polled.
    rig.config.threading = Threading::Polled;
    rig.config.max_rooms = 1;
    Server server(rig.config);
    RigClient& stranger = rig.connect();
    RigClient& player = rig.connect({.profile = profile}, profile->identity());
    rig.each_frame = [&](Seconds now) { server.tick(now); };
    rig.run_for(1);
    CHECK(server.rooms().empty());
    CHECK(stranger.is(SessionState::Failed));
    CHECK(player.is(SessionState::Connecting));

    const std::uint64_t run = logged().checkpoint.run;
    rig.each_frame = [&](Seconds now) {
        server.wait_for_store();
        server.tick(now);
    };
    REQUIRE(rig.run_until([&] { return player.is(SessionState::Playing); }));
    CHECK(player.session.run_id() == run);
}

TEST_CASE("steps carry joins, kicks and earnings past keyframes that never reached the disk") {
    const Scratch mod;
    Killable game({.content = {write_quick_mod(mod.path())}});
    Rig& rig = game.rig;
    const auto leader = new_profile(), kicked = new_profile(), late = new_profile();
    RigClient& first = visit(rig, leader);
    RigClient& second = visit(rig, kicked);
    second.piloted = first.piloted = true;
    REQUIRE(rig.run_until([&] { return first.is(SessionState::Playing); }));
    game.live().run_script(
        "CREATE TRIGGER stuck BEFORE INSERT ON checkpoints BEGIN SELECT raise(FAIL, 'stuck'); END");
    clear_stages(rig, first, 1);
    first.session.kick(kicked->identity().public_key());
    rig.run_for(0.2);
    RigClient& third = visit(rig, late, {.room = first.session.lobby().code});
    third.piloted = true;
    clear_stages(rig, first, 2);
    rig.run_for(0.5);
    game.kill();
    rig.clients.clear();
    REQUIRE(game.left().integer("SELECT count(*) FROM receipts") == 0);
    game.left().run_script("DROP TRIGGER stuck");

    CHECK(game.restart() >= game.killed_at - half_a_second);
    const RoomStatus& room = rig.server->rooms().front().status();
    CHECK(room.lobby.seats[1].profile == late->identity().public_key());
    CHECK(room.has_kicked(kicked->identity().public_key()));
    const auto points_of = [&](const std::shared_ptr<Profile>& profile) {
        return game.left().integer("SELECT total(points) FROM receipts WHERE profile = ?",
                                   {profile->identity().public_key()});
    };
    CHECK(points_of(leader) == 4);
    CHECK(points_of(kicked) == 2);
    CHECK(points_of(late) == 2);
}

TEST_CASE(
    "a keyframe every half minute takes the place of the steps before it, and a run's end leaves nothing") {
    Killable game;
    RigClient& client = visit(game.rig, new_profile(), {.setup = RunSetup{.mode = Mode::Horde, .seed = 1}});
    client.piloted = true;
    REQUIRE(game.rig.run_until([&] { return game.checks.contains(32 * ticks_per_second); }, 60));
    Database database = game.live();
    CHECK(database.integer("SELECT step FROM checkpoint_keyframes") == 1 + steps_between_keyframes);
    CHECK(database.integer("SELECT min(first_step) FROM checkpoint_steps") == 1 + steps_between_keyframes);
    retire(game.rig, client);
    CHECK(database.integer("SELECT count(*) FROM checkpoint_keyframes") == 0);
    CHECK(database.integer("SELECT count(*) FROM checkpoint_steps") == 0);
}

TEST_CASE("runs that resume together have their keyframes at different times") {
    const auto world = copy_world(make_world(built_in_content(), {}));
    std::map<std::int64_t, int> due_in_second;
    for (std::uint64_t run = 1; run <= 100; ++run) {
        const Checkpointer checkpointer({.run = run, .world = world});
        std::int64_t second = 0;
        while (!checkpointer.is_due(*world, second * ticks_per_second)) ++second;
        CHECK(second >= 5);
        CHECK(second <= 30);
        CHECK(++due_in_second[second] <= 10);
    }
}

TEST_CASE("an urgent job goes before all that wait for the database") {
    DatabaseWorker worker(Database::in_memory(), Threading::Polled);
    std::string order;
    const auto noting = [&](char letter) { return [&order, letter](Database&) { order += letter; }; };
    worker.insist("first", [&](Database&) { worker.urge("steps", noting('u')); });
    worker.insist("keyframe", noting('k'));
    worker.submit(noting('s'));
    worker.wait();
    CHECK(order == "usk");
}
