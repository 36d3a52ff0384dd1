#include "shared/base/files.hpp"
#include "shared/base/report.hpp"
#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/progress/standing.hpp"
#include "shared/sim/modes/mode.hpp"
#include "shared/sim/observe.hpp"
#include "shared/sim/players/equipment.hpp"
#include "tools/tool/commands.hpp"

#include <fmt/core.h>

#include <atomic>
#include <numeric>
#include <thread>

namespace throng {
namespace {

constexpr Tick longest_run = 3600 * ticks_per_second;
constexpr int trial_level = 3;
constexpr int trial_stage = 7;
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
    return {{"name", label},
            {"runs", runs.size()},
            {"win_percent", 100.0 * static_cast<double>(std::ranges::count_if(runs, is_won)) /
                                static_cast<double>(std::max<std::size_t>(runs.size(), 1))},
            {"median_stage", median(stages)},
            {"furthest_stage", stages.empty() ? 0 : std::ranges::max(stages)}};
}

std::vector<RunSummary> play_seeds(const SharedContent& content, Mode mode, const std::string& label,
                                   std::size_t runs, int players, BotRun::Skill skill) {
    return in_parallel(label, runs, [&](std::size_t index) {
        const std::uint64_t seed = index + 1;
        BotRun run(content, {.mode = mode, .seed = seed}, team_for_seed(*content, players, seed), skill);
        run.play_until(longest_run);
        return summarise(run.world);
    });
}

/// Every permanent upgrade, in teams of each size in turn.
Report maxed_row(const SharedContent& content, Mode mode, std::size_t runs, std::size_t danger) {
    const std::string label = fmt::format("maxed, danger {}", danger);
    return row_of(label, in_parallel(label, runs, [&](std::size_t index) {
                      const std::uint64_t seed = index + 1;
                      // Characters also follow from the seed, so the size changes out of step with them.
                      const auto players =
                          static_cast<int>(1 + (index + index / content->characters.size()) % max_players);
                      std::vector<Join> team = team_for_seed(*content, players, seed);
                      for (Join& member : team) member.standing = maxed_standing(*content);
                      BotRun run(content,
                                 {.mode = mode, .danger = static_cast<std::uint8_t>(danger), .seed = seed},
                                 team);
                      run.play_until(longest_run);
                      return summarise(run.world);
                  }));
}

/// The damage a second that a plain character deals with only this weapon, through one whole stage.
double trial_damage(const SharedContent& content, Mode mode, DefIndex weapon, std::uint64_t seed) {
    BotRun run(content, {.mode = mode, .seed = seed}, {Join{}});
    run.advance();
    World& world = run.world;
    mode_of(world).jump_stages(world, trial_stage - 1);
    Player& player = world.players[0];
    player.god = true;
    player.wants_quick_time = false;
    player.kit.build.weapons = {{weapon, trial_level}};
    refit(world, player);
    Tick ticks = 0;
    for (; world.run.phase <= Phase::Combat && ticks < 60 * ticks_per_second; ++ticks) {
        player.kit.hand = {};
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

void add_fresh_rows(Report& report, const SharedContent& content, Mode mode, std::size_t runs) {
    // Solo runs are shared out among the characters, so there are more of them.
    const std::vector<RunSummary> solo =
        play_seeds(content, mode, "1 player", 4 * runs, 1, BotRun::Skill::Skilled);
    report["teams"].push_back(row_of("1 player", solo));
    for (int players = 2; players <= max_players; ++players) {
        const std::string label = fmt::format("{} players", players);
        report["teams"].push_back(
            row_of(label, play_seeds(content, mode, label, runs, players, BotRun::Skill::Skilled)));
    }
    report["teams"].push_back(
        row_of("idle", play_seeds(content, mode, "Idle", runs, 1, BotRun::Skill::Idle)));

    for (std::size_t index = 0; index < content->characters.size(); ++index) {
        std::vector<RunSummary> own;
        std::ranges::copy_if(solo, std::back_inserter(own), [&](const RunSummary& run) {
            return run.players.at(0).build.character == index;
        });
        report["characters"].push_back(row_of(content->characters[index].id, own));
    }
    report["weapons"] = weapon_rows(content, mode);
}

} // namespace

int run_balance(const BalanceOptions& options, bool json) {
    if (options.mode == Mode::Sandbox)
        throw UsageError("The sandbox cannot be won or lost, so it has no balance table.");
    const SharedContent content = load_modded_content(options.content);
    const auto runs = static_cast<std::size_t>(options.runs);
    Report report{{"teams", Report::array()}, {"characters", Report::array()}, {"weapons", Report::array()}};
    if (options.fresh) add_fresh_rows(report, content, options.mode, runs);
    if (options.maxed)
        for (const std::size_t danger : {std::size_t{0}, content->dangers.size() - 1})
            report["teams"].push_back(maxed_row(content, options.mode, runs, danger));
    print_report(report, json);
    if (!options.plot.empty()) write_file_atomically(options.plot, plot_of(report));
    return 0;
}

} // namespace throng
