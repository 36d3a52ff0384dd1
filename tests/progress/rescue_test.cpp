#include "server/store/backup.hpp"
#include "server/store/checkpoints.hpp"
#include "shared/progress/formats.hpp"
#include "shared/report/report.hpp"
#include "shared/storage/rescue.hpp"
#include "tests/progress/helpers.hpp"
#include "tests/support/process.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

using namespace throng;

namespace fs = std::filesystem;

namespace {

struct SavedProfile {
    SavedProfile() {
        Profile profile(data.path());
        profile.keep(sample_receipts(Identity::generate(), profile.identity().public_key(), 200, 2));
        profile.set_level(0, 1);
    }

    std::string warnings() const {
        Process show({"throng-tool", "--json", "profile", "show", "--data-dir", data.path()});
        REQUIRE(show.wait() == 0);
        const Report listed = Report::parse(show.output()).at("warnings");
        CHECK(listed.empty() == show.errors().empty());
        return show.errors();
    }

    Scratch data;
    fs::path key = data.path() / profile_key_file;
    fs::path database = data.path() / profile_database_file;
};

std::string warnings_of_server(const ServerConfig& config) {
    return fmt::format("{}", fmt::join(in_english(Rig(config).server->warnings()), "\n"));
}

} // namespace

TEST_CASE_METHOD(SavedProfile, "runs under a key that is missing or altered are named until it is given up") {
    CHECK(warnings().empty());
    SECTION("missing") {
        fs::remove(key);
    }
    SECTION("altered") {
        write_file_atomically(key, Identity::generate().secret_text());
    }
    for (int start = 0; start < 2; ++start)
        CHECK(mentions(warnings(), "200 runs and 400 points are saved under a key"));
    CHECK(Process({"throng-tool", "profile", "export", data.path() / "me.json", "--data-dir", data.path()})
              .wait() == 1);
    Profile(data.path()).give_up_lost_keys();
    CHECK(warnings().empty());
}

TEST_CASE_METHOD(SavedProfile, "a profile's database that is missing, empty or has damaged runs is named") {
    std::string expected = "was missing or empty";
    SECTION("missing") {
        fs::remove(database);
    }
    SECTION("empty") {
        fs::resize_file(database, 0);
    }
    SECTION("damaged runs") {
        Database(database).run_script("UPDATE receipts SET text = upper(text) WHERE run <= 3");
        expected = "3 runs in " + database.string() + " are damaged";
    }
    CHECK(mentions(warnings(), expected));
}

#ifndef _WIN32 // it needs symbolic links
TEST_CASE_METHOD(SavedProfile, "a link to a key on a drive that is away gets no new key") {
    fs::remove(key);
    fs::create_symlink(data.path() / "away.key", key);
    CHECK(mentions(failure_of([&] { Profile(data.path()).flush(); }), "Cannot read " + key.string()));
    CHECK_FALSE(fs::exists(data.path() / "away.key"));
}
#endif

TEST_CASE("a server names a key or a database that is not the one it had") {
    const Scratch data;
    ServerConfig config{.data_dir = data.path(), .trust = TrustSetting::Listed};
    CHECK(warnings_of_server(config).empty());
    CHECK(warnings_of_server(config).empty());
    SECTION("the key") {
        fs::remove(data.path() / server_key_file);
        CHECK(mentions(warnings_of_server(config), "server.key was missing"));
        CHECK(mentions(warnings_of_server(config), "Its own receipts do not count"));
    }
    SECTION("the database") {
        fs::resize_file(data.path() / server_database_file, 0);
        CHECK(mentions(warnings_of_server(config), "throng.db was missing or empty"));
    }
    SECTION("saved runs") {
        {
            Rig rig(config);
            for (int room = 0; room < 3; ++room)
                visit(rig, new_profile(), {.wish = RoomWish::NewPublic}).session.choose(0, true);
            rig.run_for(1);
        }
        config.max_rooms = 1;
        CHECK(mentions(warnings_of_server(config), "2 saved runs are not resumed"));
        Database(data.path() / server_database_file).run_script("UPDATE checkpoints SET checksum = 1");
        CHECK(mentions(warnings_of_server(config), "cannot be resumed"));
    }
}

TEST_CASE_METHOD(SavedProfile, "a damaged database is set aside, and what can be read is kept") {
    std::string bytes = read_file(database, 1 << 24);
    std::int64_t least_runs = 200;
    SECTION("cut short") {
        bytes.resize(bytes.size() / 2);
        least_runs = 40;
    }
    SECTION("without its first page") {
        bytes.replace(0, 4096, 4096, 0);
    }
    SECTION("with a hole") {
        bytes.replace(bytes.size() / 8192 * 4096, 4096, 4096, 'x');
        least_runs = 195;
    }
    write_file_atomically(database, bytes);
    Process show({"throng-tool", "profile", "show", "--data-dir", data.path()});
    CHECK(show.wait() == 1);
    CHECK(mentions(show.errors(), "throng-tool profile repair"));
    REQUIRE(Process({"throng-tool", "profile", "repair", "--data-dir", data.path()}).wait() == 0);
    CHECK((read_file(data.path() / "profile.db.damaged", 1 << 24) == bytes));
    const Profile repaired(data.path());
    CHECK(repaired.career().receipts >= least_runs);
    CHECK(repaired.allocation().size() == (bytes[0] == 0 ? 0 : 1));
}

#ifndef _WIN32 // it needs symbolic links
TEST_CASE_METHOD(SavedProfile,
                 "an export and a backup are made where SQLite can make no file beside the database") {
    const Scratch stuck;
    {
        std::optional<Database> crashed;
        // What a crash leaves: the last write is only in the log.
        if (GENERATE(false, true)) crashed.emplace(database).run_script("DELETE FROM upgrades");
        fs::copy(data.path(), stuck.path());
    }
    fs::copy(stuck.path() / profile_database_file, stuck.path() / server_database_file);
    const bool has_log = fs::exists(stuck.path() / "profile.db-wal");
    if (has_log) fs::copy(stuck.path() / "profile.db-wal", stuck.path() / "throng.db-wal");
    // Neither permissions nor a folder in its place would stop root.
    for (const char* index : {"profile.db-shm", "throng.db-shm"}) {
        fs::remove(stuck.path() / index);
        fs::create_symlink("no/such/place", stuck.path() / index);
    }
    CHECK_THROWS_AS(open_database(stuck.path() / profile_database_file), DatabaseError);
    REQUIRE(Process({"throng-tool", "profile", "export", data.path() / "me.json", "--data-dir", stuck.path()})
                .wait() == 0);
    const ProfileExport exported = read_export(read_file(data.path() / "me.json", max_export_bytes));
    CHECK(exported.receipts.size() == 200);
    CHECK(exported.allocation.empty() == has_log);
    back_up_server({.data_dir = stuck.path()}, data.path() / "backup.db");
    CHECK(Database(data.path() / "backup.db").integer("SELECT count(*) FROM receipts") == 200);
}
#endif

TEST_CASE("a second server on a data directory is refused, and a second game plays without its runs") {
    Rig rig;
    rig.start_run(1);
    rig.run_for(6);
#ifdef _WIN32
    const fs::path alias =
        rig.config.data_dir.parent_path() / (".\\THRONG" + rig.config.data_dir.filename().string().substr(6));
#else
    const Scratch other;
    const fs::path& alias = other.path();
    fs::create_symlink(rig.config.data_dir / server_database_file, alias / server_database_file);
#endif
    for (const fs::path& data_dir : {rig.config.data_dir, alias}) {
        ServerConfig second{.bind = "127.0.0.1", .port = 0, .data_dir = data_dir};
        CHECK(mentions(failure_of([&] { Server(second).is_idle(); }),
                       "Another Throng server or game is using"));
        second.plays_unsaved = true;
        Server game(second);
        CHECK(game.rooms().empty());
        CHECK(mentions(game.warnings().at(0).english(), "Runs cannot be saved"));
    }
    CHECK(Database(rig.config.data_dir / server_database_file).integer("SELECT count(*) FROM checkpoints") ==
          1);
}

TEST_CASE("a backup is restored for the data directory's owner, and what was there is kept") {
    const Scratch data, elsewhere;
    const fs::path backup = elsewhere.path() / "backup.db", key = elsewhere.path() / "server.key";
    const Words restore{"throng-server", "restore", backup, "--key", key, "--data-dir", data.path()};
    {
        Rig rig({.data_dir = data.path()});
        visit(rig, new_profile());
        back_up_server({.data_dir = data.path()}, backup);
        fs::copy(data.path() / server_key_file, key);
        visit(rig, new_profile());
        CHECK(Process(restore).wait() == 1);
    }
#ifdef _WIN32
    REQUIRE(Process(restore).wait() == 0);
#else
    // As systemd leaves it, if this is root.
    const uid_t service = geteuid() == 0 && chown(data.path().c_str(), 61234, 61234) == 0 ? 61234 : geteuid();
    REQUIRE(Process(restore).wait() == 0);
    for (const std::string_view name : {server_database_file, server_key_file}) {
        struct stat restored{};
        REQUIRE(stat((data.path() / name).c_str(), &restored) == 0);
        CHECK(restored.st_uid == service);
    }
#endif
    CHECK(Database(data.path() / server_database_file).integer("SELECT count(*) FROM visitors") == 1);
    CHECK(Database(data.path() / "throng.db.replaced").integer("SELECT count(*) FROM visitors") == 2);
    CHECK(warnings_of_server({.data_dir = data.path()}).empty());
}
