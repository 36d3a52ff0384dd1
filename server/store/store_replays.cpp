#include "server/store/store.hpp"

#include "server/store/catch_up.hpp"
#include "shared/base/log.hpp"

// Runs are replayed one at a time, so that a crash is blamed on the right one. Each goes from the worker,
// which notes the attempt, to the chores' thread and back.
namespace throng {
namespace {

/// The first may have been cut short by something else.
constexpr std::int64_t most_unfinished_replays = 2;

/// The players should not wait for a disk that is in trouble.
void try_to_note(const std::function<void()>& write) try { write(); } catch (const DatabaseError& error) {
    log_error("{}", error.what());
}

} // namespace

void Store::start_replays(std::function<void(const Checkpoint&)> resume) {
    resume_ = std::move(resume);
    is_replaying_ = true;
    worker_.submit([this](Database& database) { replay_next(database); });
}

void Store::replay_next(Database& database) {
    const std::shared_ptr<LoggedRun> run = is_finishing_ ? nullptr : replays_.take();
    is_replaying_ = run != nullptr;
    if (!run) return;
    replayed_run_ = run->checkpoint.run;
    try_to_note([&] {
        if (begin_replay(database, run->checkpoint.run) < most_unfinished_replays) return;
        run->log.clear();
        run->trouble = "Earlier servers stopped while they replayed them.";
    });
    chores_.submit([this, run](Database&) {
        const std::int64_t start = run->checkpoint.step;
        catch_up(*run, is_finishing_);
        if (is_finishing_) return;
        const std::int64_t steps = run->checkpoint.step - start;
        if (run->trouble.empty())
            log_info("Room {} has replayed the {} steps since its keyframe", run->checkpoint.room, steps);
        else if (steps > 0)
            log_warning("Room {} has replayed only {} steps since its keyframe, and not the rest. {}",
                        run->checkpoint.room, steps, run->trouble);
        else
            log_warning("Room {} goes on from its keyframe, without the steps since. {}",
                        run->checkpoint.room, run->trouble);
        worker_.submit([this, run](Database& writable) { finish_replay(writable, run->checkpoint); });
    });
}

void Store::finish_replay(Database& database, const Checkpoint& checkpoint) {
    try_to_note([&] {
        database.unsynced_transaction([&] {
            end_replay(database, checkpoint.run);
            drop_later_steps(database, checkpoint);
        });
    });
    replayed_run_.reset();
    post({.then = [this, checkpoint] {
        replays_.remove(checkpoint.run);
        resume_(checkpoint);
    }});
    replay_next(database);
}

} // namespace throng
