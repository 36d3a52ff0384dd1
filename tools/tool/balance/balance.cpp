#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/sim/modes/modes.hpp"
#include "tools/tool/balance/trials.hpp"

namespace throng {

int run_balance(const BalanceOptions& options, bool json) {
    if (descriptor_of(options.mode).is_practice)
        throw UsageError("The sandbox cannot be won or lost, so it has no balance table.");
    const Study study{load_modded_content(options.content), options};
    if (const std::size_t maps = maps_for(*study.content, options.mode).size(); options.map >= maps)
        throw UsageError(fmt::format("This mode's maps are numbered from 0 to {}.", maps - 1));
    print_warnings(study.content->warnings);
    const auto is_named = [&](std::string_view table) {
        return options.tables.empty() || std::ranges::count(options.tables, table) > 0;
    };
    // All but the teams' table are about a new profile, and all but one more about playing alone.
    const auto is_wanted = [&](std::string_view table, int players = 1) {
        return is_named(table) && options.fresh && (options.players == 0 || options.players == players);
    };

    Report report{{"first_seed", options.first_seed},
                  {"teams", Report::array()},
                  {"characters", Report::array()},
                  {"weapons", Report::array()}};
    const std::vector<RunSummary> solo = is_wanted("teams") || is_wanted("builds")
                                             ? play_seeds(study, solo_trial(study))
                                             : std::vector<RunSummary>{};
    if (is_named("teams")) add_team_tables(report, study, solo);
    if (is_named("maps") && options.fresh) report["maps_by_team"] = map_rows(study);
    if (is_wanted("pressure")) report["pressure"] = pressure_rows(study);
    if (is_wanted("weapons")) report["weapons"] = weapon_rows(study);
    if (is_wanted("builds")) add_build_tables(report, study, solo);
    if (is_wanted("archetypes")) report["archetypes"] = archetype_rows(study);
    if (is_wanted("commitment")) report["commitment"] = commitment_rows(study);
    if (is_wanted("company", 2)) report["company"] = company_rows(study);
    print_report(report, json);
    if (!options.plot.empty()) write_file_atomically(options.plot, plot_of(report));
    return 0;
}

} // namespace throng
