#pragma once

#include "shared/sim/state/input.hpp"

#include <chrono>

namespace throng {

struct World;

/// The one that is on at that time. A week begins on Monday.
Contest contest_at(Contest::Period period,
                   std::chrono::system_clock::time_point time = std::chrono::system_clock::now());
Contest previous_contest(Contest contest);
std::chrono::system_clock::time_point end_of(Contest contest);
/// Its first day, as 2027-01-04.
std::string date_of(Contest contest);
inline constexpr std::array<std::string_view, count_of<Contest::Period>> period_names{"none", "daily",
                                                                                      "weekly"};

RunSetup setup_of(const Content& content, Contest contest);
/// With no permanent upgrade, and nothing locked.
Join join_of(const Content& content, Contest contest, Seat seat);

/// Why a run of a contest does not go on a board.
enum class Unranked : std::uint8_t { No, NoContest, Modded, Cheated, Assisted, TeamSize, Count };

/// A daily run is ranked alone, and a weekly one in a team.
inline bool is_ranked_team(Contest contest, int players) {
    return (contest.period == Contest::Period::Daily) == (players == 1);
}
Unranked unranked_for(const World& world);

inline constexpr std::int64_t score_for_a_stage = 1000, score_for_victory = 10000;
std::int64_t score_of(const World& world);

} // namespace throng
