#pragma once

#include "shared/base/clock.hpp"

#include <mutex>
#include <string>

namespace throng {

/// What the ticking thread posts for the threads that talk HTTP, so that they never touch the server.
class SharedStatus {
public:
    static constexpr Seconds interval = 0.1; ///< between posts

    struct Note {
        Seconds posted = steady_now();
        bool draining = false;
        int rooms = 0;
        int max_rooms = 0;
        std::string host_id; ///< what its hub knows it by; empty unless it is registered
        std::string metrics;

        /// A server whose ticks have stopped posts nothing.
        bool is_fresh() const { return steady_now() - posted < 5; }
    };

    void post(Note note) {
        const std::lock_guard lock(mutex_);
        note_ = std::move(note);
    }

    Note read() const {
        const std::lock_guard lock(mutex_);
        return note_;
    }

private:
    mutable std::mutex mutex_;
    Note note_;
};

} // namespace throng
