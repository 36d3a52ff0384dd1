#pragma once

#include "shared/sim/state/contest.hpp"
#include "shared/sim/state/input.hpp"
#include "shared/sim/state/run_state.hpp"
#include <algorithm>
#include <string>

namespace throng {

// An input log's lines, in a form that keeps its meaning when actions and rules are added.

/// What a list shows of a run. Its texts may be anyone's.
struct RunLabel {
    std::uint64_t run = 0;
    std::int64_t played_at = 0; ///< Unix seconds
    std::string mode, map;      ///< as they are shown
    std::uint8_t danger = 0;
    std::array<std::string, max_players> names;
    std::array<std::string, max_players> looks; ///< of the characters; empty for a seat that nobody had
    Outcome outcome = Outcome::Unfinished;
    std::int32_t first_stage = 0; ///< 0 unless the log begins after the run's start
    std::int32_t stage = 0;
    std::int32_t seconds = 0;
    Contest contest;
    std::int64_t score = 0;
    Unranked unranked = Unranked::NoContest;
    THRONG_FIELDS(run, played_at, mode, map, danger, names, looks, outcome, first_stage, stage, seconds,
                  contest, score, unranked)
};

struct LogHeader {
    std::int32_t input_log_format = 0;
    std::int32_t rules_version = 0;
    std::string game_version;
    std::vector<ContentFile> content;
    RunLabel label;
    std::uint64_t fingerprint = 0; ///< of the content, which a log for a board leaves out
    THRONG_FIELDS(input_log_format, rules_version, game_version, content, label, fingerprint)
};

struct LoggedCommand {
    Seat seat = 0;
    std::string action;
    std::string rule; ///< in place of the index, for the cheat that tunes one
    std::uint16_t index = 0;
    std::uint16_t serial = 0;
    Vec2 point{};
    float value = 0;
    THRONG_FIELDS(seat, action, rule, index, serial, point, value)
};

/// All of a step's input but its frames, for the few steps that have any.
struct LoggedOrders {
    std::uint32_t step = 0; ///< in its segment
    std::vector<Join> joins;
    std::vector<LoggedCommand> commands;
    std::vector<ContentFile> content;
    bool retires = false;
    bool advances = true;
    THRONG_FIELDS(step, joins, commands, content, retires, advances)
};

/// One seat's frames. Each is held for the number of steps at its place in `held`.
struct LoggedFrames {
    std::vector<std::uint16_t> held;
    std::vector<std::int8_t> move_x, move_y;
    std::vector<std::uint8_t> buttons, view_delay;
    THRONG_FIELDS(held, move_x, move_y, buttons, view_delay)
};

struct LoggedSteps {
    std::uint32_t steps = 0;
    std::array<LoggedFrames, max_players> frames;
    std::vector<LoggedOrders> orders;
    // Of the world after them. 0 is none.
    std::uint64_t state_hash = 0;
    std::uint64_t spot_check = 0;
    std::uint64_t seal = 0; ///< a hash of the rest, which tells even a change that would have no effect
    THRONG_FIELDS(steps, frames, orders, state_hash, spot_check, seal)

    bool reloads() const {
        return std::ranges::any_of(orders, [](const LoggedOrders& given) { return !given.content.empty(); });
    }
};

/// Steps as they come. Adding one touches the end of one list, which is what counts with a cold cache.
struct RecentSteps {
    std::vector<InputFrame> frames; ///< every seat's, for each step in turn
    std::vector<LoggedOrders> orders;
    THRONG_FIELDS(frames, orders)

    std::size_t size() const { return frames.size() / max_players; }
};

// A row of the steps that a server saves.

using StoredKey = std::array<std::uint8_t, 32>;

struct StoredSeat {
    Seat seat = 0;
    StoredKey profile{};
    std::string name;
    THRONG_FIELDS(seat, profile, name)
};

struct StoredSteps {
    std::int32_t format = 0;
    std::int32_t rules_version = 0;
    RecentSteps steps;
    std::uint64_t spot_check = 0;
    bool has_seats = false;
    std::vector<StoredSeat> seats;
    std::vector<StoredKey> kicked;
    THRONG_FIELDS(format, rules_version, steps, spot_check, has_seats, seats, kicked)
};

} // namespace throng
