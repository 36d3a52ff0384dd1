#include "shared/saves/boards.hpp"

#include "shared/saves/keyframe.hpp"

namespace throng {

Verdict verdict_for(Unranked reason) {
    using enum Verdict;
    constexpr std::array<Verdict, count_of<Unranked>> verdicts{Accepted, NoContest, Modded,
                                                               Cheated,  Assisted,  TeamSize};
    return verdicts[index_of(reason)];
}

// A run that begins before midnight ends after it.
std::array<Contest, 4> open_contests(std::chrono::system_clock::time_point now) {
    const Contest day = contest_at(Contest::Period::Daily, now),
                  week = contest_at(Contest::Period::Weekly, now);
    return {day, week, previous_contest(day), previous_contest(week)};
}

Score score_for(const World& world, const std::array<std::string, max_players>& names) {
    Score score{.contest = world.setup.contest,
                .score = score_of(world),
                .stage = world.run.stage,
                .seconds = world.time / ticks_per_second,
                .won = world.run.won,
                .ending = spot_check(world)};
    for (const Player& player : world.players)
        if (player.present) score.names.push_back(names[world.seat_of(player)]);
    return score;
}

} // namespace throng
