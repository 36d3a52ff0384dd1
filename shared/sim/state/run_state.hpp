#pragma once

#include "shared/sim/state/tally.hpp"

namespace throng {

enum class Phase : std::uint8_t {
    Announce,
    Combat,
    Clear,
    Shop,
    Triumph, ///< won: the team chooses endless (Ready) or the results (VoteRetire)
    Over,
    Count
};

enum class Outcome : std::uint8_t { Unfinished, Victory, Defeat, Retired, Count };
inline constexpr std::array<std::string_view, count_of<Outcome>> outcome_names{"unfinished", "victory",
                                                                               "defeat", "retired"};

/// What felled a player, or the base.
struct Blow {
    enum class Kind : std::uint8_t { None, Touch, Shot, Ground, Tide, Poison, Siege, Count };
    Kind kind = Kind::None;
    DefIndex enemy = no_def; ///< if it is known whose it was
    Seat victim = 0;
    THRONG_FIELDS(kind, enemy, victim)
};

struct RunState {
    Phase phase = Phase::Announce;
    Outcome outcome = Outcome::Unfinished;
    std::int32_t stage = 0;
    Tick phase_started = 0;
    Tick phase_ends = 0;
    bool paused = false;
    bool won = false;
    bool overrun = false;
    bool cheated = false;
    bool can_call_early = false;
    float leash = 0;
    std::int32_t level = 1;
    float xp = 0;
    float gold_owed = 0; ///< earned by kills but not yet a whole coin
    float gold_paid = 0; ///< to each player so far; a late joiner gets as much
    std::int32_t kills = 0;
    std::int32_t peak_enemies = 0;
    std::vector<TimelineSample> timeline;
    Tick bell_left = 0; ///< of fighting, until it has been outlasted
    Tick bell_rest = 0; ///< until it can be rung again
    Blow last_fall;
    bool assisted = false; ///< the autopilot has played a part
    THRONG_FIELDS(phase, outcome, stage, phase_started, phase_ends, paused, won, overrun, cheated,
                  can_call_early, leash, level, xp, gold_owed, gold_paid, kills, peak_enemies, timeline,
                  bell_left, bell_rest, last_fall, assisted)
};

} // namespace throng
