#pragma once

#include "server/mail.hpp"
#include "server/store/database.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace throng {

/// The server's one writing connection, on a thread of its own: a tick never waits for the disk.
/// Work that fails is tried again, in order.
class Store {
public:
    struct Total {
        PublicKey profile;
        std::int64_t points;
    };

    /// Opens and migrates the file, or throws.
    explicit Store(const std::filesystem::path& file);

    /// Each of these later yields the totals of the profiles it touched.
    void note_visit(const PublicKey& profile, std::string name);
    void record(RunResult result);

    std::vector<Total> take_totals();

private:
    using Job = std::function<std::vector<PublicKey>(Database&)>;

    void submit(Job job);
    bool attempt(const Job& job);
    void work(const std::stop_token& stop);

    Database database_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<Job> jobs_;
    std::vector<Total> totals_;
    std::jthread worker_; ///< last, so that it finishes the queue before the rest is destroyed
};

} // namespace throng
