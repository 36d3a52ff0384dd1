#pragma once

#include "shared/base/clock.hpp"
#include "shared/saves/writing/input_log.hpp"
#include <mutex>
#include <thread>

namespace throng {

/// A run's input log, kept small and in memory in case of a crash.
class RunJournal {
public:
    /// An hour. A longer run's journal then starts again from where it stands.
    static constexpr std::size_t most_segments = 120;

    /// While this is set, `open` gives journals.
    static inline bool are_wanted = false;
    static std::unique_ptr<RunJournal> open(std::string name);

    explicit RunJournal(std::string name);
    ~RunJournal();
    RunJournal(const RunJournal&) = delete;
    RunJournal& operator=(const RunJournal&) = delete;

    /// Forgets all so far. Without a world, the next `note` copies its own.
    void start_from(std::shared_ptr<const World> start);

    /// Call before the step, so that the log has the one that crashes.
    void note(const World& before, const TickInput& input);

    struct Log {
        std::string name;
        std::string bytes;
    };
    /// Of the runs in this process, from any thread. Those that `first` has stepped most lately come first.
    static std::vector<Log> gather(std::size_t most, std::thread::id first);

private:
    std::string name_;
    std::timed_mutex mutex_;
    std::shared_ptr<const World> start_;
    std::vector<LoggedSteps> segments_;
    RecentSteps recent_; ///< those after the segments
    std::thread::id thread_;
    Seconds noted_ = 0;
};

} // namespace throng
