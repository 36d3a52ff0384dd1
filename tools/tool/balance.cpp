#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/report/report.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/view/observe.hpp"
#include "tools/tool/commands.hpp"

#include <fmt/core.h>

#include <atomic>
#include <numeric>
#include <thread>

namespace throng {
namespace {

constexpr Tick longest_run = 3600 * ticks_per_second;
constexpr int trial_level = 3;
/// By mode. Much later, one weapon alone lets the horde pile up as it never does in play.
constexpr std::array trial_stages{7, 3, 1};
constexpr int trials_per_weapon = 8;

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

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.empty() ? 0 : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

bool is_won(const RunSummary& run) {
    return run.outcome == Outcome::Victory;
}

Report row_of(const std::string& label, const std::vector<RunSummary>& runs) {
    std::vector<double> stages;
    stages.reserve(runs.size());
    for (const RunSummary& run : runs) stages.push_back(run.stage);
    int peak = 0;
    for (const RunSummary& run : runs) peak = std::max(peak, is_won(run) ? run.peak_enemies : 0);
    return {{"name", label},
            {"runs", runs.size()},
            {"win_percent", 100.0 * static_cast<double>(std::ranges::count_if(runs, is_won)) /
                                static_cast<double>(std::max<std::size_t>(runs.size(), 1))},
            {"median_stage", median(stages)},
            {"furthest_stage", stages.empty() ? 0 : std::ranges::max(stages)},
            {"peak_enemies_in_a_win", peak}};
}

struct Trial {
    std::string label;
    std::size_t runs = 0;
    int players = 0; ///< 0 takes teams of each size in turn
    BotRun::Skill skill = BotRun::Skill::Skilled;
    bool maxed = false;
    std::size_t danger = 0;
};

std::vector<RunSummary> play_seeds(const SharedContent& content, Mode mode, const Trial& trial) {
    const std::size_t maps = maps_for(*content, mode).size();
    return in_parallel(trial.label, trial.runs, [&](std::size_t index) {
        const std::uint64_t seed = index + 1;
        // Characters also follow from the seed, so sizes and maps change out of step with them and each
        // other.
        const std::size_t turn = index + index / content->characters.size();
        const int players = trial.players > 0 ? trial.players : static_cast<int>(1 + turn % max_players);
        const std::size_t map = (trial.players > 0 ? turn : index / max_players) % maps;
        std::vector<Join> team = team_for_seed(*content, players, seed);
        if (trial.maxed)
            for (Join& member : team) member.entitlements = maxed_entitlements(*content);
        BotRun run(content,
                   {mode, static_cast<DefIndex>(map), static_cast<std::uint8_t>(trial.danger), 0, seed}, team,
                   trial.skill);
        run.play_until(longest_run);
        return summarise(run.world);
    });
}

template <class Keeps>
std::vector<RunSummary> runs_where(const std::vector<RunSummary>& runs, Keeps keeps) {
    std::vector<RunSummary> kept;
    std::ranges::copy_if(runs, std::back_inserter(kept), keeps);
    return kept;
}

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

/// The damage a second that a plain character deals with only this weapon, through a wave or a minute, or
/// until the base falls.
double trial_damage(const SharedContent& content, Mode mode, DefIndex weapon, std::uint64_t seed) {
    BotRun run(content, {.mode = mode, .seed = seed}, {Join{}});
    run.advance();
    World& world = run.world;
    world.mode->jump_stages(world, trial_stages.at(index_of(mode)) - 1);
    Player& player = world.players[0];
    player.wants_quick_time = false;
    player.kit.build.weapons = {{weapon, trial_level}};
    refit(world, player);
    Tick ticks = 0;
    for (; world.run.phase <= Phase::Combat && ticks < 60 * ticks_per_second; ++ticks) {
        player.kit.hand = {};
        player.invulnerable_until = world.time + ticks_per_second;
        // Cars and buildings would add their damage, and chests their weapons.
        for (std::size_t row = 0; row < world.fixtures.rows(); ++row)
            if (world.fixture_def(row).role != Role::Base) world.fixtures.remove(row);
        world.fixtures.sweep();
        run.advance();
    }
    return player.tally.total_damage() * ticks_per_second / ticks;
}

Report weapon_rows(const SharedContent& content, Mode mode) {
    const std::size_t weapons =
        std::ranges::count_if(content->weapons, [](const WeaponDef& weapon) { return !weapon.recipe; });
    const std::vector<double> trials =
        in_parallel("Weapons", weapons * trials_per_weapon, [&](std::size_t index) {
            return trial_damage(content, mode, static_cast<DefIndex>(index / trials_per_weapon),
                                1 + index % trials_per_weapon);
        });
    std::vector<double> damage;
    for (auto first = trials.begin(); first != trials.end(); first += trials_per_weapon)
        damage.push_back(std::accumulate(first, first + trials_per_weapon, 0.0) / trials_per_weapon);
    Report rows = Report::array();
    for (std::size_t i = 0; i < weapons; ++i)
        rows.push_back({{"name", content->weapons[i].id},
                        {"damage_per_s", damage[i]},
                        {"of_median", damage[i] / median(damage)},
                        {"support", content->weapons[i].support}});
    return rows;
}

void draw_bars(std::string& svg, int left, std::string_view title, const Report& rows, const char* key,
               double full_scale) {
    svg += fmt::format("<text x='{}' y='28' font-weight='bold'>{}</text>\n", left, title);
    int y = 44;
    for (const Report& row : rows) {
        const double value = row.at(key);
        const double width = 150 * std::min(value / full_scale, 1.0);
        svg += fmt::format("<text x='{}' y='{}'>{}</text><rect x='{}' y='{}' width='{:.1f}' height='12' "
                           "rx='3' fill='#019bd6'/>"
                           "<text x='{:.1f}' y='{}' fill='#b0a89f'>{:.3g}</text>\n",
                           left, y + 11, row.at("name").get<std::string>(), left + 92, y, width,
                           left + 98 + width, y + 11, value);
        y += 18;
    }
}

std::string plot_of(const Report& report) {
    const std::size_t rows = std::max(report.at("weapons").size(), report.at("characters").size());
    std::string svg = fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='900' height='{}' "
                                  "font-family='sans-serif' font-size='12' "
                                  "fill='#dadada'>\n<rect width='100%' height='100%' fill='#303030'/>\n",
                                  60 + 18 * rows);
    draw_bars(svg, 20, "Wins by team (%)", report.at("teams"), "win_percent", 100);
    draw_bars(svg, 310, "Solo wins by character (%)", report.at("characters"), "win_percent", 100);
    draw_bars(svg, 600, "Weapon damage against the median", report.at("weapons"), "of_median", 2);
    return svg + "</svg>\n";
}

void add_solo_rows(Report& report, const SharedContent& content, Mode mode,
                   const std::vector<RunSummary>& solo) {
    for (std::size_t index = 0; index < content->characters.size(); ++index)
        report["characters"].push_back(
            row_of(content->characters[index].id, runs_where(solo, [&](const RunSummary& run) {
                       return run.players[0].build.character == index;
                   })));
    report["weapons"] = weapon_rows(content, mode);
    report["teams"].push_back(
        row_of("idle", play_seeds(content, mode, {"Idle", solo.size() / 2, 1, BotRun::Skill::Idle})));
}

void add_fresh_rows(Report& report, const SharedContent& content, const BalanceOptions& options) {
    const auto runs = static_cast<std::size_t>(options.runs);
    std::vector<RunSummary> all;
    for (int players = 1; players <= max_players; ++players) {
        if (options.players != 0 && options.players != players) continue;
        // Solo runs are shared out among the characters, so there are more of them.
        const Trial trial{players == 1 ? "1 player" : fmt::format("{} players", players),
                          players == 1 ? 2 * runs : runs, players};
        const std::vector<RunSummary> played = play_seeds(content, options.mode, trial);
        if (players == 1) add_solo_rows(report, content, options.mode, played);
        report["teams"].push_back(row_of(trial.label, played));
        all.insert(all.end(), played.begin(), played.end());
    }

    const std::vector<DefIndex> maps = maps_for(*content, options.mode);
    for (std::size_t map = 0; map < maps.size(); ++map)
        report["maps"].push_back(
            row_of(content->maps[maps[map]].id,
                   runs_where(all, [&](const RunSummary& run) { return run.setup.map == map; })));
    report["power_growth"] = power_growth(all);
}

} // namespace

int run_balance(const BalanceOptions& options, bool json) {
    if (descriptor_of(options.mode).is_practice)
        throw UsageError("The sandbox cannot be won or lost, so it has no balance table.");
    const SharedContent content = load_modded_content(options.content);
    print_warnings(content->warnings);
    const auto runs = static_cast<std::size_t>(options.runs);
    Report report{{"teams", Report::array()}, {"characters", Report::array()}, {"weapons", Report::array()}};
    if (options.fresh) add_fresh_rows(report, content, options);
    if (options.maxed)
        for (const std::size_t danger : {std::size_t{0}, content->dangers.size() - 1}) {
            const Trial trial{.label = fmt::format("maxed, danger {}", danger),
                              .runs = runs,
                              .players = options.players,
                              .maxed = true,
                              .danger = danger};
            report["teams"].push_back(row_of(trial.label, play_seeds(content, options.mode, trial)));
        }
    print_report(report, json);
    if (!options.plot.empty()) write_file_atomically(options.plot, plot_of(report));
    return 0;
}

} // namespace throng
