#pragma once

#include "shared/base/clock.hpp"
#include "shared/base/rate_limit.hpp"

namespace throng {

class Server;

struct TickTiming {
    Seconds took = 0;
    bool late = false; ///< it ended after the next one was due
    int skipped = 0;   ///< after it, to catch up with the clock
    bool idle = false;
};

/// Ticks a server 60 times a second, for whichever loop does the waiting.
class Ticker {
public:
    Ticker(Server& server, Seconds now) : server_(&server), due_(now) {}

    Seconds due() const { return due_; }

    /// Call once `due` has come.
    TickTiming tick(Seconds now);

private:
    Server* server_;
    Seconds due_;
    RateLimit reports_{1.0 / 60, 1};
};

} // namespace throng
