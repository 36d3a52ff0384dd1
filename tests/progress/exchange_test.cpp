#include "shared/storage/ledger.hpp"
#include "tests/progress/helpers.hpp"
#include "tests/support/fake_server.hpp"

using namespace throng;

namespace {

/// Weak runs, among which a few have opened something.
std::shared_ptr<Profile> veteran_of(int runs) {
    auto profile = new_profile();
    const Identity issuer = Identity::generate();
    const PublicKey& key = profile->identity().public_key();
    profile->keep(sample_receipts(issuer, key, runs, 3));
    Receipt best = sample_receipt(key, runs + 1, 19), rare = sample_receipt(key, runs + 2, 1);
    rare.earned = {"character.wraith"};
    profile->keep({sign_receipt(best, issuer).text, sign_receipt(rare, issuer).text});
    for (DefIndex upgrade = 0; upgrade < built_in_content()->permanents.size(); ++upgrade)
        profile->set_level(upgrade, built_in_content()->permanents[upgrade].levels);
    return profile;
}

} // namespace

TEST_CASE("a veteran plays with every unlock and upgrade within three seconds, and the rest follows") {
    const auto profile = veteran_of(3000);
    Rig rig;
    const Seconds started = rig.now();
    RigClient& client = visit(rig, profile, {.link = LinkConditions{.rtt_ms = 150}});
    CHECK(client.session.entitlements().locked == profile->entitlements().locked);
    CHECK(client.session.entitlements().levels == profile->entitlements().levels);
    CHECK(client.session.lifetime_points() == profile->career().points);
    client.session.choose(0, true);
    REQUIRE(rig.run_until([&] { return client.is(SessionState::Playing); }));
    CHECK(rig.now() - started < 3);
    CHECK_FALSE(client.session.has_exchanged_receipts());
    client.session.send({Action::VotePause, 1});
    REQUIRE(rig.run_until([&] { return client.session.has_exchanged_receipts(); }, 60));
    rig.run_for(0.5);
    CHECK(client.session.entitlements() == profile->entitlements());
}

TEST_CASE("adding up a long career holds no other visit up") {
    const Scratch data;
    const auto profile = veteran_of(500);
    const ServerConfig config{.data_dir = data.path(), .threading = Threading::Polled};
    ServerData opened = open_server_data(config);
    opened.database.transaction([&] {
        for (const auto& [key, held] : profile->receipts()) merge_receipt(opened.database, held);
    });
    Boards boards;
    Store store(config, *load_library(config), opened, boards);
    store.visit(1, profile->identity().public_key(), "Veteran", {});
    store.visit(2, {7}, "Newcomer", {});
    store.wait();
    std::vector<Store::Answer> answers = store.take_answers();
    std::erase_if(answers, [](const Store::Answer& answer) { return !answer.career; });
    REQUIRE(answers.size() == 2);
    CHECK(answers[0].connection == 2);
    CHECK(answers[1].career == profile->career());
}

TEST_CASE("a server can give a profile only what the visit could have earned") {
    const auto profile = new_profile();
    const PublicKey& key = profile->identity().public_key();
    FakeServer server;
    Seconds now = 1000;
    set_transport_clock(now);
    Session client({.server = server.address(), .profile = profile}, profile->identity(), now);
    const auto pass = [&] {
        set_transport_clock(now += 0.01);
        client.update(now, {});
        return server.poll(now);
    };
    const auto send = [&](const ServerMessage& message) {
        server.send(Channel::Reliable, encode(message));
        for (int i = 0; i < 5; ++i) pass();
    };
    for (int i = 0; i < 100 && !pass();) ++i;
    send(Welcome{{0}});
    send(Receipts{sample_receipts(server.identity(), key, 20, 1)});
    send(RunStart{.run_id = 1});
    send(Receipts{sample_receipts(Identity::generate(), key, 1, 1)});
    send(Receipts{sample_receipts(server.identity(), key, 1, 900)});
    CHECK(profile->receipts().empty());
    for (std::uint64_t run = 1; run <= 100; ++run) {
        send(RunStart{.run_id = run});
        send(Receipts{{sign_receipt(sample_receipt(key, run, 1), server.identity()).text}});
    }
    REQUIRE(client.failure().empty());
    CHECK(profile->receipts().size() == 14);
}

TEST_CASE("runs that only the server has are restored when the player asks") {
    Rig rig;
    const int runs = GENERATE(5, 200);
    const auto profile = new_profile();
    profile->keep(sample_receipts(Identity::generate(), profile->identity().public_key(), runs, 2));
    const auto exchange = [&](const RigClient& client) {
        REQUIRE(rig.run_until([&] { return client.session.has_exchanged_receipts(); }));
    };
    exchange(visit(rig, profile));
    const auto afresh = std::make_shared<Profile>(profile->identity());
    RigClient& client = visit(rig, afresh);
    exchange(client);
    CHECK(afresh->receipts().empty());
    CHECK(std::cmp_equal(client.session.restorable_runs(), runs));
    client.session.restore_runs();
    exchange(client);
    CHECK(afresh->career() == profile->career());
    CHECK(client.session.restorable_runs() == 0);
}

TEST_CASE("a server whose database is at its limit says so, and takes no more from elsewhere") {
    Rig rig({.max_database_megabytes = 1});
    RigClient& client = visit(rig, veteran_of(2000));
    REQUIRE(rig.run_until([&] { return client.session.has_exchanged_receipts(); }));
    CHECK(was_told(client, "cannot store your runs"));
    CHECK(Database(rig.config.data_dir / server_database_file).integer("SELECT count(*) FROM receipts") <
          1500);
}

TEST_CASE("damage to a server's receipts or to their sum is mended by the player's next visit") {
    Rig rig;
    const auto profile = new_profile();
    profile->keep(sample_receipts(Identity::generate(), profile->identity().public_key(), 20, 2));
    rig.disconnect(visit(rig, profile));
    Database database(rig.config.data_dir / server_database_file);
    const std::string damage = "UPDATE receipts SET text = replace(text, 'sentinel', 'sentinem');";
    SECTION("found when they are added up again") {
        database.run_script(damage + "DELETE FROM careers");
    }
    SECTION("found under a sum that still counts them") {
        database.run_script(damage);
        profile->keep(sample_receipts(Identity::generate(), profile->identity().public_key(), 40, 2));
    }
    SECTION("in the sum") {
        database.run_script(R"(UPDATE careers SET career = replace(career, '"points":40', '"points":10'))");
    }
    // Each visit mends at least those that it finds.
    for (int visits = 0; visits < 2; ++visits) rig.disconnect(visit(rig, profile));
    CHECK(visit(rig, profile).session.entitlements().points == profile->career().points);
    CHECK(database.integer("SELECT count(*) FROM receipts WHERE text LIKE '%sentinem%'") == 0);
}

TEST_CASE("a room whose mod has gone keeps the set-up that is left, and plays again") {
    const Scratch mod;
    write_file_atomically(mod.path() / "mod.toml",
                          "[character.guest]\nname = 'Guest'\nweapon = 'bolt'\n[modifier.odd]\nname = 'Odd'");
    Rig rig({.content = {mod.path()}, .unlock_all = true});
    const auto profile = new_profile();
    const auto modifiers = built_in_content()->modifiers.size();
    RigClient& first =
        visit(rig, profile, {.setup = RunSetup{.danger = 1, .modifiers = 1U | 1U << modifiers}});
    const DefIndex guest = find_def(first.session.content()->characters, "guest");
    first.session.choose(guest, true);
    REQUIRE(rig.run_until([&] { return first.is(SessionState::Playing); }));
    rig.clients.clear();
    rig.config.content.clear();
    rig.server.emplace(rig.config);

    RigClient& back = visit(rig, profile);
    retire(rig, back);
    back.session.choose(guest, true);
    REQUIRE(rig.run_until([&] { return back.is(SessionState::Playing); }));
    CHECK(back.session.content()->fingerprint == built_in_content()->fingerprint);
    CHECK(back.session.kit(0).build.character == 0);
    CHECK(rig.world().setup.danger == 1);
    CHECK(rig.world().setup.modifiers == 1);
}

TEST_CASE("a veteran gets in with what the server has when it can store nothing") {
    Rig rig;
    const auto profile = veteran_of(300);
    const RigClient& first = visit(rig, profile);
    REQUIRE(rig.run_until([&] { return first.session.has_exchanged_receipts(); }));
    rig.disconnect(first);
    const std::int64_t counted = profile->career().points;
    profile->keep(sample_receipts(Identity::generate(), profile->identity().public_key(), 5, 2));
    Database locker(rig.config.data_dir / server_database_file);
    locker.run_script("DELETE FROM careers; BEGIN IMMEDIATE");
    RigClient& client = visit(rig, profile);
    CHECK(client.session.lifetime_points() == counted);
    CHECK(was_told(client, "cannot store your runs"));
}
