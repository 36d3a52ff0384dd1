#pragma once

#include "shared/base/clock.hpp"
#include "shared/platform/process.hpp"
#include "shared/saves/log_records.hpp"

#include <condition_variable>
#include <filesystem>
#include <map>
#include <thread>

namespace throng {

class Indexer;

/// A run's log as a game has received it, with no keyframe but the first.
struct Recording {
    LogHeader header;
    std::string lines;
    std::uint64_t start = 0; ///< tells the parts of a run that was continued from each other
};

/// A player's replays, in a folder. It writes them, gives them their keyframes and removes the oldest.
class ReplayLibrary {
public:
    static constexpr std::size_t most_unpinned = 20;

    struct Entry {
        std::filesystem::path file;
        RunLabel label;
        std::uintmax_t bytes = 0;
        bool is_pinned = false;
        Sentence problem; ///< why it cannot be read, if it cannot
    };

    ReplayLibrary(const std::filesystem::path& data_dir, Threading threading);
    /// Writes what is waiting. Keyframes that are still missing are made after the next start.
    ~ReplayLibrary();
    ReplayLibrary(const ReplayLibrary&) = delete;
    ReplayLibrary& operator=(const ReplayLibrary&) = delete;

    const std::filesystem::path& folder() const { return folder_; }
    /// Returns at once, with the file that it will be. A run that goes on is only written.
    std::filesystem::path add(Recording recording, bool goes_on);
    /// Until all that was added has been written.
    void write();
    /// One with no thread makes keyframes here, for about so long.
    void work(Seconds seconds);

    /// The newest first.
    std::vector<Entry> list();
    /// These two throw a sentence.
    static void set_pinned(const std::filesystem::path& file, bool pinned);
    void remove(const std::filesystem::path& file);
    /// Whether it is still waiting for its keyframes.
    static bool is_unfinished(const std::filesystem::path& file);

    /// Why a replay could not be written, once.
    Sentence take_trouble();

private:
    struct Waiting {
        Recording recording;
        bool goes_on;
    };

    std::vector<Entry> read_entries() const;
    void write_waiting();
    void remove_oldest();
    bool begin_indexing();
    /// False if there is nothing to do.
    bool work_for(Seconds seconds);
    void run(const std::stop_token& stop);

    std::filesystem::path folder_;

    std::mutex mutex_; ///< for the next two
    std::map<std::filesystem::path, Waiting> waiting_;
    Sentence trouble_;
    std::condition_variable added_;

    std::mutex files_mutex_; ///< for the folder, and the next four
    std::filesystem::path going_on_, indexed_;
    std::unique_ptr<Indexer> indexer_;
    bool may_have_work_ = true;

    std::jthread thread_;
};

} // namespace throng
