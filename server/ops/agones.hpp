#pragma once

#include "server/ops/shared_status.hpp"
#include "shared/net/carriers/address.hpp"

#include <atomic>
#include <thread>

namespace throng {

/// Reports to the Agones sidecar from a thread: ready, healthy while ticks go on, allocated from the first
/// player on, and shut down when it is destroyed.
class Agones {
public:
    /// The sidecar is on loopback, at AGONES_SDK_HTTP_PORT. Throws a UsageError if that is not a port.
    Agones(const SharedStatus& shared_status, Seconds empty_seconds);

    /// It has been allocated, and then without a room for `empty_seconds`.
    bool is_spent() const { return spent_; }

private:
    bool post(const std::string& path);
    bool was_allocated_by_cluster() const;
    void report();
    void work(const std::stop_token& stop);

    const SharedStatus* shared_status_;
    Address sidecar_;
    Seconds empty_seconds_;
    bool reachable_ = true;
    bool ready_ = false;
    bool allocated_ = false;
    Seconds next_health_ = 0;
    Seconds last_used_ = 0;
    std::atomic<bool> spent_ = false;
    std::jthread thread_; ///< last, so that it ends before the rest is destroyed
};

} // namespace throng
