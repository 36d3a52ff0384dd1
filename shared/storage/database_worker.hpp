#pragma once

#include "shared/platform/process.hpp"
#include "shared/storage/database.hpp"

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace throng {

/// Runs jobs in turn, on a thread of its own and with one connection, so that no tick or frame waits for the
/// disk.
class DatabaseWorker {
public:
    using Job = std::function<void(Database&)>;

    /// When polled, it has no thread and does its jobs in `wait`.
    explicit DatabaseWorker(Database database, Threading threading = Threading::Threads);

    ~DatabaseWorker() { finish(); }
    DatabaseWorker(const DatabaseWorker&) = delete;
    DatabaseWorker& operator=(const DatabaseWorker&) = delete;

    /// Runs the job once. Someone is waiting for it, so it waits for at most one job that `insist` brought.
    void submit(Job job) { enqueue({}, std::move(job)); }

    /// Runs the job until it does not throw, without holding up others. It takes the place of a waiting job
    /// with the same `subject`, so a stuck disk costs no more memory as time passes.
    void insist(std::string subject, Job job) { enqueue(std::move(subject), std::move(job)); }

    /// The same, but it goes before all others. If it is waiting already, the new one is dropped.
    void urge(std::string subject, Job job);

    /// Until every job has been tried once.
    void wait();
    /// Ends the thread, and gives every waiting job a last try on the caller's thread and so at its priority.
    /// `trouble` then says if any was lost.
    void finish();

    /// Why a job is waiting to be tried again; empty when none is.
    Sentence trouble() const;

    /// Jobs that are waiting, to be tried or to be tried again.
    std::size_t backlog() const;
    std::uint64_t failures() const { return failures_; }

private:
    using Clock = std::chrono::steady_clock;
    struct Entry {
        std::string subject;
        Job job;
        Sentence failure;
        bool is_urgent = false;
    };

    void enqueue(std::string subject, Job job);
    void attempt_next(std::unique_lock<std::mutex>& lock);
    void work();

    Database database_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::list<Entry> waiting_;
    std::list<Entry> failed_;
    Clock::time_point retry_at_;
    bool busy_ = false;
    bool has_just_insisted_ = false;
    bool is_finished_ = false;
    std::atomic<std::uint64_t> failures_ = 0;
    bool is_stopping_ = false;
    std::jthread thread_; ///< last, so that the rest exists when it starts
};

} // namespace throng
