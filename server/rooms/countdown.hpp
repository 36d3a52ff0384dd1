#pragma once

#include "shared/base/clock.hpp"
#include <cstdint>
#include <optional>

namespace throng {

/// How many of a room's people are ready.
enum class Readiness : std::uint8_t { Nobody, Some, Most, All };

/// Decides when a run starts without those who are not ready, who can still join it as it goes. Friends get
/// longer than strangers, and only most of them can start without the rest.
class Countdown {
public:
    /// Call it in every tick. Nothing while there is no countdown, and 0 when the run should start.
    std::optional<Seconds> seconds_left(Readiness readiness, bool among_strangers, Seconds now);

private:
    Seconds fewer_than_some_at_ = 0;
    Seconds fewer_than_most_at_ = 0;
};

} // namespace throng
