#pragma once

#include "shared/base/clock.hpp"

#include <algorithm>

namespace throng {

/// Allows a steady rate with room for a burst.
struct RateLimit {
    double per_second;
    double burst;
    double used = 0;
    Seconds updated = 0;

    double used_at(Seconds now) const { return std::max(0.0, used - (now - updated) * per_second); }
    bool is_spent(Seconds now) const { return used_at(now) + 1 > burst; }

    bool allows(Seconds now, double cost = 1) {
        if (used_at(now) + cost > burst) return false;
        used = used_at(now) + cost;
        updated = now;
        return true;
    }
};

} // namespace throng
