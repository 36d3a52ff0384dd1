#include "server/store/checkpoints.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/fixtures.hpp"
#include "shared/content/load.hpp"
#include "shared/content/maps.hpp"
#include "shared/content/mods/read_mods.hpp"
#include "shared/platform/files.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/storage/profile.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/rig.hpp"

using namespace throng;

namespace {

namespace fs = std::filesystem;

/// Each is the database of a server that the release's own programs played on; see tools/write-fixtures.
std::set<fs::path> released_runs() {
    std::set<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator(THRONG_SOURCE_DIR "/tests/saves/fixtures"))
        if (entry.path().extension() == ".db") found.insert(entry.path());
    return found;
}

} // namespace

TEST_CASE("every run that a release saved is resumed, and its players get their seats back") {
    REQUIRE(released_runs().size() >= 12);
    for (const fs::path& file : released_runs()) {
        INFO(file);
        const Scratch data;
        fs::copy(file, data.path() / server_database_file);
        Rig rig({.data_dir = data.path()});
        REQUIRE(rig.server->rooms().size() == 1);
        const World& world = rig.world();
        const Tick saved_at = world.tick;
        CHECK(is_built_in(*world.content) != file.stem().string().ends_with("-mod"));
        for (const char* key : {"player-1.key", "player-2.key"})
            rig.connect({}, Identity::load(file.parent_path() / key)).piloted = true;
        rig.run_for(2);
        CHECK(world.tick > saved_at + ticks_per_second);
        for (RigClient& client : rig.clients) {
            REQUIRE(client.is(SessionState::Playing));
            CHECK(client.session.content()->fingerprint == world.content->fingerprint);
        }
    }
}

TEST_CASE("they play to the end, and to the same end in a build with one more rule and one more field") {
    std::vector<std::string> command{THRONG_RESUME_DIR "/resume-today"};
    for (const fs::path& file : released_runs()) command.push_back(file.string());
    Process today(command);
    command[0] = THRONG_RESUME_DIR "/resume-later";
    Process later(command);
    CHECK(today.wait() == 0);
    CHECK(later.wait() == 0);
    INFO(today.errors() << later.errors());
    CHECK(std::ranges::count(today.output(), '\n') == std::ssize(released_runs()));
    CHECK(later.output() == today.output());
    CHECK(later.errors().starts_with("The new rule is 7 and the new field 3."));
}

TEST_CASE("nothing that the first release had is gone, or is locked where it was open") {
    const SharedContent before =
        load_content(read_whole_content(THRONG_SOURCE_DIR "/tests/bench/content-0.1.0"));
    const Content& today = *built_in_content();
    const auto keeps_ids = [&](auto table) {
        for (const Named& def : (*before).*table) {
            INFO(def.id);
            CHECK(find_def(today.*table, def.id) != no_def);
        }
    };
    std::apply([&](auto... tables) { (keeps_ids(tables), ...); },
               std::tuple(&Content::weapons, &Content::items, &Content::upgrades, &Content::classes,
                          &Content::characters, &Content::enemies, &Content::elites, &Content::formations,
                          &Content::hazards, &Content::maps, &Content::fixtures, &Content::permanents,
                          &Content::modifiers, &Content::challenges));

    const auto locked_ids = [](const Content& content, const Career& career) {
        std::set<std::string> ids;
        for (const Unlock& unlock : entitlements_of(content, career, {}).locked)
            ids.insert(
                fmt::format("{}.{}", unlock_kind_names[index_of(unlock.kind)], named_of(content, unlock).id));
        return ids;
    };
    const auto was_there = [&](const std::string& name) {
        return std::ranges::any_of(before->files, [&](const ContentFile& file) {
            return file.text.find("[" + name + "]") != std::string::npos;
        });
    };
    // A new profile, one for each challenge that it could have done, and one that has done them all.
    std::vector<Career> careers(1);
    for (const ChallengeDef& challenge : before->challenges)
        careers.emplace_back().earned.insert(earned_name(challenge));
    Career veteran;
    for (const Career& career : careers) veteran.earned.insert(career.earned.begin(), career.earned.end());
    careers.push_back(veteran);
    for (const Career& career : careers) {
        const std::set<std::string> was_locked = locked_ids(*before, career);
        for (const std::string& name : locked_ids(today, career))
            if (was_there(name) && !was_locked.contains(name)) FAIL_CHECK(name << " is locked again.");
    }
    CHECK(locked_ids(today, careers.back()).size() < locked_ids(today, careers.front()).size());
}
