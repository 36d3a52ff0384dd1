#pragma once

#include "shared/saves/boards.hpp"

#include <map>
#include <mutex>

namespace throng {

/// A copy of what the database has of the open contests, which any thread may use.
class Boards {
public:
    void set(Board board) {
        const std::lock_guard lock(mutex_);
        std::erase_if(scores_, [open = open_contests()](const auto& entry) {
            return std::ranges::count(open, entry.first) == 0;
        });
        scores_[board.contest] = std::move(board.scores);
    }

    /// In the order of `open_contests`.
    std::vector<Board> list() const {
        const std::lock_guard lock(mutex_);
        std::vector<Board> boards;
        for (const Contest contest : open_contests()) {
            const auto found = scores_.find(contest);
            boards.push_back({contest, found == scores_.end() ? std::vector<Score>{} : found->second});
        }
        return boards;
    }

private:
    mutable std::mutex mutex_;
    std::map<Contest, std::vector<Score>> scores_;
};

} // namespace throng
