#pragma once

#include "shared/sim/state/contest.hpp"

// What the boards of the contests hold, and what they answer to a run.

namespace throng {

struct World;

enum class Verdict : std::uint8_t {
    Accepted,
    Unreadable,
    OtherRules,
    NoContest,
    Closed, ///< its contest is not the present one, or the one before
    Modded,
    Cheated,
    Assisted,
    TeamSize,
    Partial, ///< it does not go from the run's start to its end
    Altered,
    WrongScore,
    TooLong,
    // These are the server's own.
    Known,
    Outscored,
    Busy,
    NotTaken,
    Count
};

inline constexpr std::array<std::string_view, count_of<Verdict>> verdict_names{
    "accepted", "unreadable", "other_rules", "no_contest", "closed",   "modded",
    "cheated",  "assisted",   "team_size",   "partial",    "altered",  "wrong_score",
    "too_long", "known",      "outscored",   "busy",       "not_taken"};

Verdict verdict_for(Unranked reason);

/// A run on a board.
struct Score {
    Contest contest;
    std::vector<std::string> names;
    std::int64_t score = 0;
    std::int32_t stage = 0;
    std::int32_t seconds = 0;
    bool won = false;
    bool was_sent = false;    ///< as a log; otherwise the server ran it
    std::uint64_t ending = 0; ///< the last spot check, which tells the same run when it comes again
    THRONG_FIELDS(contest, names, score, stage, seconds, won, was_sent, ending)
};

inline constexpr std::size_t max_scores_on_a_board = 100;

struct Board {
    Contest contest;
    std::vector<Score> scores; ///< the best first
    THRONG_FIELDS(contest, scores)
};

/// Those that take scores: today's, this week's, and the one before each.
std::array<Contest, 4>
open_contests(std::chrono::system_clock::time_point now = std::chrono::system_clock::now());

/// Of a run that is over. The names are by seat.
Score score_for(const World& world, const std::array<std::string, max_players>& names);

} // namespace throng
