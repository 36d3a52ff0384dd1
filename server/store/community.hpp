#pragma once

#include "server/common/access.hpp"
#include "server/common/checkpoint.hpp"
#include "shared/storage/database.hpp"

// The tables of who has been here, who may come, and what they played.
namespace throng {

AccessLists read_access(Database& database);
/// No entry takes the target off the list.
void write_access(Database& database, ListKind list, const std::string& target,
                  const std::optional<AccessEntry>& entry);

struct PastVisitor {
    PublicKey profile{};
    std::string name;
    std::int64_t last_seen = 0;
};

void note_visitor(Database& database, const PublicKey& profile, const std::string& name);
/// The latest first.
std::vector<PastVisitor> recent_visitors(Database& database);

struct PastRun {
    FinishedRun run;
    std::int64_t ended_at = 0;
};

/// The oldest is forgotten once there are many.
void write_run(Database& database, const FinishedRun& run);
/// The latest first.
std::vector<PastRun> read_runs(Database& database);

} // namespace throng
