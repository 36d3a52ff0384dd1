#include "server/store/store.hpp"

#include "server/store/checkpoints.hpp"
#include "server/store/scores.hpp"
#include "shared/base/log.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"

namespace throng {
namespace {

/// A save is tried again anyway, and meanwhile every join would wait behind it.
constexpr auto patience_with_locks = std::chrono::milliseconds(20);
/// About a minute's. While the disk is stuck for longer, keyframes alone are kept.
constexpr std::size_t waiting_steps_for_a_room = 128;

std::optional<std::vector<PublicKey>> listed_issuers(const ServerConfig& config, const Identity& identity) {
    if (config.trust == TrustSetting::All) return {};
    std::vector<PublicKey> listed = config.trusted_keys;
    listed.push_back(identity.public_key());
    return listed;
}

} // namespace

Store::Store(const ServerConfig& config, SharedContent content, ServerData& data, Boards& boards)
    : content_(std::move(content)), identity_(&data.identity), boards_(&boards), threading_(config.threading),
      listed_(listed_issuers(config, data.identity)),
      max_database_bytes_(std::int64_t{config.max_database_megabytes} << 20), path_(data.database.path()),
      most_waiting_steps_(waiting_steps_for_a_room * static_cast<std::size_t>(config.max_rooms)),
      worker_(take_database(config, data), config.threading),
      packer_(Database::in_memory(), config.threading),
      chores_(path_.empty() ? Database::in_memory() : Database(path_, Database::Access::Read),
              config.threading) {}

Database Store::take_database(const ServerConfig& config, ServerData& data) {
    Database& database = data.database;
    if (config.resume_runs) {
        SavedRuns saved = read_checkpoints(database, content_, config.max_rooms, config.owner);
        const std::int64_t left = database.integer("SELECT count(*) FROM checkpoints") -
                                  std::ssize(saved.runs) - std::ssize(saved.warnings);
        if (left > 0 && !config.owner)
            saved.warnings.push_back(
                fmt::format("{} saved runs are not resumed, since max_rooms is {}. They stay saved.", left,
                            config.max_rooms));
        std::ranges::move(saved.warnings, std::back_inserter(data.warnings));
        for (Checkpoint& checkpoint : saved.runs) {
            LoggedRun run = read_log(database, std::move(checkpoint));
            if (run.log.empty() && run.trouble.empty())
                checkpoints_.push_back(std::move(run.checkpoint));
            else
                replays_.add(std::move(run));
        }
    }
    drop_stray_steps(database);
    for (const Contest contest : open_contests()) boards_->set(read_board(database, contest));
    for (Query rows = database.query("SELECT target, note FROM bans"); rows.next();)
        bans_.add(rows.text(0), rows.text(1));
    // Or a keyframe that is replaced would be copied to a temporary file, and on Debian overwritten with
    // zeros.
    database.run_script("PRAGMA temp_store = MEMORY; PRAGMA secure_delete = FAST");
    database.set_patience(patience_with_locks);
    return std::move(database);
}

Account Store::account_of(Database& database, const PublicKey& profile) const {
    return {database, *content_, profile, {listed_, read_discards(database, profile)}};
}

void Store::post(Answer answer) {
    const std::lock_guard lock(mutex_);
    answers_.push_back(std::move(answer));
}

std::vector<Store::Answer> Store::take_answers() {
    const std::lock_guard lock(mutex_);
    return std::exchange(answers_, {});
}

/// A client waits for the answer, so it gets as much of one as there is whatever the disk does.
void Store::serve(Answer answer, std::function<void(Database&, Answer&)> work) {
    worker_.submit([this, answer = std::move(answer), work = std::move(work)](Database& database) mutable {
        try {
            work(database, answer);
        } catch (const DatabaseError& error) {
            log_error("{}", error.what());
            ++unserved_;
            answer.messages.emplace_back(Notice{Notice::Code::CannotSave});
        }
        post(std::move(answer));
    });
}

void Store::visit(ConnectionId connection, const PublicKey& profile, std::string name,
                  std::vector<PublicKey> discarded) {
    std::ranges::sort(discarded);
    discarded.erase(std::ranges::unique(discarded).begin(), discarded.end());
    count({profile, connection, {ReceiptDigest{listed_}}, Career{}}, nullptr, std::move(discarded));
    worker_.submit([profile, name = std::move(name)](Database& database) {
        database.run("INSERT INTO visitors (profile, name) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = "
                     "?2, last_seen = unixepoch()",
                     {profile, name});
    });
}

/// Adding a long career up goes to the back of the queue after each part, so that nobody waits for all of it.
void Store::count(Answer first, const std::shared_ptr<Account>& so_far, std::vector<PublicKey> discarded) {
    serve(std::move(first), [this, account = so_far,
                             discarded = std::move(discarded)](Database& database, Answer& answer) mutable {
        if (!account)
            account =
                std::make_shared<Account>(database, *content_, answer.profile, Trust{listed_, discarded});
        if (!account->count_some()) return count(std::exchange(answer, {.then = [] {}}), account, discarded);
        answer.career = account->career();
        std::get<ReceiptDigest>(answer.messages.front()).digest = account->career().digest;
        if (read_discards(database, answer.profile) != discarded)
            database.transaction([&] { write_discards(database, answer.profile, discarded); });
        account->save();
    });
}

void Store::list(ConnectionId connection, const PublicKey& profile, AskInventory request) {
    serve({profile, connection, {Inventory{}}}, [this, request](Database& database, Answer& answer) {
        answer.messages.front() = inventory_of(
            database, answer.profile, {listed_, read_discards(database, answer.profile)}, request.buckets);
    });
}

/// Profiles cost nothing, so without a limit strangers could fill the disk.
bool Store::has_room(Database& database) {
    const bool has =
        database.integer("SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
                         "pragma_freelist_count, pragma_page_size") < max_database_bytes_;
    if (!has && !has_run_out_of_room_)
        log_warning(
            "The database has reached max_database_megabytes, so receipts that players bring are not taken.");
    has_run_out_of_room_ = !has;
    return has;
}

void Store::sync(ConnectionId connection, const PublicKey& profile, SyncBatch batch) {
    batch.wanted.resize(std::min(batch.wanted.size(), max_wanted_per_batch));
    const Receipts unless_stored{.answers_batch = true, .refuses_offers = !batch.offered.empty()};
    serve({profile, connection, {unless_stored}},
          [this, batch = std::move(batch)](Database& database, Answer& answer) {
              Receipts& reply = std::get<Receipts>(answer.messages.front());
              for (const std::uint64_t hash : batch.wanted)
                  if (std::optional<std::string> text = receipt_with_hash(database, answer.profile, hash))
                      reply.texts.push_back(std::move(*text));
              Account account = account_of(database, answer.profile);
              // The visit's sum could not be stored, and adding it up for every batch would hold others up.
              if (!account.count_some()) return void(reply.refuses_offers = true);
              answer.career = account.career();
              if (batch.offered.empty() || !has_room(database)) return;
              database.transaction([&] {
                  for (const std::string& text : batch.offered) account.consider(text);
                  account.save();
              });
              answer.career = account.career();
              reply.refuses_offers = false;
          });
}

void Store::wait() {
    if (judge_) judge_->wait();
    do {
        // In the order in which they hand work on.
        for (DatabaseWorker* worker : {&chores_, &packer_, &worker_}) worker->wait();
    } while (is_replaying_ && !is_finishing_);
}

void Store::finish() {
    if (is_finishing_.exchange(true)) return;
    worker_.submit([this](Database& database) {
        if (replayed_run_) end_replay(database, *replayed_run_);
    });
    judge_.reset();
    packer_.finish();
    worker_.finish();
}

std::string Store::trouble() const {
    const std::string of_the_disk = worker_.trouble();
    return of_the_disk.empty() ? packer_.trouble() : of_the_disk;
}

void Store::lower_priority() {
    for (DatabaseWorker* worker : {&worker_, &packer_, &chores_})
        worker->submit([](Database&) { lower_thread_priority(); });
}

void Store::write_log(const std::filesystem::path& folder, LogPiece piece) {
    chores_.submit([this, file = folder / piece.file_name, segment = std::move(piece.segment)](Database&) {
        // After a gap, the rest would seem to disagree with its hashes.
        if (broken_logs_.contains(file)) return;
        try {
            write_segment(file, segment);
        } catch (const std::runtime_error&) {
            broken_logs_.insert(file);
            throw;
        }
    });
}

void Store::pack(std::shared_ptr<const World> world, std::function<void(std::string)> done) {
    chores_.submit([this, world = std::move(world), done = std::move(done)](Database&) {
        post({.then = [done, line = encode_keyframe(*world)] { done(line); }});
    });
}

void Store::reload(const std::filesystem::path& folder, std::function<void(Reload)> done) {
    chores_.submit([this, folder, done = std::move(done)](Database&) {
        Reload reload;
        try {
            reload.content = load_modded_content(folder);
        } catch (const ContentError& error) {
            reload.problem = error.problems.front();
        } catch (const UsageError& error) {
            reload.problem = error.what();
        }
        post({.then = [done, reload] { done(reload); }});
    });
}

void Store::write_ban(const std::string& target, const std::optional<std::string>& note) {
    worker_.insist("ban " + target, [target, note](Database& database) {
        if (note)
            database.run("REPLACE INTO bans (target, note) VALUES (?, ?)", {target, *note});
        else
            database.run("DELETE FROM bans WHERE target = ?", {target});
    });
}

void Store::back_up(const std::filesystem::path& file, std::function<void(std::optional<std::string>)> done) {
    chores_.submit([this, file, done = std::move(done)](Database& database) {
        std::optional<std::string> failure;
        try {
            std::filesystem::create_directories(file.parent_path());
            database.back_up(file);
        } catch (const std::runtime_error& error) {
            failure = error.what();
            ++unserved_;
        }
        post({.then = [done, failure] { done(failure); }});
    });
}

} // namespace throng
