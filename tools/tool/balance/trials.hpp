#pragma once

#include <fmt/core.h>

#include <atomic>
#include <thread>

#include "shared/bot/bot_run.hpp"
#include "shared/report/report.hpp"
#include "shared/view/summary.hpp"
#include "tools/tool/commands.hpp"

// What the tables of `throng-tool balance` share. docs/performance.md says how each is measured.

namespace throng {

inline constexpr Tick longest_trial = 3600 * ticks_per_second;

/// Calls `work(index)` on every core. Results land by index, so they do not depend on the order.
template <class Work>
auto in_parallel(std::string_view label, std::size_t count, Work work) {
    std::vector<decltype(work(0))> results(count);
    std::atomic<std::size_t> next = 0;
    fmt::print(stderr, "{}: {} runs\n", label, count);
    {
        std::vector<std::jthread> threads(std::max(1U, std::thread::hardware_concurrency()));
        for (std::jthread& thread : threads)
            thread = std::jthread([&] {
                for (std::size_t index = 0; (index = next++) < count;) results[index] = work(index);
            });
    }
    return results;
}

struct Study {
    SharedContent content;
    const BalanceOptions& options;

    std::size_t runs() const { return static_cast<std::size_t>(options.runs); }
    std::uint64_t seed(std::size_t index) const { return options.first_seed + index; }
};

struct Trial {
    std::string label;
    std::size_t runs = 0;
    int players = 0; ///< 0 takes teams of each size in turn
    BotRun::Skill skill = BotRun::Skill::Skilled;
    Habits habits;
    Entitlements entitlements;
    std::size_t danger = 0;
    std::optional<DefIndex> map; ///< among the mode's
};

/// Characters follow from the seed, among those that are unlocked and have the tag that it drafts by.
BotRun begin_run(const Study& study, const Trial& trial, std::size_t index);
std::vector<RunSummary> play_seeds(const Study& study, const Trial& trial);

double median(std::vector<double> values);
double mean(const std::vector<double>& values);
bool is_won(const RunSummary& run);
/// With the bounds within which the true rate lies, 19 times in 20.
Report row_of(const std::string& label, const std::vector<RunSummary>& runs);

template <class Keeps>
std::vector<RunSummary> runs_where(const std::vector<RunSummary>& runs, Keeps keeps) {
    std::vector<RunSummary> kept;
    std::ranges::copy_if(runs, std::back_inserter(kept), keeps);
    return kept;
}

/// The solo runs that several tables read.
inline Trial solo_trial(const Study& study) {
    return {"1 player", 2 * study.runs(), 1};
}

void add_team_tables(Report& report, const Study& study, const std::vector<RunSummary>& solo);
void add_build_tables(Report& report, const Study& study, const std::vector<RunSummary>& solo);
Report map_rows(const Study& study);
Report pressure_rows(const Study& study);
Report archetype_rows(const Study& study);
Report weapon_rows(const Study& study);
Report commitment_rows(const Study& study);
Report company_rows(const Study& study);
std::string plot_of(const Report& report);

} // namespace throng
