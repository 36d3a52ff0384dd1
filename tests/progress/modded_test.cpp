#include "client/connection/content_cache.hpp"
#include "shared/saves/reading/replay.hpp"
#include "shared/saves/writing/replay_writer.hpp"
#include "tests/progress/helpers.hpp"
#include "tests/support/mods.hpp"

using namespace throng;

namespace fs = std::filesystem;

namespace {

/// With a megabyte that does not compress.
fs::path write_heavy_mod(const fs::path& parent) {
    write_file_atomically(parent / "heavy/noise.wav", wav_of(0, 10, 48000));
    return write_named_mod(parent, "heavy", "[sound.zap]\nfile = 'noise.wav'");
}

std::vector<std::string> mods_of(const RigClient& client) {
    std::vector<std::string> ids;
    for (const Manifest& mod : client.session.content()->mods()) ids.push_back(mod.id);
    return ids;
}

using Ids = std::vector<std::string>;

} // namespace

TEST_CASE("a guest fetches a mod with progress while a run goes on, and next time has it already") {
    const Scratch mods, home;
    Rig rig({.content = {write_heavy_mod(mods.path()), example_mod("night_owl")}});
    rig.start_run(1);
    const Session& player = rig.clients.front().session;
    std::vector<std::size_t> progress;
    const auto bytes_to_join = [&] {
        progress.clear();
        RigClient& guest = rig.connect({.room = player.lobby().code,
                                        .link = LinkConditions{.rtt_ms = 60, .loss_percent = 2},
                                        .cache = std::make_shared<ContentCache>(home.path())});
        REQUIRE(rig.run_until([&] {
            if (const auto download = guest.session.download(); download && download->name == "Mod heavy 1.2")
                progress.push_back(download->arrived);
            return !guest.is(SessionState::Connecting);
        }));
        CHECK(guest.session.content()->fingerprint == player.content()->fingerprint);
        const std::uint64_t bytes = guest.session.stats().bytes_in;
        rig.disconnect(guest);
        return bytes;
    };
    const Seconds began = rig.now();
    const std::uint64_t snapshots = player.stats().snapshots;
    CHECK(bytes_to_join() > 900000);
    CHECK(static_cast<double>(player.stats().snapshots - snapshots) > 18 * (rig.now() - began));
    CHECK(std::ranges::is_sorted(progress));
    CHECK(std::set(progress.begin(), progress.end()).size() > 10);
    CHECK(bytes_to_join() < 10000);

    for (const fs::path& file : fs::directory_iterator(home.path() / "cache")) {
        std::string bytes = read_file(file, max_content_bytes);
        bytes[bytes.size() / 2] ^= 1;
        write_file_atomically(file, bytes);
    }
    CHECK(bytes_to_join() > 900000);
    CHECK(bytes_to_join() < 10000);
}

TEST_CASE("each room's leader picks its mods from those that the server has") {
    const Scratch mods;
    write_named_mod(mods.path(), "base", "[weapon.bolt]\nprice = 7");
    write_named_mod(mods.path(), "addon", "[weapon.bolt]\nprice = 8", "needs = ['base']");
    const bool is_fixed = GENERATE(false, true);
    Rig rig(
        {.content = {example_mod("night_owl")}, .optional_content = {mods.path()}, .fixed_mods = is_fixed});
    RigClient &leader = visit(rig, new_profile()), &guest = visit(rig, new_profile()),
              &stranger = visit(rig, new_profile(), {.wish = RoomWish::NewPublic});
    guest.session.choose(0, true);
    guest.session.choose_mods({"base"});
    rig.run_for(1);
    CHECK(guest.session.offered_mods().size() == 3);
    CHECK(mods_of(guest) == Ids{"night_owl"});

    leader.session.choose_mods({"addon", "nonesuch"});
    rig.run_for(2);
    CHECK(mods_of(guest) == (is_fixed ? Ids{"night_owl", "base", "addon"} : Ids{"base", "addon"}));
    CHECK(mods_of(stranger) == Ids{"night_owl"});
    CHECK_FALSE(leader.session.lobby().seats[guest.session.seat()].ready);
    for (RigClient* client : {&leader, &guest}) client->session.choose(0, true);
    REQUIRE(rig.run_until([&] { return guest.is(SessionState::Playing); }));
    CHECK(rig.world().content->weapons[0].price == 8);
}

TEST_CASE("a run, its replay and a profile still open once their mods are gone") {
    const Scratch mods, home, data, logs;
    write_quick_mod(mods.path());
    write_named_mod(mods.path(), "extras", R"(
        [permanent.luckier]
        name = "Luckier"
        levels = 2
        cost = 1
        stats = { max_hp = 50 }
        [challenge.hoot]
        name = "Hoot"
        measure = "stages"
        goal = 1
        character = "night_owl")");
    fs::copy(example_mod("night_owl"), mods.path() / "night_owl");
    auto profile = std::make_shared<Profile>(home.path());
    SharedContent modded;
    std::uint64_t run = 0;
    {
        Rig rig({.data_dir = data.path(), .content = {mods.path()}, .record = logs.path()});
        RigClient& client = visit(rig, profile);
        modded = client.session.content();
        REQUIRE(modded->mods().size() == 3);
        client.session.choose(find_def(modded->characters, "night_owl"), true);
        REQUIRE(rig.run_until([&] { return client.is(SessionState::Playing); }));
        clear_stages(rig, client, 2);
        run = client.session.run_id();
        CHECK(is_done(profile->career(), modded->challenges.at(find_def(modded->challenges, "hoot"))));
        REQUIRE(profile->set_level(find_def(modded->permanents, "luckier"), 1));
        rig.run_for(1);
        CHECK(client.session.entitlements().levels.at(find_def(modded->permanents, "luckier")) == 1);
        rig.server.reset();
    }
    fs::remove_all(mods.path());
    profile->flush();
    profile = std::make_shared<Profile>(home.path());
    CHECK(profile->unspent_points() == 4);
    REQUIRE(profile->set_level(upgrade_called("health"), 1));
    profile->set_content(modded);
    CHECK(profile->entitlements().levels.at(find_def(modded->permanents, "luckier")) == 1);
    CHECK(profile->unspent_points() == 1);

    Replay replay(read_file(fs::directory_iterator(logs.path())->path(), max_content_bytes));
    while (replay.advance()) REQUIRE(replay.is_exact());
    CHECK(replay.world().run.stage == 2);
    CHECK(replay.world().content->art);

    Rig rig({.data_dir = data.path()});
    RigClient& client = visit(rig, profile);
    CHECK(client.session.run_id() == run);
    CHECK(client.session.content()->fingerprint == modded->fingerprint);
    clear_stages(rig, client, 3);
    retire(rig, client);
    REQUIRE(rig.run_until([&] { return is_built_in(*client.session.content()); }, 40));
    client.session.choose(0, true);
    CHECK(rig.run_until([&] { return client.is(SessionState::Playing); }));
}
