#pragma once

#include "server/store/saved_steps.hpp"
#include <atomic>

namespace throng {

/// Plays the log onto the checkpoint, for as long as it leads where it first did. The trouble then says why
/// it went no further. It gives up as soon as `is_stopping` is set.
void catch_up(LoggedRun& run, const std::atomic<bool>& is_stopping = false);

} // namespace throng
