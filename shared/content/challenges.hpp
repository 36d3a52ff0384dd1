#pragma once

#include "shared/content/entitlements.hpp"
#include "shared/content/modes.hpp"

#include <optional>

namespace throng {

/// What a receipt counts of a run, and so what a challenge can ask for.
enum class Measure : std::uint8_t {
    Stage,
    Stages,
    Runs,
    Wins,
    Points,
    Level,
    Kills,
    Elites,
    Bosses,
    Damage,
    DamageTaken,
    Gold,
    Revives,
    QuickTimes,
    Weapons,
    Evolutions,
    Items,
    Reactions,
    Duets,
    Support,
    Bells,
    Gaps,
    Gifts,
    Converts,
    Forks,
    Curses,
    Count
};
inline constexpr std::array<std::string_view, count_of<Measure>> measure_names{
    "stage",   "stages",     "runs",     "wins",         "points", "level",   "kills",
    "elites",  "bosses",     "damage",   "damage_taken", "gold",   "revives", "quick_times",
    "weapons", "evolutions", "items",    "reactions",    "duets",  "support", "bells",
    "gaps",    "gifts",      "converts", "forks",        "curses"};

/// Whatever a challenge names among its `unlocks` is locked until one that names it is done.
struct ChallengeDef : Named {
    Measure measure = Measure::Stage;
    int goal = 1;
    bool total = false; ///< over all runs, rather than in one

    // Which runs count.
    std::optional<Mode> mode;
    DefIndex character = no_def;
    DefIndex modifier = no_def;
    DefIndex danger = 0; ///< or higher

    std::vector<Unlock> unlocks;
};

} // namespace throng
