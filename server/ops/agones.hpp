#pragma once

#include "server/ops/shared_status.hpp"
#include "shared/net/carriers/address.hpp"
#include "shared/platform/stop_signal.hpp"

#include <atomic>
#include <deque>
#include <optional>
#include <set>
#include <thread>

namespace throng {

/// How long a room that the allocator has set aside waits for its guests.
inline constexpr Seconds reservation_seconds = 20;

/// Works out what the `rooms` Counter should be, when the allocator adds to it too.
class RoomTally {
public:
    explicit RoomTally(Seconds grace = reservation_seconds) : grace_(grace) {}

    /// What to add to the Counter's `count`, so that it is the open rooms and those that are set aside.
    int correction(int count, int capacity, int rooms, Seconds now);
    /// The sidecar has taken that, so it is not the allocator's doing.
    void note_corrected(int correction) { count_ += correction; }

    Seconds grace() const { return grace_; }
    bool expects_guests(Seconds now) const { return !deadlines_.empty() && now < deadlines_.back(); }

private:
    Seconds grace_;
    int count_ = 0;
    int rooms_ = 0;
    std::deque<Seconds> deadlines_; ///< of the rooms that are set aside, oldest first
};

/// On loopback, at AGONES_SDK_HTTP_PORT. Throws a UsageError if that is not a port.
Address sidecar_address();

/// Reports to the Agones sidecar from a thread: ready, healthy while ticks go on, allocated from the first
/// player on, how many rooms it has, and shut down when it is destroyed.
class Agones {
public:
    Agones(const SharedStatus& shared_status, Seconds empty_seconds, Address sidecar = sidecar_address(),
           Seconds grace = reservation_seconds);
    ~Agones() { stop_.raise(); }
    Agones(const Agones&) = delete;
    Agones& operator=(const Agones&) = delete;

    /// It has been allocated, has had no room and no allocation for `empty_seconds`, and expects nobody.
    bool is_spent() const { return spent_; }

private:
    /// The answer's body, if the sidecar took the call.
    std::optional<std::string> call(const std::string& method, const std::string& path,
                                    const std::string& json = {});
    bool tell(const std::string& state);
    bool read_game_server(Seconds now);
    bool is_unused(Seconds now) const;
    void keep_counter(int rooms, int capacity, Seconds now);
    void publish_host(const std::string& host_id);
    void report();
    void work();

    const SharedStatus* shared_status_;
    Address sidecar_;
    Seconds empty_seconds_;
    std::set<std::string> failing_; ///< calls whose failure has been logged
    bool ready_ = false;
    bool allocated_ = false;
    bool has_counter_ = false;
    std::string counter_route_;
    std::string last_allocation_; ///< its time, as Agones wrote it
    std::string published_host_;
    RoomTally tally_;
    Seconds next_health_ = 0;
    Seconds last_used_ = 0;
    Seconds last_open_ = 0; ///< when it last offered rooms to the allocator
    std::atomic<bool> spent_ = false;
    StopSignal stop_;
    std::jthread thread_; ///< last, so that it ends before the rest is destroyed
};

} // namespace throng
