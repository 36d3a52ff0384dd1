#include "server/store/replay_queue.hpp"

namespace throng {

void ReplayQueue::add(LoggedRun run) {
    Entry entry{run.checkpoint.run, run.checkpoint.room};
    const auto add_profiles = [&](const SeatHolders& seats) {
        for (const std::optional<SeatHolder>& holder : seats)
            if (holder) entry.profiles.push_back(holder->profile);
    };
    add_profiles(run.checkpoint.seats);
    for (const SavedSteps& steps : run.log)
        if (steps.seats) add_profiles(*steps.seats);
    entry.logged = std::make_shared<LoggedRun>(std::move(run));
    const std::lock_guard lock(mutex_);
    entries_.push_back(std::move(entry));
}

bool ReplayQueue::hurry(const PublicKey& profile, std::string_view room) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return entry.room == room || std::ranges::count(entry.profiles, profile) > 0;
    });
    if (found != entries_.end()) found->is_awaited = true;
    return found != entries_.end();
}

std::shared_ptr<LoggedRun> ReplayQueue::take() {
    const std::lock_guard lock(mutex_);
    const auto next = std::ranges::max_element(entries_, {}, [](const Entry& entry) {
        return std::pair(entry.logged != nullptr, entry.is_awaited);
    });
    return next == entries_.end() ? nullptr : std::exchange(next->logged, nullptr);
}

void ReplayQueue::remove(std::uint64_t run) {
    const std::lock_guard lock(mutex_);
    entries_.remove_if([&](const Entry& entry) { return entry.run == run; });
}

std::size_t ReplayQueue::size() const {
    const std::lock_guard lock(mutex_);
    return entries_.size();
}

} // namespace throng
