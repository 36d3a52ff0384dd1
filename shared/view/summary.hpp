#pragma once

#include "shared/sim/state/build.hpp"
#include "shared/sim/state/contest.hpp"
#include "shared/sim/state/input.hpp"
#include "shared/sim/state/run_state.hpp"

namespace throng {

struct PlayerSummary {
    Seat seat = 0;
    Build build;
    Tally tally;
    std::int32_t points = 0;
    THRONG_FIELDS(seat, build, tally, points)
};

struct RunSummary {
    RunSetup setup;
    Outcome outcome = Outcome::Unfinished;
    std::int32_t stage = 0;
    std::int32_t level = 0;
    std::int32_t kills = 0;
    std::int32_t peak_enemies = 0;
    Tick time = 0;
    bool cheated = false;
    std::vector<PlayerSummary> players;
    std::vector<TimelineSample> timeline;
    Blow last_fall;
    std::int64_t score = 0;
    Unranked unranked = Unranked::NoContest;
    THRONG_FIELDS(setup, outcome, stage, level, kills, peak_enemies, time, cheated, players, timeline,
                  last_fall, score, unranked)
};

} // namespace throng
