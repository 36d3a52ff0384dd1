#pragma once

#include "shared/sim/state/input.hpp"
#include <string>

namespace throng {

// An input log's lines, in a form that keeps its meaning when actions and rules are added.

struct LogHeader {
    std::int32_t input_log_format = 0;
    std::int32_t rules_version = 0;
    std::string game_version;
    std::vector<ContentFile> content;
    THRONG_FIELDS(input_log_format, rules_version, game_version, content)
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
    // Of the world after them. A crash report has only the second, and not for its last steps; 0 is none.
    std::uint64_t state_hash = 0;
    std::uint64_t spot_check = 0;
    THRONG_FIELDS(steps, frames, orders, state_hash, spot_check)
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
