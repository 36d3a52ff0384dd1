#pragma once

#include "server/common/bans.hpp"
#include "server/common/config.hpp"
#include "server/common/mailbox.hpp"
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

    /// Opens and migrates the database, or throws. The identity must outlive the store.
    Store(const ServerConfig& config, SharedContent content, const Identity& identity);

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

    std::size_t backlog() const { return worker_.backlog(); }
    std::uint64_t errors() const { return worker_.failures() + unserved_; }
    std::string trouble() const { return worker_.trouble(); }

    /// Until every request so far has been answered.
    void wait() { worker_.wait(); }

private:
    Database open(const ServerConfig& config);
    Account account_of(Database& database, const PublicKey& profile) const;
    std::vector<SignedReceipt> sign_new(Database& database, const std::vector<Receipt>& drafts) const;
    void write(Database& database, const RunSave& save);
    void serve(Answer answer, std::function<void(Database&, Answer&)> work);
    void post(Answer answer);

    SharedContent content_;
    const Identity* identity_;
    std::optional<std::vector<PublicKey>> listed_;
    std::vector<Checkpoint> checkpoints_;
    Bans bans_;
    std::atomic<std::uint64_t> unserved_ = 0;
    std::set<std::uint64_t> unsaved_runs_; ///< only the worker's thread uses this and the next
    std::set<std::filesystem::path> broken_logs_;
    std::mutex mutex_;
    std::vector<Answer> answers_;
    DatabaseWorker worker_; ///< last, so that it finishes before the rest is destroyed
};

} // namespace throng
