#include "shared/saves/reading/scout.hpp"

#include "shared/saves/keyframe.hpp"
#include "shared/saves/writing/replay_writer.hpp"

namespace throng {
namespace {

/// Nobody notices a seek that takes less.
constexpr std::int64_t least_scouted_work = 2'000'000;
constexpr std::int64_t marks_in_a_run = 18;
constexpr std::size_t most_marked_bytes = in_browser ? 64 << 20 : 256 << 20;

} // namespace

Scout::Scout(const Replay& watched, Threading threading) : replay_(watched) {
    replay_.checks_state_hashes = false;
    if (threading == Threading::Polled) return;
    thread_ = std::jthread([this](const std::stop_token& stop) {
        lower_thread_priority();
        while (!stop.stop_requested() && advance()) continue;
    });
}

bool Scout::advance() {
    is_done_ = is_done_ || bytes_ > most_marked_bytes || !replay_.is_exact() || !replay_.advance();
    if (is_done_) return false;
    work_ += work_of(replay_.world());
    if (replay_.is_at_keyframe()) work_at_mark_ = work_;
    if (work_ - work_at_mark_ < std::max(least_scouted_work, work_ / marks_in_a_run)) return true;

    work_at_mark_ = work_;
    Mark mark{replay_.step(), replay_.world().content, pack_world(replay_.world())};
    bytes_ += mark.world.size();
    const std::lock_guard lock(mutex_);
    found_.push_back(std::move(mark));
    return true;
}

void Scout::update(Replay& watched, Seconds seconds) {
    for (const Seconds deadline = steady_now() + seconds;
         !thread_.joinable() && advance() && steady_now() < deadline;)
        continue;
    const std::lock_guard lock(mutex_);
    for (Mark& mark : std::exchange(found_, {}))
        watched.remember(mark.step, std::move(mark.content), std::move(mark.world));
}

} // namespace throng
