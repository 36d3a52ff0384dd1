#include "tools/tool/balance/trials.hpp"

#include <numeric>

#include "shared/content/builds.hpp"
#include "shared/view/observe.hpp"

namespace throng {
namespace {

std::vector<DefIndex> cast_of(const Content& content, const Trial& trial) {
    std::vector<DefIndex> cast;
    for (const bool needs_tag : {trial.habits.tag != no_def, false}) {
        for (std::size_t index = 0; index < content.characters.size(); ++index)
            if (trial.entitlements.allows(UnlockKind::Character, index) &&
                (!needs_tag || std::ranges::count(content.characters[index].tags, trial.habits.tag) > 0))
                cast.push_back(static_cast<DefIndex>(index));
        if (!cast.empty()) break;
    }
    return cast;
}

} // namespace

BotRun begin_run(const Study& study, const Trial& trial, std::size_t index) {
    const Content& content = *study.content;
    const std::vector<DefIndex> cast = cast_of(content, trial),
                                all_maps = maps_for(content, study.options.mode);
    std::vector<DefIndex> maps;
    for (std::size_t map = 0; map < all_maps.size(); ++map)
        if (trial.entitlements.allows(UnlockKind::Map, all_maps[map]))
            maps.push_back(static_cast<DefIndex>(map));
    if (const std::optional<DefIndex> only = trial.map ? trial.map : study.options.map) maps = {*only};
    // Sizes and maps change out of step with the characters and with each other.
    const std::size_t turn = index + index / cast.size();
    const int players = trial.players > 0 ? trial.players : static_cast<int>(1 + turn % max_players);
    const DefIndex map = maps[(trial.players == 0               ? index / max_players
                               : cast.size() % maps.size() == 0 ? turn
                                                                : index) %
                              maps.size()];
    std::vector<Join> team = team_for_seed(content, players, study.seed(index));
    for (Join& member : team) {
        if (cast.size() < content.characters.size())
            member.character = cast[(study.seed(index) + member.seat) % cast.size()];
        member.entitlements = trial.entitlements;
    }
    return {study.content,
            {study.options.mode, map, static_cast<std::uint8_t>(trial.danger), 0, study.seed(index)},
            team,
            trial.skill,
            trial.habits};
}

std::vector<RunSummary> play_seeds(const Study& study, const Trial& trial) {
    return in_parallel(trial.label, trial.runs, [&](std::size_t index) {
        BotRun run = begin_run(study, trial, index);
        run.play_until(longest_trial);
        return summarise(run.world);
    });
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.empty() ? 0 : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

bool is_won(const RunSummary& run) {
    return run.outcome == Outcome::Victory;
}

double mean(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) /
           static_cast<double>(std::max<std::size_t>(values.size(), 1));
}

Report row_of(const std::string& label, const std::vector<RunSummary>& runs) {
    std::vector<double> stages;
    stages.reserve(runs.size());
    for (const RunSummary& run : runs) stages.push_back(run.stage);
    std::vector<double> peaks;
    for (const RunSummary& run : runs_where(runs, is_won)) peaks.push_back(run.peak_enemies);
    // Wilson's interval.
    constexpr double z = 1.96;
    const auto count = static_cast<double>(std::max<std::size_t>(runs.size(), 1));
    const double rate = static_cast<double>(std::ranges::count_if(runs, is_won)) / count;
    const double centre = (rate + z * z / (2 * count)) / (1 + z * z / count);
    const double margin =
        z * std::sqrt(rate * (1 - rate) / count + z * z / (4 * count * count)) / (1 + z * z / count);
    return {{"name", label},
            {"runs", runs.size()},
            {"win_percent", 100 * rate},
            {"at_least", std::max(0.0, std::round(100 * (centre - margin)))},
            {"at_most", std::round(100 * (centre + margin))},
            {"median_stage", median(stages)},
            {"furthest_stage", stages.empty() ? 0 : std::ranges::max(stages)},
            {"peak_enemies_in_a_win", peaks.empty() ? 0 : static_cast<int>(std::ranges::max(peaks))},
            {"least_peak_in_a_win", peaks.empty() ? 0 : static_cast<int>(std::ranges::min(peaks))}};
}

} // namespace throng
