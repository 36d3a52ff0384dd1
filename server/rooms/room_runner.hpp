#pragma once

#include "server/rooms/room.hpp"
#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace throng {

/// A room, and the way that it gets its ticks: in step with the others, or apart on a thread of its own,
/// where it can fall behind without holding anyone else up. Nothing here waits for that thread, unless it
/// says so.
class RoomRunner {
public:
    explicit RoomRunner(Room room) : room_(std::move(room)), code_(room_.lobby().code) {}
    ~RoomRunner();
    RoomRunner(const RoomRunner&) = delete;
    RoomRunner& operator=(const RoomRunner&) = delete;

    const std::string& code() const { return code_; }
    /// While the room is busy, as it was before.
    const RoomStatus& status() const;
    void deliver(IncomingMessage message) {
        (is_busy_ ? held_messages_ : room_.inbox).push_back(std::move(message));
    }
    /// Done at once, or as soon as the room is not busy.
    void ask(std::function<void(Room&)> request);
    /// It waits until the room is not busy.
    Room& room();

    /// Call at the start of each of the server's ticks. The room is busy until this finds its thread done.
    void collect();
    bool is_busy() const { return is_busy_; }
    // These are for a room that is not busy. Any thread may call the first.
    void tick_in_step();
    void tick_apart();

    /// Nobody sees the ticks between two snapshots, so a cheap run can play them in one go, while it is in
    /// the cache. With a shift, it does so in one of every `ticks_per_snapshot` of the server's ticks.
    bool can_work_shifts() const;
    std::optional<int> shift;

    /// What its recent ticks have taken, each. It rises quickly and falls slowly.
    Seconds tick_cost() const { return cost_; }
    /// Those that it has given up since the last call, to keep up with the clock.
    int take_skipped_ticks() { return std::exchange(skipped_ticks_, 0); }

    /// What a tick threw. Read it only while the room is not busy.
    std::optional<std::string> failure;

private:
    enum class Turn : std::uint8_t { Server, Thread, End };

    void pass_to(Turn turn);
    void wait_out(Turn turn);
    void tick(int count);
    void note_cost();
    void take_back();

    Room room_;
    std::string code_;
    mutable RoomStatus status_;
    mutable bool is_status_stale_ = true;
    std::vector<IncomingMessage> held_messages_;
    std::vector<std::function<void(Room&)>> held_requests_;
    bool is_busy_ = false;
    int owed_ticks_ = 0;
    int skipped_ticks_ = 0;
    Seconds cost_ = 0;
    // The thread's, while it is its turn.
    int ticks_given_ = 0;
    std::vector<std::size_t> inbox_sizes_; ///< at each of the server's ticks since its last shift
    Seconds last_took_ = 0;
    std::atomic<Turn> turn_ = Turn::Server;
    std::mutex turn_mutex_;
    std::condition_variable turn_passed_;
    std::jthread thread_;
};

/// The cost of a tick from which a room is ticked apart, so that the rest fit in a tick on these threads.
Seconds least_cost_set_apart(std::vector<Seconds> costs, int threads);

} // namespace throng
