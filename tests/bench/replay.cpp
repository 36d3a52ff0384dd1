#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/indexer.hpp"
#include "shared/saves/reading/scout.hpp"
#include "tests/bench/benchmarks.hpp"

namespace throng {
namespace {

/// As a game records it. With `trembles`, every stick is a little off in every tick, as a thumb's is.
std::string record_run(const ReplayOptions& options) {
    const SharedContent& content = built_in_content();
    std::vector<Join> team = team_for_seed(*content, max_players, options.setup.seed);
    for (Join& member : team)
        if (options.maxed) member.entitlements = maxed_entitlements(*content);
    BotRun run(content, options.setup, team);
    std::string log = encode_opening(run.world);
    Random random{options.setup.seed};
    RecentSteps steps;
    while (run.world.run.phase != Phase::Over) {
        TickInput input = run.next_input();
        for (InputFrame& frame : input.frames)
            for (std::int8_t* axis : {&frame.move_x, &frame.move_y})
                if (options.trembles && *axis != 0)
                    *axis = static_cast<std::int8_t>(
                        std::clamp(*axis + static_cast<int>(random.below(3)) - 1, -127, 127));
        step(run.world, input);
        add_step(steps, input);
        if (steps.size() == steps_between_keyframes || run.world.run.phase == Phase::Over)
            log += encode_steps(std::exchange(steps, {}), spot_check(run.world));
    }
    return log;
}

/// Of those to the last step before each keyframe, which is the furthest from any.
double slowest_seek_ms(Replay& replay) {
    double slowest = 0;
    for (std::int64_t place = replay.steps() - 1; place > 0;) {
        replay.approach(0);
        std::int64_t start = 0;
        slowest = std::max(slowest, milliseconds_for([&] {
                               replay.approach(place);
                               for (start = replay.step(); replay.step() < place;) replay.advance();
                           }));
        replay.advance(); // past a keyframe's spot check
        place = start - 1;
    }
    if (!replay.is_exact()) throw std::runtime_error("Playing on from a keyframe has led somewhere else.");
    return slowest;
}

} // namespace

Report bench_replay(const ReplayOptions& options) {
    fmt::print(stderr, "Playing the run\n");
    const std::string recorded = record_run(options);
    std::string indexed;
    const double indexing_ms = milliseconds_for([&] {
        Indexer indexer(recorded);
        while (indexer.advance()) continue;
        indexed = indexer.finish().value();
    });

    fmt::print(stderr, "Replaying it, and seeking\n");
    std::optional<Replay> replay;
    const double opening_ms = milliseconds_for([&] { replay.emplace(indexed); });
    replay->checks_state_hashes = false;
    const double whole_ms = milliseconds_for([&] {
        while (replay->advance()) continue;
    });
    const RunState end = replay->world().run;
    const double minutes = replay->world().time / (60.0 * ticks_per_second);

    const double first_seek_ms = slowest_seek_ms(*replay);
    replay->approach(0);
    const double scouting_ms = milliseconds_for([&] {
        for (Scout scout(*replay, Threading::Polled); !scout.is_done();) scout.update(*replay, 1);
    });
    const double seek_ms = slowest_seek_ms(*replay);
    return {{"outcome", outcome_names[index_of(end.outcome)]},
            {"minutes", minutes},
            {"peak_enemies", end.peak_enemies},
            {"bytes", indexed.size()},
            {"bytes_without_keyframes", recorded.size()},
            {"indexing_ms", indexing_ms},
            {"opening_ms", opening_ms},
            {"baseline_whole_run_ms", whole_ms},
            {"slowest_first_seek_ms", first_seek_ms},
            {"slowest_first_seek_share", first_seek_ms / whole_ms},
            {"scouting_ms", scouting_ms},
            {"slowest_seek_ms", seek_ms},
            {"slowest_seek_share", seek_ms / whole_ms}};
}

} // namespace throng
