#include "server/core/worker_pool.hpp"

#include "shared/platform/crash.hpp"

namespace throng {
namespace {

/// Waking a thread costs about as much as ticking a room.
constexpr std::size_t least_jobs_for_a_thread = 4;

} // namespace

WorkerPool::WorkerPool(int threads) {
    for (int helper = 1; helper < threads; ++helper) helpers_.emplace_back([this] { help(); });
}

WorkerPool::~WorkerPool() {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
    called_.notify_all();
}

void WorkerPool::take_jobs() {
    for (std::size_t index = next_++; index < count_; index = next_++) (*job_)(index);
}

void WorkerPool::help() {
    reserve_crash_stack();
    std::unique_lock lock(mutex_);
    for (;;) {
        called_.wait(lock, [this] { return wanted_ > 0 || is_stopping_; });
        if (is_stopping_) return;
        --wanted_;
        ++helping_;
        lock.unlock();
        take_jobs();
        lock.lock();
        if (--helping_ == 0) finished_.notify_one();
    }
}

void WorkerPool::share(std::size_t count, const std::function<void(std::size_t)>& job) {
    if (count == 0) return;
    const std::size_t helpers = std::min(helpers_.size(), (count - 1) / least_jobs_for_a_thread);
    std::unique_lock lock(mutex_);
    job_ = &job;
    count_ = count;
    next_ = 0;
    wanted_ = helpers;
    lock.unlock();
    for (std::size_t helper = 0; helper < helpers; ++helper) called_.notify_one();
    take_jobs();
    lock.lock();
    wanted_ = 0; // nobody waits for a helper that has not woken yet
    finished_.wait(lock, [this] { return helping_ == 0; });
}

} // namespace throng
