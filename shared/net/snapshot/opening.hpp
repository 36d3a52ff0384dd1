#pragma once

#include "shared/net/protocol.hpp"
#include "shared/sim/state/events.hpp"
#include "shared/view/scene.hpp"

namespace throng {

/// The run and its players, which every snapshot carries.
struct Records {
    RunView run;
    std::array<PlayerView, max_players> players;
    THRONG_FIELDS(run, players)
};

/// Records hold no whole number outside these, so the difference of any two fits in 32 bits.
inline constexpr std::int32_t least_in_record = -100'000'000, most_in_record = 2'040'000'000;

/// How the client's inputs are arriving.
struct InputReport {
    Tick newest = 0;   ///< the last tick for which the server has an input
    Tick tightest = 0; ///< the input with least time to spare since the last snapshot; 0 if none came
    std::int32_t spare_ticks = 0; ///< how much that was; negative when it came late
    std::int32_t step_microseconds = 0;
};

/// The first datagram of a snapshot opens with this.
struct Opening {
    InputReport input;
    Records records;
    std::vector<Event> events;
};

inline constexpr std::size_t max_events_per_snapshot = 40;

/// What both ends know before an opening.
struct OpeningContext {
    const Records& base;
    Tick tick;
    Vec2 origin;
};

Bytes write_opening(Opening opening, const OpeningContext& context);

/// Bad bytes throw a ProtocolError.
Opening read_opening(ByteView bytes, const OpeningContext& context);

} // namespace throng
