#include "server/store/backup.hpp"
#include "server/store/checkpoints.hpp"
#include "shared/saves/keyframe.hpp"
#include "tests/progress/helpers.hpp"
#include "tests/progress/relay.hpp"

using namespace throng;

namespace {

struct Quick {
    Scratch mod;
    Rig rig{{.content = {write_quick_mod(mod.path())}, .cheats = true, .rejoin_seconds = 40}};
    std::shared_ptr<Profile> profile = new_profile();
};

} // namespace

TEST_CASE_METHOD(Quick, "each stage is paid as it is cleared, and retiring adds nothing to that") {
    RigClient& client = visit(rig, profile);
    clear_stages(rig, client, 2);
    CHECK(profile->career().points == 4);
    CHECK(client.session.lifetime_points() == 4);
    CHECK(profile->held_seat() == Address{"127.0.0.1", rig.config.port});
    retire(rig, client);
    const Receipt& receipt = *profile->receipt_for(client.session.run_id());
    CHECK(receipt.outcome == "retired");
    CHECK(receipt.modded);
    CHECK(std::ranges::count(receipt.earned, "challenge.first_steps") == 1);
    CHECK(client.session.results()->players.at(0).points == 4);
    CHECK(profile->career().points == 4);
    CHECK(profile->career().receipts == 1);
    CHECK_FALSE(profile->held_seat());
    CHECK(find_saved_run(rig.config.data_dir, profile->identity().public_key()).runs.empty());
}

TEST_CASE_METHOD(Quick, "a run pays nothing from its first cheat") {
    RigClient& client = visit(rig, profile);
    clear_stages(rig, client, 1);
    client.session.send({Action::CheatSkipWaves, 5});
    clear_stages(rig, client, 7);
    retire(rig, client);
    CHECK(profile->career().points == 2);
    CHECK(profile->receipt_for(client.session.run_id())->count(Measure::Stage) == 1);
}

TEST_CASE_METHOD(Quick, "a deserted run stands still, pays out, and the receipt waits for the next visit") {
    RigClient& client = visit(rig, profile);
    clear_stages(rig, client, 1);
    const std::uint64_t run = client.session.run_id();
    rig.disconnect(client);
    rig.run_for(1);
    const std::uint64_t frozen = state_hash(rig.world());
    rig.run_for(38);
    CHECK(state_hash(rig.world()) == frozen);
    rig.run_for(2);
    CHECK(rig.server->rooms().empty());
    CHECK(profile->receipt_for(run)->outcome == "unfinished");

    CHECK(visit(rig, profile).is(SessionState::Lobby));
    CHECK(profile->receipt_for(run)->outcome == "retired");
    CHECK(profile->career().points == 2);
    CHECK_FALSE(profile->held_seat());
}

TEST_CASE_METHOD(Quick, "a late joiner catches up, and is paid only from then on") {
    RigClient& first = visit(rig, new_profile());
    clear_stages(rig, first, 3);
    RigClient& late = visit(rig, profile, {.room = first.session.lobby().code});
    late.session.choose(0, true);
    REQUIRE(rig.run_until([&] { return late.is(SessionState::Playing); }));
    CHECK(rig.world().players[1].gold == rig.world().rules.shop.start_gold + rig.world().run.gold_paid);
    CHECK(rig.world().players[1].kit.hand.picks == rig.world().run.level - 1);
    first.piloted = true;
    clear_stages(rig, late, 4);
    CHECK(profile->career().points == 2);
    CHECK(first.session.lifetime_points() == 8);
}

TEST_CASE("a player cut off for 30 s is back in control of the same build within 3 s, from a new address") {
    const double cut_seconds = GENERATE(30.0, 30.3, 30.7);
    const bool in_company = GENERATE(false, true);
    Scratch mod;
    write_file_atomically(mod.path() / "long.toml", "[rules]\ncombat_seconds_first = 200\nmarked_chance = 0\n"
                                                    "[danger.0]\nenemy_damage = 0\n[enemy.walker]\nxp = 0");
    Rig rig({.content = {mod.path()}});
    Relay relay(rig.config.port);
    RigClient& client = rig.clients.emplace_back(
        SessionOptions{.server = relay.address(), .name = "Cut", .link = LinkConditions{.rtt_ms = 100}},
        Identity::generate(), rig.now(), 1);
    const auto until = [&](const std::function<bool()>& holds, Seconds patience) {
        return rig.run_until([&] { return relay.pump(), holds(); }, patience);
    };
    REQUIRE(until([&] { return client.is(SessionState::Lobby); }, 10));
    if (in_company) rig.connect().piloted = true;
    until([] { return false; }, 1);
    client.session.choose(2, true);
    REQUIRE(until(
        [&] { return client.is(SessionState::Playing) && client.session.scene().run.phase == Phase::Combat; },
        10));
    const Player& player = rig.world().players[0];
    const Build build = player.kit.build;
    const std::uint64_t run = client.session.run_id();

    relay.cut = true;
    CHECK_FALSE(until([&] { return !client.is(SessionState::Playing); }, cut_seconds));
    CHECK(client.session.reconnecting());
    CHECK_FALSE(rig.server->rooms().front().room().lobby().seats[0].connected);

    relay.cut = false;
    relay.change_addresses();
    const Seconds returned = rig.now();
    client.controls.move = {0.6f, -0.8f};
    const Vec2 steered = client.controls.move * player.stats[Stat::Speed];
    int steered_frames = 0;
    CHECK(until(
        [&] {
            return (steered_frames =
                        player.voter && length(player.velocity - steered) < 8 ? steered_frames + 1 : 0) == 6;
        },
        3));
    CAPTURE(cut_seconds, in_company, rig.now() - returned);
    CHECK(client.is(SessionState::Playing));
    CHECK(client.session.run_id() == run);
    CHECK(client.session.kit(0).build == build);
    CHECK(client.session.stats().reconnects == 1);
}

TEST_CASE_METHOD(Quick, "a client that gets no answer gives up with a sentence") {
    RigClient& client = visit(rig, profile, {.reconnect_seconds = 5});
    clear_stages(rig, client, 1);
    rig.server.reset();
    rig.run_for(4);
    CHECK(client.session.reconnecting());
    rig.run_for(2);
    CHECK(client.is(SessionState::Failed));
    CHECK(mentions(client.session.failure().english(), "has shut down"));
}

TEST_CASE_METHOD(Quick, "save and quit, then continue, even under other content") {
    RigClient& client = visit(rig, profile);
    clear_stages(rig, client, 2);
    const std::uint64_t run = client.session.run_id();
    rig.disconnect(client);
    rig.run_for(0.1);
    const std::uint64_t saved = state_hash(rig.world());
    const Build build = rig.world().players[0].kit.build;
    rig.server.reset();
    CHECK(find_saved_run(rig.config.data_dir, profile->identity().public_key()).runs.at(0).run == run);
    CHECK(find_saved_run(rig.config.data_dir, PublicKey{}).runs.empty());

    rig.config.resume_runs = false;
    CHECK(rig.server.emplace(rig.config).rooms().empty());
    rig.config.resume_runs = true;
    write_file_atomically(rig.config.content[0] / "quick.toml",
                          "[item.novelty]\nname = 'Novelty'\nprice = 1");
    rig.server.emplace(rig.config);
    CHECK(state_hash(rig.world()) == saved);
    RigClient& back = visit(rig, profile);
    REQUIRE(back.is(SessionState::Playing));
    CHECK(back.session.run_id() == run);
    CHECK(back.session.kit(0).build == build);
    clear_stages(rig, back, 3);
    CHECK(profile->career().points == 6);

    back.piloted = false;
    back.session.send({Action::VoteRetire, 1});
    REQUIRE(rig.run_until([&] { return back.is(SessionState::Lobby); }));
    back.session.choose(0, true);
    REQUIRE(rig.run_until([&] { return back.is(SessionState::Playing); }));
    CHECK(back.session.run_id() != run);
    CHECK(find_def(back.session.content()->items, "novelty") != no_def);
    CHECK(back.session.stats().reconnects == 0);
}

TEST_CASE_METHOD(Quick, "the run after a resumed one is played under the server's present numbers") {
    clear_stages(rig, visit(rig, profile), 1);
    rig.clients.clear();
    rig.server.reset();
    write_file_atomically(rig.config.content[0] / "tuning.toml", "[rules]\nstart_gold = 77");
    rig.server.emplace(rig.config);
    RigClient& back = visit(rig, profile);
    CHECK(rig.world().rules.shop.start_gold != 77);
    back.session.send({Action::VoteRetire, 1});
    REQUIRE(rig.run_until([&] { return back.is(SessionState::Lobby); }));
    back.session.choose(0, true);
    REQUIRE(rig.run_until([&] { return back.is(SessionState::Playing); }));
    CHECK(rig.world().rules.shop.start_gold == 77);
    CHECK(back.session.content()->rules.shop.start_gold == 77);
}

TEST_CASE_METHOD(Quick, "players wait out a restart of the server and play on in their seats") {
    RigClient& first = visit(rig, new_profile());
    RigClient& second = visit(rig, profile);
    first.piloted = true;
    clear_stages(rig, second, 1);
    rig.server.reset();
    rig.run_for(10);
    rig.server.emplace(rig.config);
    clear_stages(rig, second, 2);
    CHECK(second.session.seat() == 1);
    CHECK(first.session.stats().reconnects == 1);
    CHECK(profile->career().points == 4);
}

TEST_CASE_METHOD(Quick, "a stage played again from an older checkpoint is not paid again") {
    RigClient& client = visit(rig, profile);
    clear_stages(rig, client, 1);
    const Scratch older;
    back_up_server({.data_dir = rig.config.data_dir}, older.path() / server_database_file);
    std::filesystem::copy(rig.config.data_dir / server_key_file, older.path() / server_key_file);
    clear_stages(rig, client, 3);
    rig.config.data_dir = older.path();
    rig.server.emplace(rig.config);
    clear_stages(rig, client, 2);
    CHECK(profile->career().points == 6);
    clear_stages(rig, client, 4);
    CHECK(profile->career().points == 8);
    CHECK(client.session.lifetime_points() == 8);
    rig.server.reset();
}

TEST_CASE("both sides get the receipts they lack, and then joining costs the same with many as with few") {
    Rig rig;
    const Identity elsewhere = Identity::generate();
    const auto traffic_of_rejoining = [&](int receipts) {
        const auto profile = new_profile();
        const std::vector<std::string> texts =
            sample_receipts(elsewhere, profile->identity().public_key(), receipts, 2);
        const auto other_computer = std::make_shared<Profile>(profile->identity());
        profile->keep({texts.begin(), texts.begin() + receipts / 2});
        other_computer->keep({texts.begin() + receipts / 2, texts.end()});
        for (const auto& visitor : {profile, other_computer, profile}) {
            const RigClient& guest = visit(rig, visitor, {.restores = true});
            REQUIRE(rig.run_until([&] { return guest.session.has_exchanged_receipts(); }));
            rig.disconnect(guest);
        }
        CHECK(profile->career().points == 2 * receipts);
        CHECK(profile->career() == other_computer->career());
        rig.run_for(1);

        const RigClient& client = visit(rig, profile);
        CHECK(client.session.lifetime_points() == 2 * receipts);
        const std::uint64_t bytes = client.session.stats().bytes_in + client.session.stats().bytes_out;
        rig.disconnect(client);
        rig.run_for(1);
        return bytes;
    };
    const std::uint64_t few = traffic_of_rejoining(10);
    CHECK(traffic_of_rejoining(600) < few * 3 / 2);
}

TEST_CASE("a discarded issuer counts nowhere, until it is restored") {
    Rig rig;
    const auto profile = new_profile();
    const Identity generous = Identity::generate();
    profile->keep(sample_receipts(generous, profile->identity().public_key(), 3, 20));
    profile->keep(sample_receipts(Identity::generate(), profile->identity().public_key(), 1, 2));
    for (const bool discarded : {false, true, false}) {
        profile->set_discarded(generous.public_key(), discarded);
        const RigClient& client = visit(rig, profile);
        CHECK(profile->career().points == (discarded ? 2 : 62));
        CHECK(client.session.entitlements() == profile->entitlements());
        rig.disconnect(client);
    }
}

TEST_CASE("a password is never sent in the clear, nor to a server whose key has changed") {
    Rig rig({.password = "correct horse"});
    const auto profile = new_profile();
    Relay relay(rig.config.port);
    const auto attempt = [&](const std::string& password) -> RigClient& {
        RigClient& client = rig.clients.emplace_back(
            SessionOptions{.server = relay.address(), .password = password, .profile = profile},
            profile->identity(), rig.now(), 1);
        REQUIRE(rig.run_until([&] { return relay.pump(), !client.is(SessionState::Connecting); }));
        return client;
    };
    CHECK(mentions(attempt("wrong").session.failure().english(), "password is wrong"));
    CHECK(attempt("correct horse").is(SessionState::Lobby));
    CHECK_FALSE(mentions(relay.overheard, "horse"));

    rig.clients.clear();
    rig.server.reset();
    std::filesystem::remove(rig.config.data_dir / server_key_file);
    rig.server.emplace(rig.config);
    CHECK(mentions(attempt("").session.failure().english(), "password is wrong"));
    const RigClient& wary = attempt("correct horse");
    REQUIRE(wary.session.changed_server_key());
    CHECK(rig.server->rooms().empty());
    profile->remember_server(relay.address(), *wary.session.changed_server_key());
    CHECK(attempt("correct horse").is(SessionState::Lobby));
}
