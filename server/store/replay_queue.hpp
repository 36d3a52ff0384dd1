#pragma once

#include "server/store/saved_steps.hpp"
#include <list>
#include <mutex>

namespace throng {

/// The saved runs that have no room yet, because their logs are still to be played. Any thread may use it.
class ReplayQueue {
public:
    void add(LoggedRun run);

    /// Whether the profile's seat or the room is in one of them. That one then goes before those that nobody
    /// waits for.
    bool hurry(const PublicKey& profile, std::string_view room);

    /// The next to be played, or null. It counts until it is removed.
    std::shared_ptr<LoggedRun> take();
    void remove(std::uint64_t run);

    std::size_t size() const;

private:
    struct Entry {
        std::uint64_t run;
        std::string room;
        std::vector<PublicKey> profiles;
        std::shared_ptr<LoggedRun> logged; ///< null once taken
        bool is_awaited = false;
    };

    mutable std::mutex mutex_;
    std::list<Entry> entries_;
};

} // namespace throng
