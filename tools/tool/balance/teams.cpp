#include "shared/content/maps.hpp"
#include "shared/progress/entitlements.hpp"
#include "tools/tool/balance/trials.hpp"

// Who wins: by the size of the team, the profile, the character and the map.

namespace throng {
namespace {

/// Kills in the last minute over kills in the first, for each won run.
Report power_growth(const std::vector<RunSummary>& runs) {
    constexpr Tick minute = 60 * ticks_per_second;
    std::vector<double> growth;
    for (const RunSummary& run : runs_where(runs, is_won)) {
        const auto kills_at = [&](Tick time) {
            return static_cast<double>(
                std::ranges::lower_bound(run.timeline, time, {}, &TimelineSample::time)->kills);
        };
        const Tick end = run.timeline.back().time;
        growth.push_back((kills_at(end) - kills_at(end - minute)) /
                         std::max(1.0, kills_at(std::min(minute, end))));
    }
    return Report::array({{{"wins", growth.size()},
                           {"median", median(growth)},
                           {"least", growth.empty() ? 0 : std::ranges::min(growth)}}});
}

void add_solo_rows(Report& report, const Study& study, const std::vector<RunSummary>& solo) {
    const Content& content = *study.content;
    for (std::size_t index = 0; index < content.characters.size(); ++index)
        report["characters"].push_back(
            row_of(content.characters[index].id, runs_where(solo, [&](const RunSummary& run) {
                       return run.players[0].build.character == index;
                   })));
    for (const Trial& trial : {Trial{"idle", study.runs(), 1, BotRun::Skill::Idle},
                               Trial{.label = "first run",
                                     .runs = study.runs(),
                                     .players = 1,
                                     .entitlements = entitlements_of(content, {}, {})}})
        report["teams"].push_back(row_of(trial.label, play_seeds(study, trial)));
}

void add_fresh_rows(Report& report, const Study& study, const std::vector<RunSummary>& solo) {
    const BalanceOptions& options = study.options;
    std::vector<RunSummary> all;
    for (int players = 1; players <= max_players; ++players) {
        if (options.players != 0 && options.players != players) continue;
        const Trial trial = players == 1 ? solo_trial(study)
                                         : Trial{fmt::format("{} players", players), study.runs(), players};
        const std::vector<RunSummary> played = players == 1 ? solo : play_seeds(study, trial);
        if (players == 1) add_solo_rows(report, study, solo);
        report["teams"].push_back(row_of(trial.label, played));
        all.insert(all.end(), played.begin(), played.end());
    }
    const std::vector<DefIndex> maps = maps_for(*study.content, options.mode);
    for (std::size_t map = 0; map < maps.size(); ++map)
        report["maps"].push_back(
            row_of(study.content->maps[maps[map]].id,
                   runs_where(all, [&](const RunSummary& run) { return run.setup.map == map; })));
    report["power_growth"] = power_growth(all);
}

} // namespace

void add_team_tables(Report& report, const Study& study, const std::vector<RunSummary>& solo) {
    if (study.options.fresh) add_fresh_rows(report, study, solo);
    if (!study.options.maxed) return;
    for (const std::size_t danger : {std::size_t{0}, study.content->dangers.size() - 1}) {
        const Trial trial{.label = fmt::format("maxed, danger {}", danger),
                          .runs = study.runs(),
                          .players = study.options.players,
                          .entitlements = maxed_entitlements(*study.content),
                          .danger = danger};
        report["teams"].push_back(row_of(trial.label, play_seeds(study, trial)));
    }
}

} // namespace throng
