#include "server/core/server.hpp"

#include "shared/base/log.hpp"

// When and where each room ticks, and when it closes.
namespace throng {
namespace {

/// Fewer stay in the cache from one tick to the next.
constexpr std::size_t least_rooms_in_shifts = 6;

} // namespace

void Server::close_failed_room(RoomEntry& entry) {
    log_error("Room {} failed and is closed: {}", entry.code(), *entry.failure);
    ++totals_.room_failures;
    entry.room().outbox.freed_seats = entry.profiles;
    for (const auto& [connection, visitor] : visitors_)
        if (visitor.room == &entry)
            entry.room().outbox.disconnects.push_back({connection, DisconnectReason::RoomFailed});
}

void Server::choose_slow_rooms() {
    std::vector<Seconds> costs;
    costs.reserve(directory_.rooms.size());
    for (const RoomEntry& entry : directory_.rooms) costs.push_back(entry.tick_cost());
    const Seconds least = least_cost_set_apart(std::move(costs), config_.threads);
    for (RoomEntry& entry : directory_.rooms) entry.is_apart = entry.is_busy() || entry.tick_cost() >= least;
}

void Server::assign_shifts() {
    std::array<int, ticks_per_snapshot> rooms_by_shift{};
    const auto works_shifts = [&](const RoomEntry& entry) {
        return directory_.rooms.size() >= least_rooms_in_shifts && !entry.is_apart && entry.can_work_shifts();
    };
    for (RoomEntry& entry : directory_.rooms) {
        if (!works_shifts(entry)) entry.shift.reset();
        if (entry.shift) ++rooms_by_shift[*entry.shift];
    }
    for (RoomEntry& entry : directory_.rooms)
        if (!entry.shift && works_shifts(entry)) {
            const auto lightest = std::ranges::min_element(rooms_by_shift);
            entry.shift = static_cast<int>(lightest - rooms_by_shift.begin());
            ++*lightest;
        }
    shift_ = (shift_ + 1) % ticks_per_snapshot;
}

void Server::report_skipped_ticks(RoomEntry& entry) {
    const int skipped = entry.take_skipped_ticks();
    totals_.skipped_room_ticks += skipped;
    if (skipped == 0 || !entry.reports.allows(now_)) return;
    log_warning(
        "Room {} cannot keep up, at {:.0f} ms for a tick, so it runs slowly. Other rooms do not wait for it.",
        entry.code(), entry.tick_cost() * 1000);
    entry.ask([](Room& room) { room.broadcast(Notice{Notice::Code::RoomIsSlow}); });
}

void Server::tick_rooms() {
    for (RoomEntry& entry : directory_.rooms) entry.collect();
    if (config_.sets_slow_rooms_apart) choose_slow_rooms();
    assign_shifts();
    std::vector<RoomEntry*> in_step;
    in_step.reserve(directory_.rooms.size());
    for (RoomEntry& entry : directory_.rooms)
        if (!entry.is_apart && !entry.failure && entry.shift.value_or(shift_) == shift_)
            in_step.push_back(&entry);
    workers_.share(in_step.size(), [&](std::size_t index) { in_step[index]->tick_in_step(); });
    for (RoomEntry& entry : directory_.rooms) {
        report_skipped_ticks(entry);
        if (entry.is_busy()) continue;
        if (entry.failure) close_failed_room(entry);
        empty_outbox(entry);
        if (entry.is_apart && !entry.profiles.empty()) entry.tick_apart();
    }
}

void Server::close_empty_rooms() {
    directory_.rooms.remove_if([&](RoomEntry& entry) {
        if (!entry.profiles.empty()) return false;
        // Only spectators can be left. A room that is kept must hear that they have gone.
        std::erase_if(visitors_, [&](const auto& visitor) {
            if (visitor.second.room != &entry) return false;
            gateway_.dismiss({visitor.first, DisconnectReason::RoomClosed});
            entry.deliver({visitor.first, Departure{}});
            return true;
        });
        entry.is_vacant = true;
        return now_ >= entry.kept_until || draining_ || (!entry.is_busy() && entry.failure);
    });
}

} // namespace throng
