#include "shared/sim/state/contest.hpp"

#include "shared/content/builds.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/state/world.hpp"

#include <fmt/format.h>

namespace throng {
namespace {

constexpr int days_in_a_week = 7;

int days_in(Contest contest) {
    return contest.period == Contest::Period::Weekly ? days_in_a_week : 1;
}

std::chrono::sys_days start_of(Contest contest) {
    return std::chrono::sys_days(std::chrono::days(contest.day));
}

Random random_of(Contest contest, std::uint64_t purpose) {
    return Random{purpose << 32 | index_of(contest.period) << 16 | contest.day}.fork();
}

} // namespace

Contest contest_at(Contest::Period period, std::chrono::system_clock::time_point time) {
    if (period == Contest::Period::None) return {};
    auto day = std::chrono::floor<std::chrono::days>(time);
    if (period == Contest::Period::Weekly) day -= std::chrono::weekday(day) - std::chrono::Monday;
    return {period, static_cast<std::uint16_t>(day.time_since_epoch().count())};
}

Contest previous_contest(Contest contest) {
    return {contest.period, static_cast<std::uint16_t>(contest.day - days_in(contest))};
}

std::chrono::system_clock::time_point end_of(Contest contest) {
    return start_of(contest) + std::chrono::days(days_in(contest));
}

std::string date_of(Contest contest) {
    const std::chrono::year_month_day date(start_of(contest));
    return fmt::format("{}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

RunSetup setup_of(const Content& content, Contest contest) {
    constexpr std::array modes{Mode::Waves, Mode::Horde, Mode::Bastion};
    const bool is_weekly = contest.period == Contest::Period::Weekly;
    Random random = random_of(contest, 1);
    RunSetup setup{.mode = modes[contest.day / days_in(contest) % modes.size()], .contest = contest};
    setup.map = static_cast<DefIndex>(random.below(maps_for(content, setup.mode).size()));
    setup.danger = is_weekly && content.dangers.size() > 1 ? 1 : 0;
    setup.seed = 1 + random.below(std::numeric_limits<std::int32_t>::max());
    const auto modifiers = static_cast<int>(content.modifiers.size());
    while (std::popcount(setup.modifiers) < std::min(is_weekly ? 2 : 1, modifiers))
        setup.modifiers |= 1U << random.below(modifiers);
    return setup;
}

Join join_of(const Content& content, Contest contest, Seat seat) {
    const auto characters = static_cast<int>(content.characters.size());
    Random random = random_of(contest, 2);
    std::vector<DefIndex> team;
    while (team.size() <= (contest.period == Contest::Period::Weekly ? seat : 0U))
        if (const auto drawn = static_cast<DefIndex>(random.below(characters));
            std::ranges::count(team, drawn) == 0 || characters < max_players)
            team.push_back(drawn);
    return {seat, team.back()};
}

Unranked unranked_for(const World& world) {
    // Those who have been removed count too.
    const auto players = std::ranges::count_if(world.players, [](const Player& player) {
        return player.present || !player.kit.build.weapons.empty();
    });
    if (!world.setup.contest) return Unranked::NoContest;
    if (world.run.cheated) return Unranked::Cheated;
    if (!is_built_in(*world.content)) return Unranked::Modded;
    if (world.run.assisted) return Unranked::Assisted;
    return is_ranked_team(world.setup.contest, static_cast<int>(players)) ? Unranked::No : Unranked::TeamSize;
}

std::int64_t score_of(const World& world) {
    std::int64_t stages = 0, kills = 0;
    for (const Player& player : world.players) {
        stages = std::max<std::int64_t>(stages, player.tally.stages_cleared);
        kills += player.tally.kills;
    }
    return stages * score_for_a_stage + (world.run.won ? score_for_victory : 0) + kills;
}

} // namespace throng
