#include "server/rooms/served_run.hpp"
#include "shared/base/version.hpp"
#include "shared/content/load.hpp"
#include "shared/crash/reports.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/replay.hpp"
#include "shared/saves/writing/run_journal.hpp"
#include "shared/sim/step/step.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace throng;

namespace {

Replay played_to_its_end(std::string log) {
    Replay replay(std::move(log));
    while (replay.advance()) {
    }
    CHECK(replay.damage().empty());
    return replay;
}

std::vector<std::filesystem::path> reports_in(const Scratch& data) {
    std::vector<std::filesystem::path> reports{std::filesystem::directory_iterator(data.path() / "crashes"),
                                               {}};
    std::ranges::sort(reports);
    return reports;
}

} // namespace

TEST_CASE(
    "a crash leaves the version, its cause, a stack and a log that replays to it, and is told of once") {
    const auto [how, cause] = GENERATE(table<std::string, std::string>(
        {{"access", "a bad memory access"},
         {"overflow", on_windows ? "a stack overflow" : "a bad memory access"},
         {"throw", "an uncaught exception: nobody expects this"},
         {"abort", "an abort"}}));
    if (how == "overflow" && under_wine()) return; // Wine 8 keeps no stack for the handler, whatever is asked
    const Words threading = GENERATE(false, true) ? Words{"polled"} : Words{};
    const Scratch data;
    Process game(Words{THRONG_RESUME_DIR "/crashing-run", data.path(), how} + threading);
    CHECK(game.wait() != 0);
    INFO(how << threading.size() << game.errors());

    const std::filesystem::path report = reports_in(data).at(0);
    const std::string text = read_file(report / "report.txt", 1 << 20);
    CHECK_THAT(text, Catch::Matchers::StartsWith("Format: 1\nProgram: throng\nVersion: " +
                                                 std::string(game_version())));
    CHECK(text.find("\nCause: " + cause) != std::string::npos);
    CHECK(text.find(on_windows ? "\n  crashing-run.exe+0x" : "\n  crashing-run+0x") != std::string::npos);
    if (!on_windows)
        CHECK(text.find(how == "overflow" ? "throng::recurse"
                        : how == "access" ? "throng::go_wrong"
                                          : "abort") != std::string::npos);
    CHECK(game.errors().find(report.filename().string()) != std::string::npos);

    const Replay replay =
        played_to_its_end(read_file(report / "0000000000000abc-0.replay", max_input_log_bytes));
    CHECK(replay.is_exact());
    CHECK(fmt::format("{:016x}", state_hash(replay.world())) == game.output());

    CHECK_FALSE(CrashReports(data.path(), "throng-server", Threading::Polled).take_news());
    const CrashReports next_start(data.path(), "throng", Threading::Threads);
    CHECK(next_start.take_news().value_or("").english().ends_with(report.string()));
    CHECK_FALSE(next_start.take_news());
}

TEST_CASE("only the newest crash reports are kept, and one that cannot be written is printed") {
    const Scratch data;
    for (int year = 2000; year < 2020; ++year)
        write_file_atomically(data.path() / fmt::format("crashes/{}-01-01-000000-throng/report.txt", year),
                              "");
    write_file_atomically(data.path() / "crashes/1-notes.txt", "not a report");
    CHECK(Process({THRONG_RESUME_DIR "/crashing-run", data.path(), "abort"}).wait() != 0);
    const std::vector<std::filesystem::path> kept = reports_in(data);
    REQUIRE(kept.size() == CrashReports::most_reports + 1);
    CHECK(kept[1].filename() == "2011-01-01-000000-throng");

    Process stuck({THRONG_RESUME_DIR "/crashing-run", kept[0] / "within", "abort"});
    CHECK(stuck.wait() != 0);
    CHECK(stuck.errors().find("Cause: an abort") != std::string::npos);
    CHECK(stuck.errors().find("Cannot write") != std::string::npos);
}

TEST_CASE("a journal starts again after an hour, and the run that crashed comes first") {
    World world = make_world(built_in_content(), {.seed = 1});
    RunJournal own("own"), other("other");
    const TickInput idle{.advances = false};
    for (std::size_t steps = 0; steps < RunJournal::most_segments * steps_between_keyframes; ++steps)
        own.note(world, idle);
    world.tick = 500;
    own.note(world, {});
    std::thread([&] { other.note(world, {}); }).join();

    const std::vector<RunJournal::Log> logs = RunJournal::gather(1, std::this_thread::get_id());
    REQUIRE(logs.size() == 1);
    CHECK(logs[0].name == "own");
    CHECK(Replay(logs[0].bytes).world().tick == 500);
    CHECK(RunJournal::gather(8, {}).size() == 2);
}

TEST_CASE("a journal's replay notices a world that has gone another way") {
    World world = make_world(built_in_content(), {.seed = 1});
    RunJournal journal("changed");
    const TickInput idle{.advances = false};
    for (std::size_t steps = 0; steps < steps_between_keyframes; ++steps) journal.note(world, idle);
    world.combat_random.next();
    journal.note(world, idle);
    CHECK(played_to_its_end(RunJournal::gather(1, {}).at(0).bytes).divergence().has_value());
}

TEST_CASE("the journal of a huge world starts again at each keyframe") {
    const auto [enemies, first_tick] = GENERATE(table<int, Tick>({{100, 0}, {20000, 3}}));
    World world = make_world(built_in_content(), {.mode = Mode::Horde, .seed = 1});
    for (Random random{1}; world.horde.crowd.count() < enemies;)
        spawn_enemy(world, 0, unit_at(random.between(0, tau)) * 900.f);
    RunJournal::are_wanted = true;
    ServedRun run(world, 1);
    RunJournal::are_wanted = false;
    run.enter({});
    for (Outbox outbox; run.world().tick < 5; run.tick(outbox))
        if (run.world().tick == 3) run.take_keyframe();

    Replay replay(RunJournal::gather(1, {}).at(0).bytes);
    CHECK(replay.world().tick == first_tick);
    while (replay.advance()) {
    }
    CHECK(spot_check(replay.world()) == spot_check(run.world()));
}

TEST_CASE("a stored log of format 3 plays to its end") {
    CHECK(played_to_its_end(
              read_file(THRONG_SOURCE_DIR "/tests/saves/fixtures/input-log-3.replay", max_input_log_bytes))
              .world()
              .tick > 0);
}

TEST_CASE("a stored log of format 2 plays to its end, exactly for as long as the rules are its own") {
    const Replay replay = played_to_its_end(
        read_file(THRONG_SOURCE_DIR "/tests/saves/fixtures/input-log-2.replay", max_input_log_bytes));
    CHECK(replay.is_exact() == replay.has_these_rules());
    CHECK(replay.world().tick > 0);
    if (replay.has_these_rules()) CHECK(replay.world().tick == 2000);
}
