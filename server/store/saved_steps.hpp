#pragma once

#include "server/common/checkpoint.hpp"
#include "shared/storage/database.hpp"

namespace throng {

// The steps that follow each checkpoint's keyframe, as the database holds them.

inline constexpr int saved_steps_format = 1;

/// The bytes hold neither the run nor the first step.
std::string pack_steps(const SavedSteps& steps);
/// Throws a sentence if they are damaged, or were played under other rules.
SavedSteps unpack_steps(std::string_view bytes);

/// It belongs in a transaction.
void write_steps(Database& database, std::span<const SavedSteps> all);

struct LoggedRun {
    Checkpoint checkpoint;
    std::vector<SavedSteps> log; ///< with no gaps
    std::string trouble;         ///< why it ends before what is stored does; empty if it does not
};

LoggedRun read_log(Database& database, Checkpoint checkpoint);

/// Notes that the run is about to be replayed, and says how many replays of it have never ended.
std::int64_t begin_replay(Database& database, std::uint64_t run);
void end_replay(Database& database, std::uint64_t run);

/// Makes way for those that the run will take from its checkpoint on.
void drop_later_steps(Database& database, const Checkpoint& checkpoint);

/// Those of runs whose first keyframe was never written.
void drop_stray_steps(Database& database);

} // namespace throng
