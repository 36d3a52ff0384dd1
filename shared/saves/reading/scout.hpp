#pragma once

#include "shared/base/clock.hpp"
#include "shared/platform/process.hpp"
#include "shared/saves/reading/replay.hpp"

#include <atomic>
#include <mutex>
#include <thread>

namespace throng {

/// Plays a copy of a replay ahead while it is being watched, and keeps worlds in memory wherever its
/// keyframes are far apart. Those make seeking quick, and would make the file many times larger.
class Scout {
public:
    Scout(const Replay& watched, Threading threading);

    /// Hands over what it has found. One with no thread first looks for about so long.
    void update(Replay& watched, Seconds seconds);
    bool is_done() const { return is_done_; }

private:
    struct Mark {
        std::int64_t step;
        SharedContent content;
        std::string world;
    };

    bool advance();

    Replay replay_;
    std::int64_t work_ = 0, work_at_mark_ = 0;
    std::size_t bytes_ = 0;
    std::mutex mutex_; ///< for the next
    std::vector<Mark> found_;
    std::atomic<bool> is_done_ = false;
    std::jthread thread_;
};

} // namespace throng
