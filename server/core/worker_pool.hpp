#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace throng {

/// Threads that share out a batch of jobs with the one that brings it, and sleep between batches.
class WorkerPool {
public:
    /// The caller's thread counts as one.
    explicit WorkerPool(int threads);
    ~WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    /// Calls `job` once with each number below `count`, and returns when all are done. It must not throw.
    void share(std::size_t count, const std::function<void(std::size_t)>& job);

private:
    void take_jobs();
    void help();

    const std::function<void(std::size_t)>* job_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::mutex mutex_;
    std::condition_variable called_;
    std::condition_variable finished_;
    std::size_t wanted_ = 0; ///< helpers that may still join this batch
    std::size_t helping_ = 0;
    bool is_stopping_ = false;
    std::vector<std::jthread> helpers_; ///< last, so that they end before the rest is destroyed
};

} // namespace throng
