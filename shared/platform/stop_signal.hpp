#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace throng {

/// Cuts a thread's sleep short. Waiting on a std::stop_token would too, but with GCC 12 on Windows that can
/// hang.
class StopSignal {
public:
    void raise() {
        const std::lock_guard lock(mutex_);
        is_raised_ = true;
        raised_.notify_all();
    }

    /// False if it has been raised.
    bool sleep_for(std::chrono::milliseconds time) {
        std::unique_lock lock(mutex_);
        return !raised_.wait_for(lock, time, [this] { return is_raised_; });
    }

private:
    std::mutex mutex_;
    std::condition_variable raised_;
    bool is_raised_ = false;
};

} // namespace throng
