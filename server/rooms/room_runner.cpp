#include "server/rooms/room_runner.hpp"

#include "shared/platform/crash.hpp"
#include "shared/platform/process.hpp"
#include "shared/sim/step/step.hpp"

namespace throng {

namespace {

constexpr int most_owed_ticks = ticks_per_second / 5;
/// More would hold a snapshot back.
constexpr int most_ticks_at_once = ticks_per_snapshot;
constexpr double cost_rise = 0.25, cost_fall = 0.02;
constexpr Seconds dearest_tick_in_step = 0.004;
/// A cheaper room is never to blame. The server has too many of them.
constexpr Seconds cheapest_tick_apart = 0.001;
constexpr Seconds dearest_tick_in_shifts = 0.0007;
constexpr Seconds time_for_all_rooms = 0.008;

} // namespace

Seconds least_cost_set_apart(std::vector<Seconds> costs, int threads) {
    std::ranges::sort(costs);
    Seconds left = time_for_all_rooms * threads;
    for (const Seconds cost : costs) {
        left -= cost;
        if (left < 0) return std::clamp(cost, cheapest_tick_apart, dearest_tick_in_step);
    }
    return dearest_tick_in_step;
}

RoomRunner::~RoomRunner() {
    wait_out(Turn::Thread);
    pass_to(Turn::End);
}

// Not std::atomic's own waiting, which in GCC 12 can miss a call on Windows.
void RoomRunner::pass_to(Turn turn) {
    const std::lock_guard lock(turn_mutex_);
    turn_ = turn;
    turn_passed_.notify_all();
}

void RoomRunner::wait_out(Turn turn) {
    std::unique_lock lock(turn_mutex_);
    turn_passed_.wait(lock, [&] { return turn_ != turn; });
}

const RoomStatus& RoomRunner::status() const {
    if (std::exchange(is_status_stale_, false)) status_ = room_.status();
    return status_;
}

void RoomRunner::ask(std::function<void(Room&)> request) {
    if (is_busy_) return held_requests_.push_back(std::move(request));
    request(room());
}

Room& RoomRunner::room() {
    if (is_busy_) {
        wait_out(Turn::Thread);
        take_back();
    }
    is_status_stale_ = true;
    return room_;
}

void RoomRunner::collect() {
    if (++owed_ticks_ > most_owed_ticks)
        skipped_ticks_ += std::exchange(owed_ticks_, most_owed_ticks) - most_owed_ticks;
    if (is_busy_ && turn_ == Turn::Server) take_back();
    if (shift) inbox_sizes_.push_back(room_.inbox.size());
}

void RoomRunner::take_back() {
    is_busy_ = false;
    is_status_stale_ = true;
    note_cost();
    room_.inbox = std::exchange(held_messages_, {});
    for (const auto& request : std::exchange(held_requests_, {})) request(room_);
}

void RoomRunner::tick(int count) {
    const Seconds started = steady_now();
    const std::size_t messages = room_.inbox.size();
    try {
        // Each tick reads what had come by its own time, since clients set their clocks by that.
        for (int tick = 0; tick < count; ++tick)
            room_.tick(tick + 1 < count && tick < std::ssize(inbox_sizes_) ? messages - inbox_sizes_[tick]
                                                                           : 0);
    } catch (const std::exception& error) {
        failure = error.what();
    }
    inbox_sizes_.clear();
    last_took_ = (steady_now() - started) / count;
}

void RoomRunner::note_cost() {
    cost_ += (last_took_ - cost_) * (last_took_ > cost_ ? cost_rise : cost_fall);
}

bool RoomRunner::can_work_shifts() const {
    return !is_busy_ && cost_ < dearest_tick_in_shifts && room_.is_stepping();
}

void RoomRunner::tick_in_step() {
    // A first shift may gain or lose a tick or two, so that each ends on a snapshot.
    const int count = shift ? ticks_per_snapshot - room_.run()->world().tick % ticks_per_snapshot
                            : std::clamp(owed_ticks_, 1, most_ticks_at_once);
    if (shift) warm(room_.run()->world());
    owed_ticks_ = 0;
    is_status_stale_ = true;
    tick(count);
    note_cost();
}

void RoomRunner::tick_apart() {
    status();
    is_busy_ = true;
    ticks_given_ = std::min(owed_ticks_, most_ticks_at_once);
    owed_ticks_ -= ticks_given_;
    pass_to(Turn::Thread);
    if (thread_.joinable()) return;
    thread_ = std::jthread([this] {
        reserve_crash_stack();
        lower_thread_priority();
        for (; turn_ == Turn::Thread; wait_out(Turn::Server)) {
            tick(ticks_given_);
            pass_to(Turn::Server);
        }
    });
}

} // namespace throng
