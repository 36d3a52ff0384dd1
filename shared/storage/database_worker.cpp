#include "shared/storage/database_worker.hpp"
#include "shared/base/log.hpp"

#include <algorithm>
#include <utility>

namespace throng {
namespace {

constexpr auto retry_interval = std::chrono::seconds(1);
constexpr auto patience_at_exit = std::chrono::seconds(3);

} // namespace

DatabaseWorker::DatabaseWorker(Database database, Threading threading) : database_(std::move(database)) {
    if (threading == Threading::Threads) thread_ = std::jthread([this] { work(); });
}

void DatabaseWorker::enqueue(std::string subject, Job job) {
    const std::lock_guard lock(mutex_);
    const auto is_same = [&](const Entry& entry) { return !subject.empty() && entry.subject == subject; };
    failed_.remove_if(is_same);
    if (const auto same = std::ranges::find_if(waiting_, is_same); same != waiting_.end())
        same->job = std::move(job);
    else
        waiting_.push_back({std::move(subject), std::move(job)});
    changed_.notify_all();
}

void DatabaseWorker::urge(std::string subject, Job job) {
    const std::lock_guard lock(mutex_);
    for (const std::list<Entry>* entries : {&waiting_, &failed_})
        if (std::ranges::find(*entries, subject, &Entry::subject) != entries->end()) return;
    waiting_.push_front({.subject = std::move(subject), .job = std::move(job), .is_urgent = true});
    changed_.notify_all();
}

void DatabaseWorker::wait() {
    std::unique_lock lock(mutex_);
    if (thread_.joinable()) return changed_.wait(lock, [this] { return waiting_.empty() && !busy_; });
    if (Clock::now() >= retry_at_) waiting_.splice(waiting_.end(), failed_);
    while (!waiting_.empty()) attempt_next(lock);
}

Sentence DatabaseWorker::trouble() const {
    const std::lock_guard lock(mutex_);
    return failed_.empty() ? "" : failed_.front().failure;
}

std::size_t DatabaseWorker::backlog() const {
    const std::lock_guard lock(mutex_);
    return waiting_.size() + failed_.size();
}

void DatabaseWorker::attempt_next(std::unique_lock<std::mutex>& lock) {
    auto next = waiting_.begin();
    if (has_just_insisted_ && !next->is_urgent) next = std::ranges::find(waiting_, "", &Entry::subject);
    if (next == waiting_.end()) next = waiting_.begin();
    Entry entry = std::move(*next);
    waiting_.erase(next);
    if (!entry.is_urgent) has_just_insisted_ = !entry.subject.empty();
    busy_ = true;
    lock.unlock();
    try {
        entry.job(database_);
        entry = {};
    } catch (const std::exception& error) {
        ++failures_;
        if (std::exchange(entry.failure, sentence_of(error)) != entry.failure) log_error("{}", error.what());
    }
    lock.lock();
    busy_ = false;
    if (!entry.subject.empty() &&
        std::ranges::find(waiting_, entry.subject, &Entry::subject) == waiting_.end()) {
        failed_.push_back(std::move(entry));
        retry_at_ = Clock::now() + retry_interval;
    }
    changed_.notify_all();
}

void DatabaseWorker::work() {
    std::unique_lock lock(mutex_);
    const auto is_called = [this] { return !waiting_.empty() || is_stopping_; };
    while (!is_stopping_) {
        if (failed_.empty())
            changed_.wait(lock, is_called);
        else if (!changed_.wait_until(lock, retry_at_, is_called) || Clock::now() >= retry_at_)
            waiting_.splice(waiting_.end(), failed_);
        if (!waiting_.empty()) attempt_next(lock);
    }
}

void DatabaseWorker::finish() {
    if (std::exchange(is_finished_, true)) return;
    std::unique_lock lock(mutex_);
    is_stopping_ = true;
    changed_.notify_all();
    lock.unlock();
    if (thread_.joinable()) thread_.join();
    lock.lock();
    waiting_.splice(waiting_.end(), failed_);
    const Clock::time_point deadline = Clock::now() + patience_at_exit;
    while (!waiting_.empty() && (failed_.empty() || Clock::now() < deadline)) attempt_next(lock);
    if (!failed_.empty()) log_error("Not everything was saved. {}", failed_.front().failure.english());
}

} // namespace throng
