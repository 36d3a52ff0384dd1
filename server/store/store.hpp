#pragma once

#include "server/common/bans.hpp"
#include "server/common/config.hpp"
#include "server/common/mailbox.hpp"
#include "server/store/data_directory.hpp"
#include "shared/storage/database_worker.hpp"
#include "shared/storage/ledger.hpp"

namespace throng {

/// The server's books: it counts visitors' receipts, syncs them, and signs and stores what runs earn.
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
    Store(const ServerConfig& config, SharedContent content, ServerData& data);

    /// The runs that were going on when the server last stopped.
    std::vector<Checkpoint> take_checkpoints() { return std::move(checkpoints_); }
    Bans take_bans() { return std::move(bans_); }

    void visit(ConnectionId connection, const PublicKey& profile, std::string name,
               std::vector<PublicKey> discarded);
    void list(ConnectionId connection, const PublicKey& profile, AskInventory request);
    void sync(ConnectionId connection, const PublicKey& profile, SyncBatch batch);

    /// Tried until it is written.
    void save(RunSave save);

    /// Tried until it is written. No note lifts the ban.
    void write_ban(const std::string& target, const std::optional<std::string>& note);

    /// A file that cannot be written is given up, with a line in the log.
    void write_log(const std::filesystem::path& folder, LogPiece piece);

    /// Reads the mods. `done` is called from the thread that takes the answers.
    void reload(const std::filesystem::path& folder, std::function<void(Reload)> done);

    /// `done` gets the reason if it failed, from the thread that takes the answers.
    void back_up(const std::filesystem::path& file, std::function<void(std::optional<std::string>)> done);

    /// On a busy core, ticks then come before saving.
    void lower_priority();

    std::vector<Answer> take_answers();

    bool is_on_disk() const { return !path_.empty(); }
    std::size_t backlog() const { return worker_.backlog(); }
    std::uint64_t errors() const { return worker_.failures() + chores_.failures() + unserved_; }
    std::string trouble() const { return worker_.trouble(); }

    /// Until every request so far has been answered.
    void wait() {
        worker_.wait();
        chores_.wait();
    }
    /// Saves what is waiting, and takes no more. `trouble` then says if anything was lost.
    void finish() { worker_.finish(); }

private:
    Database take_database(const ServerConfig& config, ServerData& data);
    void count(Answer first, const std::shared_ptr<Account>& so_far, std::vector<PublicKey> discarded);
    bool has_room(Database& database);
    Account account_of(Database& database, const PublicKey& profile) const;
    std::vector<SignedReceipt> sign_new(Database& database, const std::vector<Receipt>& drafts) const;
    void write(Database& database, const RunSave& save);
    void serve(Answer answer, std::function<void(Database&, Answer&)> work);
    void post(Answer answer);

    SharedContent content_;
    const Identity* identity_;
    std::optional<std::vector<PublicKey>> listed_;
    std::int64_t max_database_bytes_;
    std::string path_; ///< empty for a database in memory
    std::vector<Checkpoint> checkpoints_;
    Bans bans_;
    std::atomic<std::uint64_t> unserved_ = 0;
    std::set<std::uint64_t> unsaved_runs_; ///< only the worker's thread uses this and the next
    bool has_run_out_of_room_ = false;
    std::set<std::filesystem::path> broken_logs_; ///< only the chores' thread uses this
    std::mutex mutex_;
    std::vector<Answer> answers_;
    // Last, so that they finish before the rest is destroyed.
    DatabaseWorker worker_;
    DatabaseWorker
        chores_; ///< backups, input logs and reloads, which may take long and which no join or save waits for
};

} // namespace throng
