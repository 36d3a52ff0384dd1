#include "server/store/store.hpp"

#include "server/store/checkpoints.hpp"
#include "server/store/community.hpp"
#include "server/store/scores.hpp"
#include "shared/base/log.hpp"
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

Store::Store(const ServerConfig& config, const ModLibrary& mods, ServerData& data, Boards& boards)
    : content_(mods.challenges), identity_(&data.identity), boards_(&boards), threading_(config.threading),
      listed_(listed_issuers(config, data.identity)),
      max_database_bytes_(std::int64_t{config.max_database_megabytes} << 20), path_(data.database.path()),
      most_waiting_steps_(waiting_steps_for_a_room * static_cast<std::size_t>(config.max_rooms)),
      worker_(take_database(config, mods.usual, data), config.threading),
      packer_(Database::in_memory(), config.threading),
      chores_(path_.empty() ? Database::in_memory() : Database(path_, Database::Access::Read),
              config.threading) {}

Database Store::take_database(const ServerConfig& config, const SharedContent& usual, ServerData& data) {
    Database& database = data.database;
    if (config.resume_runs) {
        SavedRuns saved = read_checkpoints(database, usual, config.max_rooms, config.owner);
        const std::int64_t left = database.integer("SELECT count(*) FROM checkpoints") -
                                  std::ssize(saved.runs) - std::ssize(saved.warnings);
        if (left > 0 && !config.owner)
            saved.warnings.emplace_back(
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
    access_ = read_access(database);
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
            ++other_errors_;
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
    note_name(profile, std::move(name));
}

void Store::note_name(const PublicKey& profile, std::string name) {
    worker_.submit(
        [profile, name = std::move(name)](Database& database) { note_visitor(database, profile, name); });
}

void Store::set_challenges(SharedContent content, std::vector<PublicKey> present) {
    worker_.submit([this, content = std::move(content), present = std::move(present)](Database&) {
        if (std::exchange(content_, content)->fingerprint == content->fingerprint) return;
        for (const PublicKey& profile : present) count({profile}, nullptr, std::nullopt);
    });
}

struct Store::Counting {
    SharedContent content;
    Account account;
};

/// Adding a long career up goes to the back of the queue after each part, so that nobody waits for all of it.
/// Without `discarded`, the stored ones hold.
void Store::count(Answer first, const std::shared_ptr<Counting>& so_far,
                  std::optional<std::vector<PublicKey>> discarded) {
    serve(std::move(first), [this, counting = so_far,
                             discarded = std::move(discarded)](Database& database, Answer& answer) mutable {
        if (!discarded) discarded = read_discards(database, answer.profile);
        if (!counting || counting->content != content_)
            counting = std::make_shared<Counting>(
                Counting{content_, {database, *content_, answer.profile, Trust{listed_, *discarded}}});
        Account& account = counting->account;
        if (!account.count_some()) return count(std::exchange(answer, {.then = [] {}}), counting, discarded);
        answer.career = account.career();
        if (!answer.messages.empty())
            std::get<ReceiptDigest>(answer.messages.front()).digest = account.career().digest;
        if (read_discards(database, answer.profile) != discarded)
            database.transaction([&] { write_discards(database, answer.profile, *discarded); });
        account.save();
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

Sentence Store::trouble() const {
    const Sentence of_the_disk = worker_.trouble();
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
    do_chore([world = std::move(world), done = std::move(done)](Database&) -> Sequel {
        return [done, line = encode_keyframe(*world)] { done(line); };
    });
}

void Store::do_chore(std::function<Sequel(Database&)> work) {
    chores_.submit([this, work = std::move(work)](Database& database) { post({.then = work(database)}); });
}

void Store::look_up(std::function<Sequel(Database&)> work, std::function<void(const std::string&)> failed) {
    worker_.submit([this, work = std::move(work), failed = std::move(failed)](Database& database) {
        try {
            post({.then = work(database)});
        } catch (const DatabaseError& error) {
            note_error();
            post({.then = [failed, cause = std::string(error.what())] { failed(cause); }});
        }
    });
}

} // namespace throng
