#pragma once

#include "server/common/access.hpp"
#include "server/common/boards.hpp"
#include "server/common/config.hpp"
#include "server/common/mailbox.hpp"
#include "server/common/mod_library.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/replay_queue.hpp"
#include "shared/base/clock.hpp"
#include "shared/storage/database_worker.hpp"
#include "shared/storage/ledger.hpp"

namespace throng {

/// The server's books: it counts visitors' receipts, syncs them, and signs and stores what runs earn. It
/// also does any other work that would hold a tick up, such as backups, replays and judging logs.
/// Every request returns at once, and is answered through `take_answers`.
class Store {
public:
    struct Answer {
        PublicKey profile{};
        ConnectionId connection = no_connection; ///< none for whichever the profile has by now
        std::vector<ServerMessage> messages;
        std::optional<Career> career;
        std::function<void()> then; ///< in place of all the above, for a request that was not a player's
    };

    /// It takes the data's database and adds to its warnings. The rest must outlive the store.
    Store(const ServerConfig& config, const ModLibrary& mods, ServerData& data, Boards& boards);
    ~Store() { finish(); }
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    /// The runs that were going on when the server last stopped, but for those with steps to replay.
    std::vector<Checkpoint> take_checkpoints() { return std::move(checkpoints_); }
    AccessLists take_access() { return std::move(access_); }

    /// Replays the others. `resume` gets each, from the thread that takes the answers.
    void start_replays(std::function<void(const Checkpoint&)> resume);
    ReplayQueue& replays() { return replays_; }

    void visit(ConnectionId connection, const PublicKey& profile, std::string name,
               std::vector<PublicKey> discarded);
    void list(ConnectionId connection, const PublicKey& profile, AskInventory request);
    void sync(ConnectionId connection, const PublicKey& profile, SyncBatch batch);

    /// Tried until it is written.
    void save(RunSave save);

    /// Those that were added are written in one transaction, before anything else that waits.
    void add_steps(SavedSteps steps) { new_steps_.push_back(std::move(steps)); }
    void write_steps();

    /// Careers are counted under these challenges from now on, and those of the `present` are sent again.
    void set_challenges(SharedContent content, std::vector<PublicKey> present);

    /// Tried until it is written, unless a later one with the same subject takes its place.
    void insist(std::string subject, DatabaseWorker::Job write) {
        worker_.insist(std::move(subject), std::move(write));
    }
    void note_name(const PublicKey& profile, std::string name);

    /// What is to follow some work, on the thread that takes the answers.
    using Sequel = std::function<void()>;
    /// It sees all that was written before. `failed` gets the reason if the database cannot be read.
    void look_up(std::function<Sequel(Database&)> work, std::function<void(const std::string&)> failed);
    /// For slow work that no save should wait for. The database can only be read.
    void do_chore(std::function<Sequel(Database&)> work);

    /// A file that cannot be written is given up, with a line in the log.
    void write_log(const std::filesystem::path& folder, LogPiece piece);

    /// Makes a line of an input log. `done` is called from the thread that takes the answers.
    void pack(std::shared_ptr<const World> world, std::function<void(std::string)> done);
    /// For a run that this server has run. Tried until it is written.
    void rank(Score score, const PublicKey& profile);
    /// Replays a log on a thread of its own, and ranks it if it holds. `done` is called as above.
    void judge(std::string log, const PublicKey& profile, std::function<void(Verdict)> done);

    /// On a busy core, ticks then come before saving.
    void lower_priority();

    std::vector<Answer> take_answers();

    bool is_on_disk() const { return !path_.empty(); }
    std::size_t backlog() const { return worker_.backlog() + packer_.backlog(); }
    void note_error() { ++other_errors_; }
    std::uint64_t errors() const {
        return worker_.failures() + packer_.failures() + chores_.failures() + other_errors_;
    }
    Sentence trouble() const;

    /// Until every request so far has been answered.
    void wait();
    /// Saves what is waiting, and takes no more. `trouble` then says if anything was lost.
    void finish();

private:
    Database take_database(const ServerConfig& config, const SharedContent& usual, ServerData& data);
    struct Counting;
    void count(Answer first, const std::shared_ptr<Counting>& so_far,
               std::optional<std::vector<PublicKey>> discarded);
    bool has_room(Database& database);
    Account account_of(Database& database, const PublicKey& profile) const;
    void serve(Answer answer, std::function<void(Database&, Answer&)> work);
    void post(Answer answer);

    // In store_saves.cpp.
    void commit(Database& database, bool must_last, const std::function<void()>& work);
    std::vector<SignedReceipt> sign_new(Database& database, const RunSave& save) const;
    void write(Database& database, const RunSave& save, std::string_view keyframe);
    void write_waiting_steps(Database& database);

    // In store_scores.cpp.
    Verdict write_score(Database& database, const Score& score, const PublicKey& profile);

    // In store_replays.cpp.
    void replay_next(Database& database);
    void finish_replay(Database& database, const Checkpoint& checkpoint);

    SharedContent content_; ///< for its challenges; once the worker has started, only that uses it
    const Identity* identity_;
    Boards* boards_;
    Threading threading_;
    std::optional<std::vector<PublicKey>> listed_;
    std::int64_t max_database_bytes_;
    std::string path_; ///< empty for a database in memory
    std::size_t most_waiting_steps_;
    std::vector<Checkpoint> checkpoints_;
    ReplayQueue replays_;
    std::function<void(const Checkpoint&)> resume_;
    std::vector<SavedSteps> new_steps_;
    std::atomic<bool> is_replaying_ = false;
    std::atomic<bool> is_finishing_ = false;
    AccessLists access_;
    std::atomic<std::uint64_t> other_errors_ = 0;
    std::set<std::uint64_t> unsaved_runs_; ///< only the worker's thread uses this and the next three
    Seconds synced_at_ = 0;
    std::optional<std::uint64_t> replayed_run_;
    bool has_run_out_of_room_ = false;
    std::set<std::filesystem::path> broken_logs_; ///< only the chores' thread uses this
    std::mutex mutex_;                            ///< for the next two
    std::vector<SavedSteps> waiting_steps_;
    std::vector<Answer> answers_;
    // Last, so that they finish before the rest is destroyed.
    DatabaseWorker worker_;
    DatabaseWorker packer_; ///< of keyframes, so that a large one does not hold the steps up
    /// Backups, input logs, reloads and replays, which may take long and which no save waits for.
    DatabaseWorker chores_;
    std::optional<DatabaseWorker> judge_; ///< from the first log that is sent
};

} // namespace throng
