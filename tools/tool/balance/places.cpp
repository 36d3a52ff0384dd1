#include "shared/content/maps.hpp"
#include "tools/tool/balance/trials.hpp"

// How each map plays, and how full the screen is.

namespace throng {
namespace {

constexpr int last_early_stage = 3, last_watched_stage = 5;

/// The first stages of one run.
struct Crowding {
    std::array<std::vector<double>, last_watched_stage + 1> in_view; ///< by stage, each second of the fight
    int early_peak = 0;
};

Crowding watch_crowding(BotRun run) {
    const World& world = run.world;
    const Crowd& crowd = world.horde.crowd;
    Crowding crowding;
    for (run.advance(); world.run.stage <= last_watched_stage && world.run.phase != Phase::Over;
         run.advance()) {
        if (world.run.stage <= last_early_stage) crowding.early_peak = world.run.peak_enemies;
        if (world.run.phase != Phase::Combat || world.run.paused || world.time % ticks_per_second != 0)
            continue;
        const Vec2 eye = world.arena.is_one_screen() ? Vec2{} : world.players[0].position();
        int seen = 0;
        for (Row row = 0; row < crowd.rows(); ++row)
            seen += crowd.alive(row) && inside(crowd.position(row) - eye, view_half_size) ? 1 : 0;
        crowding.in_view[world.run.stage].push_back(seen);
    }
    return crowding;
}

} // namespace

Report map_rows(const Study& study) {
    const BalanceOptions& options = study.options;
    const std::vector<DefIndex> maps = maps_for(*study.content, options.mode);
    Report rows = Report::array();
    for (std::size_t map = 0; map < maps.size(); ++map)
        for (const int players :
             options.players == 0 ? std::vector{1, int{max_players}} : std::vector{options.players}) {
            if (options.map && options.map != map) continue;
            const Trial trial{.label = fmt::format("{}, {}", study.content->maps[maps[map]].id, players),
                              .runs = study.runs(),
                              .players = players,
                              .map = static_cast<DefIndex>(map)};
            rows.push_back(row_of(trial.label, play_seeds(study, trial)));
        }
    return rows;
}

Report pressure_rows(const Study& study) {
    const Trial drifting{"one direction", study.runs(), 1, BotRun::Skill::Drifting},
        playing{"crowding", study.runs(), 1};
    Report row = row_of(drifting.label, play_seeds(study, drifting));
    const std::vector<Crowding> runs = in_parallel(playing.label, playing.runs, [&](std::size_t index) {
        return watch_crowding(begin_run(study, playing, index));
    });
    std::vector<double> peaks;
    peaks.reserve(runs.size());
    for (const Crowding& run : runs) peaks.push_back(run.early_peak);
    row["median_peak_by_stage_3"] = median(peaks);
    for (int stage = 1; stage <= last_watched_stage; ++stage) {
        std::vector<double> seen;
        for (const Crowding& run : runs)
            seen.insert(seen.end(), run.in_view[stage].begin(), run.in_view[stage].end());
        row[fmt::format("in_view_in_stage_{}", stage)] = median(seen);
    }
    return Report::array({row});
}

} // namespace throng
