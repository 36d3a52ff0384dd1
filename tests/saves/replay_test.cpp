#include "shared/base/gzip.hpp"
#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/indexer.hpp"
#include "shared/saves/reading/scout.hpp"
#include "shared/storage/replay_library.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace throng;
namespace fs = std::filesystem;

namespace {

/// As a game receives it, with the spot check of every step.
struct RecordedRun {
    RecordedRun(Mode mode, Tick ticks) {
        BotRun run(built_in_content(), {.mode = mode, .seed = 3, .sandbox_enemies = 2000},
                   team_for_seed(*built_in_content(), 3, 3));
        recording = {header_for(*built_in_content(), {}), encode_keyframe(run.world)};
        checks.push_back(spot_check(run.world));
        for (RecentSteps steps; run.world.tick < ticks;) {
            const TickInput& input = run.next_input();
            step(run.world, input);
            add_step(steps, input);
            checks.push_back(spot_check(run.world));
            if (steps.size() == 300 || run.world.tick == ticks)
                recording.lines += encode_steps(std::exchange(steps, {}), checks.back());
        }
    }

    std::string indexed() const {
        Indexer indexer(encode_header(recording.header) + recording.lines);
        while (indexer.advance()) continue;
        return indexer.finish().value();
    }

    Recording recording;
    std::vector<std::uint64_t> checks;
};

std::string fixture_of_format_4() {
    return read_file(THRONG_SOURCE_DIR "/tests/saves/fixtures/input-log-4.replay", max_input_log_bytes);
}

} // namespace

TEST_CASE("seeking anywhere, in any order, comes to the world that the run had") {
    const Mode mode = GENERATE(Mode::Waves, Mode::Horde, Mode::Bastion, Mode::Sandbox);
    const RecordedRun run(mode, 6000);
    Replay replay(run.indexed());
    REQUIRE(replay.steps() == 6000);
    // Only that is heavy enough for a scout to leave marks.
    if (mode == Mode::Sandbox)
        for (Scout scout(replay, Threading::Polled); !scout.is_done();) scout.update(replay, 1);

    Random random{index_of(mode)};
    bool has_used_mark = false;
    for (int i = 0; i < 12; ++i) {
        const std::int64_t place = i == 0 ? 6000 : i == 1 ? 0 : random.below(6000);
        const std::int64_t before = replay.step();
        replay.approach(place);
        CHECK(place - replay.step() <= 2400);
        has_used_mark |= replay.step() != before && replay.step() > 0 && !replay.is_at_keyframe();
        while (replay.step() < place) REQUIRE(replay.advance());
        CHECK(spot_check(replay.world()) == run.checks[place]);
    }
    CHECK(has_used_mark == (mode == Mode::Sandbox));
    CHECK(replay.is_exact());
}

TEST_CASE("a replay that would be too large loses keyframes, and still seeks") {
    BotRun run(built_in_content(), {.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 1500},
               team_for_seed(*built_in_content(), 1, 1));
    ReplayWriter writer(run.world);
    while (std::cmp_less(run.world.tick, 8 * steps_between_keyframes)) {
        const TickInput input = run.next_input();
        step(run.world, input);
        writer.note(input, run.world);
    }
    const std::size_t whole = ReplayWriter(writer).finish(run.world, {}).size();
    writer.most_keyframe_bytes = 4 * encode_keyframe(run.world).size();
    const std::string thinned = writer.finish(run.world, {});
    CHECK(thinned.size() < whole - writer.most_keyframe_bytes / 2);

    Replay replay(thinned);
    replay.approach(replay.steps());
    CHECK(replay.step() >= replay.steps() / 2);
    while (replay.advance()) continue;
    CHECK(spot_check(replay.world()) == spot_check(run.world));
}

TEST_CASE("a damaged replay plays up to the damage, and seeks within that") {
    const RecordedRun run(Mode::Waves, 4000);
    const std::string whole = run.indexed();
    std::string_view lines = whole;
    take_log_header(lines);
    take_log_line(lines);

    Random random{7};
    std::set<std::int64_t> lengths;
    for (int i = 0; i < 12; ++i) {
        std::string damaged = whole;
        // Past a gzip header's fields, of which some mean nothing.
        const std::size_t place = whole.size() - lines.size() + 10 + random.below(lines.size() - 10);
        i % 2 == 0 ? damaged.resize(place) : void(damaged[place] ^= 0x55);
        Replay replay(damaged);
        replay.approach(replay.steps());
        while (replay.advance()) continue;
        CHECK_FALSE(replay.damage().empty());
        CHECK(spot_check(replay.world()) == run.checks.at(replay.step()));
        lengths.insert(replay.step());
    }
    CHECK(lengths.size() > 1);
}

TEST_CASE("a stored replay plays to its end when a rule has changed") {
    Replay replay(fixture_of_format_4());
    CHECK(replay.label().mode == "Waves");
    // Enemies hit twenty times as hard, which would end the run in its first wave.
    bool has_died_early = false;
    replay.rules = [&](World& world, const TickInput& input) {
        world.demand.damage = 20;
        world.rules.harm.invulnerable_seconds = 0;
        world.rules.dash.speed = 1;
        step(world, input);
        has_died_early |= world.run.phase == Phase::Over && replay.step() < replay.steps() - 600;
    };
    while (replay.advance()) continue;

    CHECK(has_died_early);
    CHECK_FALSE(replay.is_exact());
    CHECK(replay.damage().empty());
    CHECK(replay.world().tick == 7000);
    CHECK(replay.world().run.stage == replay.label().stage);
    CHECK(replay.world().run.outcome == replay.label().outcome);
}

TEST_CASE("the library keeps the last twenty and the pinned, and leaves other files alone") {
    const Scratch data;
    Recording recording = RecordedRun(Mode::Waves, 60).recording;
    recording.header.content = {};
    ReplayLibrary library(data.path(), Threading::Polled);
    write_file_atomically(library.folder() / "From a friend.REPLAY", fixture_of_format_4());
    write_file_atomically(library.folder() / "throng-0000000000000000.replay", "notes");
    for (std::int64_t run = 1; run <= 24; ++run) {
        recording.header.label = {.run = static_cast<std::uint64_t>(run), .played_at = 3'000'000'000 + run};
        const fs::path file = library.add(recording, false);
        library.write();
        if (run == 2) ReplayLibrary::set_pinned(file, true);
    }

    const std::vector<ReplayLibrary::Entry> entries = library.list();
    REQUIRE(entries.size() == 23);
    CHECK(entries[0].label.run == 24);
    CHECK(entries[19].label.run == 5);
    CHECK((entries[20].label.run == 2 && entries[20].is_pinned));
    CHECK(entries[21].file.filename() == "From a friend.REPLAY");
    CHECK(entries[22].problem == "It is not an input log of Throng's.");
}

TEST_CASE("a replay gets its keyframes once its run is over, or after the next start") {
    const Scratch data;
    const RecordedRun run(Mode::Horde, 2500);
    const auto has_keyframes = [](const fs::path& file) {
        return Replay(read_file(file, max_input_log_bytes)).has_keyframes();
    };
    fs::path file;
    for (int start = 0; start < 6; ++start) {
        ReplayLibrary library(data.path(), Threading::Polled);
        if (start == 0) file = library.add(run.recording, true);
        for (int frame = 0; frame < (start == 0 ? 5000 : 3); ++frame) library.work(0);
    }
    REQUIRE_FALSE(has_keyframes(file));

    const ReplayLibrary library(data.path(), Threading::Threads);
    for (int waits = 0; waits < 3000 && ReplayLibrary::is_unfinished(file); ++waits)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    CHECK(has_keyframes(file));
    CHECK(read_file(file, max_input_log_bytes) == run.indexed());
}

TEST_CASE("a keyframe that is packed for gzip holds the same world") {
    BotRun run(built_in_content(), {.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 3000},
               team_for_seed(*built_in_content(), 2, 1));
    run.play_until(300);
    const std::string packed = pack_world(run.world, Packing::ForGzip);
    CHECK(state_hash(load_world(built_in_content(), packed)) == state_hash(run.world));
    CHECK(gzip(packed).size() < gzip(pack_world(run.world)).size());
}
