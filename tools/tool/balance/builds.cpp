#include <map>
#include <set>

#include "shared/content/builds.hpp"
#include "tools/tool/balance/trials.hpp"

// Whether choices matter, and whether there are many good ones.

namespace throng {
namespace {

constexpr std::size_t favourites_listed = 12;

/// An evolution counts as the weapon that it came from.
std::set<std::string> pieces_of(const Content& content, const Build& build) {
    std::set<std::string> pieces;
    for (const Holding& held : build.weapons) {
        const auto& recipe = content.weapons[held.def].recipe;
        pieces.insert("weapon." + content.weapons[recipe ? recipe->weapon : held.def].id);
    }
    for (const Holding& held : build.items) pieces.insert("item." + content.items[held.def].id);
    return pieces;
}

Report overlap_of(const Content& content, const std::vector<RunSummary>& wins) {
    std::vector<double> shares;
    for (auto one = wins.begin(); one != wins.end(); ++one)
        for (auto other = wins.begin(); other != one; ++other) {
            if (one->players[0].build.character != other->players[0].build.character) continue;
            const std::set<std::string> first = pieces_of(content, one->players[0].build),
                                        second = pieces_of(content, other->players[0].build);
            const auto shared = std::ranges::count_if(
                first, [&](const std::string& piece) { return second.contains(piece); });
            shares.push_back(200.0 * static_cast<double>(shared) /
                             static_cast<double>(first.size() + second.size()));
        }
    return Report::array({{{"pairs", shares.size()}, {"median_shared_percent", median(shares)}}});
}

Report favourites_of(const Content& content, const std::vector<RunSummary>& wins) {
    std::map<std::string, int> counts;
    for (const RunSummary& run : wins) {
        const Build& build = run.players[0].build;
        for (const std::string& piece : pieces_of(content, build))
            if (piece != "weapon." + content.weapons[content.characters[build.character].weapon].id)
                ++counts[piece];
    }
    std::vector<std::pair<std::string, int>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.second; });
    ranked.resize(std::min(ranked.size(), favourites_listed));
    Report rows = Report::array();
    for (const auto& [piece, count] : ranked)
        rows.push_back({{"name", piece},
                        {"wins", wins.size()},
                        {"percent_of_wins", 100.0 * count / static_cast<double>(wins.size())}});
    return rows;
}

} // namespace

void add_build_tables(Report& report, const Study& study, const std::vector<RunSummary>& solo) {
    const Trial trial{
        .label = "random picks", .runs = solo.size(), .players = 1, .habits = {.picks_at_random = true}};
    report["choices"] =
        Report::array({row_of("the autopilot's picks", solo), row_of(trial.label, play_seeds(study, trial))});
    const std::vector<RunSummary> wins = runs_where(solo, is_won);
    report["overlap"] = overlap_of(*study.content, wins);
    report["favourites"] = favourites_of(*study.content, wins);
}

Report archetype_rows(const Study& study) {
    const std::vector<TagDef>& tags = study.content->tags;
    Report rows = Report::array();
    std::vector<double> rates;
    for (std::size_t tag = 0; tag < tags.size(); ++tag) {
        if (tags[tag].archetype.empty()) continue;
        const Trial trial{.label = tags[tag].id,
                          .runs = study.runs(),
                          .players = 1,
                          .habits = {.tag = static_cast<DefIndex>(tag)}};
        rows.push_back(row_of(trial.label, play_seeds(study, trial)));
        rates.push_back(rows.back().at("win_percent"));
    }
    for (Report& row : rows)
        row["of_median"] = median(rates) > 0 ? row.at("win_percent").get<double>() / median(rates) : 0;
    return rows;
}

} // namespace throng
