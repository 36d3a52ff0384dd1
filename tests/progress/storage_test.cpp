#include "server/store/backup.hpp"
#include "server/store/checkpoints.hpp"
#include "server/store/community.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/saved_steps.hpp"
#include "server/store/scores.hpp"
#include "shared/base/log.hpp"
#include "shared/progress/formats.hpp"
#include "shared/storage/rescue.hpp"
#include "tests/progress/helpers.hpp"

#include <thread>

using namespace throng;
namespace fs = std::filesystem;

namespace {

fs::path fixtures() {
    return fs::path(THRONG_SOURCE_DIR) / "tests/progress/fixtures";
}

std::string bytes_in(const fs::path& file) {
    return read_file(file, 64 << 20);
}

bool eventually(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 2000 && !holds(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return holds();
}

} // namespace

TEST_CASE("a database that cannot be used is named with the cause, and left as it is") {
    const Scratch data;
    const fs::path file = data.path() / server_database_file;
    open_database(file);
    const auto patch = [&](std::size_t at, const std::string& bytes) {
        write_file_atomically(file, bytes_in(file).replace(at, bytes.size(), bytes));
    };
    std::optional<Database> other_program;
    std::string cause;
    SECTION("newer") {
        Database(file).run_script("PRAGMA user_version = 99");
        cause = "a newer version of Throng";
    }
    SECTION("corrupt") {
        patch(8192, std::string(200, 'x'));
        cause = "it is damaged";
    }
    SECTION("not a database") {
        write_file_atomically(file, std::string(5000, 'x'));
        cause = "it is damaged";
    }
    SECTION("another program's") {
        Database(file).run_script("PRAGMA application_id = 7");
        cause = "it is not Throng's";
    }
    SECTION("read-only") {
        // Permissions do not stop root; this byte of the header has the same effect on SQLite for anyone.
        patch(18, "\x03");
        cause = "read-only";
    }
    SECTION("locked") {
        other_program.emplace(file);
        cause = "another program has it locked";
    }
    const std::string before = bytes_in(file);
    if (other_program) other_program->run_script("BEGIN IMMEDIATE");
    const std::string sentence =
        failure_of([&] { Server({.bind = "127.0.0.1", .port = 0, .data_dir = data.path()}).is_idle(); });
    CAPTURE(sentence);
    CHECK(mentions(sentence, file.string()));
    CHECK(mentions(sentence, cause));
    CHECK((bytes_in(file) == before));
}

TEST_CASE("a write to a full disk is named, holds nothing else up, and is retried until it succeeds") {
    silence_log();
    const Scratch data;
    Database database = open_database(data.path() / "full.db");
    database.run_script("PRAGMA max_page_count = 1");
    DatabaseWorker worker(std::move(database));
    worker.insist("big", [](Database& full) {
        full.run("INSERT INTO content_files VALUES (1, 1, '', hex(zeroblob(50000)))");
    });
    worker.wait();
    CHECK(mentions(worker.trouble().english(), "full.db cannot be used: the disk is full"));
    worker.submit([](Database& full) { full.run_script("PRAGMA max_page_count = 1000"); });
    Database reader(data.path() / "full.db", Database::Access::Read);
    CHECK(eventually([&] { return reader.integer("SELECT count(*) FROM content_files") == 1; }));
    worker.wait();
    CHECK(worker.trouble().empty());
}

TEST_CASE("a result that cannot be written reaches its player at once, and the database later") {
    const Scratch mod;
    Rig rig({.content = {write_quick_mod(mod.path())}});
    const auto profile = new_profile();
    RigClient& client = visit(rig, profile);
    Database database(rig.config.data_dir / server_database_file);
    database.run_script(
        "CREATE TRIGGER stuck BEFORE INSERT ON receipts BEGIN SELECT raise(FAIL, 'stuck'); END");
    clear_stages(rig, client, 2);
    retire(rig, client);
    CHECK(was_told(client, "cannot save"));
    CHECK(profile->career().points == 4);
    CHECK(database.integer("SELECT count(*) FROM receipts") == 0);
    CHECK(database.integer("SELECT count(*) FROM checkpoints") == 1);

    database.run_script("DROP TRIGGER stuck");
    CHECK(eventually([&] { return database.integer("SELECT total(points) FROM receipts") == 4; }));
    CHECK(database.integer("SELECT count(*) FROM checkpoints") == 0);
}

TEST_CASE("a migration is made after a backup, and wholly or not at all") {
    const Scratch data;
    const fs::path file = data.path() / "old.db";
    open_database(file).run_script("INSERT INTO held_seats VALUES (x'01', 'kept')");
    std::vector<EmbeddedFile> migrations(embedded_migrations().begin(), embedded_migrations().end());
    const std::int64_t version = std::ssize(migrations);

    migrations.push_back({"next", "DELETE FROM held_seats; SELECT nonsense"});
    CHECK_THROWS_AS(open_database(file, migrations), DatabaseError);
    CHECK(Database(file).integer("PRAGMA user_version") == version);
    CHECK(Database(file).integer("SELECT count(*) FROM held_seats") == 1);

    migrations.back().bytes = "DELETE FROM held_seats";
    CHECK(open_database(file, migrations).integer("PRAGMA user_version") == version + 1);
    Database backup(data.path() / ("old.db.v" + std::to_string(version) + ".bak"), Database::Access::Read);
    CHECK(backup.integer("PRAGMA user_version") == version);
    CHECK(backup.integer("SELECT count(*) FROM held_seats") == 1);
}

TEST_CASE("a backup replaces an earlier one and nothing else") {
    Rig rig;
    const fs::path& data = rig.config.data_dir;
    back_up_server({.data_dir = data}, data / "copy");
    visit(rig, new_profile());
    back_up_server({.data_dir = data}, data / "copy");
    CHECK(Database(data / "copy").integer("SELECT count(*) FROM visitors") == 1);
    CHECK(mentions(failure_of([&] { back_up_server({.data_dir = data}, data / server_database_file); }),
                   "the database itself"));
    CHECK(mentions(failure_of([&] { back_up_server({.data_dir = data}, data / server_key_file); }),
                   "not an earlier backup"));
    CHECK(mentions(failure_of([&] { back_up_server({.data_dir = data}, data / "no/such/folder"); }),
                   "no/such/folder"));
    CHECK(mentions(failure_of([&] { back_up_server({.data_dir = data / "elsewhere"}, data / "copy"); }),
                   "elsewhere"));
}

TEST_CASE("a profile moves to another computer, and the one that was there is not lost") {
    const Scratch home;
    const Scratch away;
    const fs::path file = home.path() / "мой профиль.json";
    Profile original(home.path());
    original.keep(sample_receipts(Identity::generate(), original.identity().public_key(), 3, 4));
    original.set_level(upgrade_called("health"), 2);
    export_profile(original, file);
#ifndef _WIN32 // its permissions are checked with the files
    CHECK((fs::status(file).permissions() & fs::perms::others_read) == fs::perms::none);
#endif
    export_profile(original, file);
    CHECK(mentions(failure_of([&] { export_profile(original, home.path() / profile_key_file); }),
                   "not an earlier export"));
    const PublicKey displaced = Profile(away.path()).identity().public_key();

    const std::string good = bytes_in(file);
    const auto refusal = [&](const std::string& text) {
        write_file_atomically(file, text);
        return failure_of([&] { import_profile(away.path(), file); });
    };
    const auto with = [&](const std::string& from, const std::string& to) {
        return std::string(good).replace(good.find(from), from.size(), to);
    };
    CHECK(mentions(refusal(good.substr(0, good.size() / 2)), "cut short"));
    CHECK(mentions(refusal(with("profile-1", "profile-2")), "a newer version"));
    CHECK(mentions(refusal(with("throng-key-1 ", "throng-key-1 0")), "its key is damaged"));
    CHECK(mentions(refusal(with("sentinel", "warden")), "receipt 1 is damaged"));
    CHECK(mentions(refusal(std::string(100000, '[')), "never writes"));
    CHECK(Profile(away.path()).identity().public_key() == displaced);

    write_file_atomically(file, "\xef\xbb\xbf" + with("\n", "\r\n"));
    CHECK(Identity::load_or_create(*import_profile(away.path(), file)).public_key() == displaced);
    CHECK_FALSE(import_profile(away.path(), file));
    const Profile moved(away.path());
    CHECK(moved.identity().public_key() == original.identity().public_key());
    CHECK(moved.career() == original.career());
    CHECK(moved.entitlements() == original.entitlements());
}

TEST_CASE("a database of version 2 resumes its run, and its steps are read under the rules that wrote them") {
    const Scratch data;
    fs::copy(fixtures() / "throng-2.db", data.path() / server_database_file);
    Database database = open_database(data.path() / server_database_file);
    const LoggedRun saved = read_log(database, read_checkpoints(database, built_in_content(), 1).runs.at(0));
    CHECK(saved.checkpoint.world->horde.crowd.count() > 30);
    CHECK(saved.trouble == (saved.log.empty() ? "They were played under other rules." : ""));

    Rig rig({.data_dir = data.path()});
    REQUIRE(rig.run_until([&] { return rig.server->rooms().size() == 1; }));
    CHECK(rig.world().tick >= saved.checkpoint.world->tick);
}

TEST_CASE("a database of version 3 has its scores, and a room that forbids spectators") {
    const Scratch data;
    fs::copy(fixtures() / "throng-3.db", data.path() / server_database_file);
    Database database = open_database(data.path() / server_database_file);
    const std::vector<Score> scores = read_board(database, {Contest::Period::Daily, 20819}).scores;
    REQUIRE(scores.size() == 1);
    CHECK(scores[0].names == std::vector<std::string>{"Zoë"});
    CHECK(scores[0].seconds == 15);
    CHECK_FALSE(read_checkpoints(database, built_in_content(), 1).runs.at(0).allows_spectators);
}

TEST_CASE("a backup of version 4 gives back its key, its lists and its history") {
    const Scratch data;
    const fs::path backup = data.path() / "copy.db";
    fs::copy(fixtures() / "throng-4.db", backup);
    restore_server({.data_dir = data.path()}, backup);
    CHECK(Identity::load(data.path() / server_key_file).public_key() ==
          Identity::load(fixtures() / server_key_file).public_key());
    Database database = open_database(data.path() / server_database_file);
    CHECK(read_runs(database).at(0).run.mods == std::vector<std::string>{"night_owl"});
    const Rig rig({.data_dir = data.path()});
    CHECK(rig.server->access(ListKind::Bans).entries().at("203.0.113.0/24").reason == "noise");
    for (const ListKind list : {ListKind::Mutes, ListKind::Allowed, ListKind::Admins})
        CHECK(rig.server->access(list).entries().begin()->second.name == "Zoë 1");
}

TEST_CASE("a run in a database of version 1 is found by the menus, and kept by a repair") {
    const Scratch data;
    fs::copy(fixtures() / server_database_file, data.path());
    CHECK(
        find_saved_run(data.path(), Identity::load(fixtures() / profile_key_file).public_key()).runs.size() ==
        1);
    Database kept = salvage(data.path() / server_database_file);
    CHECK(read_checkpoints(kept, built_in_content(), 1).runs.size() == 1);
}

TEST_CASE("the fixtures of every stored format are still read") {

    const Scratch data;
    fs::copy(fixtures(), data.path());
    const auto profile = std::make_shared<Profile>(data.path());
    const PublicKey& key = profile->identity().public_key();
    const PublicKey issuer = Identity::load_or_create(data.path() / server_key_file).public_key();
    CHECK(profile->career().points == 4);
    CHECK(profile->allocation() == Allocation{{"health", 1}});
    CHECK(profile->known_server(profile->held_seat().value()) == issuer);

    const SignedReceipt receipt = open_receipt(bytes_in(data.path() / "receipt-1.txt"), key).value();
    CHECK(receipt.receipt.issuer == issuer);
    CHECK(receipt.receipt.count(Measure::Stages) == 2);
    CHECK(read_career(bytes_in(data.path() / "career-1.json"))->points == 4);

    const Scratch other;
    import_profile(other.path(), data.path() / "export-1.json");
    CHECK(Profile(other.path()).career() == profile->career());

    SECTION("the checkpoint") {
        Rig rig({.data_dir = data.path()});
        REQUIRE(rig.server->rooms().size() == 1);
        CHECK(rig.server->access(ListKind::Bans).covers(resolve({"203.0.113.9"})));
        CHECK(rig.server->access(ListKind::Bans).entries().at(std::string(64, 'a')).name == "Mallory");
        RigClient& client = visit(rig, profile);
        CHECK(client.session.run_id() == receipt.receipt.run);
        clear_stages(rig, client, 3);
        CHECK(profile->career().points == 6);
    }
    SECTION("a damaged checkpoint costs its run, and no receipt") {
        Database(data.path() / server_database_file)
            .run("UPDATE checkpoints SET world = replace(world, '0', '9')");
        Rig rig({.data_dir = data.path()});
        CHECK(rig.server->rooms().empty());
        CHECK(visit(rig, std::make_shared<Profile>(profile->identity())).session.lifetime_points() == 4);
    }
}
