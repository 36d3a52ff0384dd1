#pragma once

#include "shared/base/clock.hpp"
#include <algorithm>

namespace throng::client {

/// Keeps frames to a cap. Each is due a period after the last was due, so oversleeping does not add up.
class FramePacer {
public:
    /// When the next frame may start. After a slow one, no more than one period is made up.
    Seconds next_frame(Seconds now, float frames_per_second) {
        const Seconds period = 1.0 / frames_per_second;
        return due_ = std::clamp(due_ + period, now - period, now + period);
    }

private:
    Seconds due_ = 0;
};

} // namespace throng::client
