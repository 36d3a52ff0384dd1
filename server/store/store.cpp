#include "server/store/store.hpp"

#include "server/store/checkpoints.hpp"
#include "shared/base/log.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/keyframe.hpp"

namespace throng {
namespace {

std::optional<std::vector<PublicKey>> listed_issuers(const ServerConfig& config, const Identity& identity) {
    if (config.trust == TrustSetting::All) return {};
    std::vector<PublicKey> listed = config.trusted_keys;
    listed.push_back(identity.public_key());
    return listed;
}

} // namespace

Store::Store(const ServerConfig& config, SharedContent content, const Identity& identity)
    : content_(std::move(content)), identity_(&identity), listed_(listed_issuers(config, identity)),
      worker_(open(config), config.threading) {}

Database Store::open(const ServerConfig& config) {
    Database database = open_database(config.data_dir / server_database_file);
    if (config.resume_runs) checkpoints_ = read_checkpoints(database, content_, config.max_rooms);
    for (Query rows = database.query("SELECT target, note FROM bans"); rows.next();)
        bans_.add(rows.text(0), rows.text(1));
    return database;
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
    serve(
        {profile, connection, {ReceiptDigest{listed_}}, Career{}},
        [this, name = std::move(name), discarded = std::move(discarded)](Database& database, Answer& answer) {
            Account account(database, *content_, answer.profile, {listed_, discarded});
            answer.career = account.career();
            std::get<ReceiptDigest>(answer.messages.front()).digest = account.career().digest;
            database.transaction([&] {
                database.run("INSERT INTO visitors (profile, name) VALUES (?1, ?2) "
                             "ON CONFLICT DO UPDATE SET name = ?2, last_seen = unixepoch()",
                             {answer.profile, name});
                write_discards(database, answer.profile, discarded);
                account.save();
            });
        });
}

void Store::list(ConnectionId connection, const PublicKey& profile, AskInventory request) {
    serve({profile, connection, {Inventory{}}}, [this, request](Database& database, Answer& answer) {
        answer.messages.front() = account_of(database, answer.profile).inventory(request.buckets);
    });
}

void Store::sync(ConnectionId connection, const PublicKey& profile, SyncBatch batch) {
    batch.wanted.resize(std::min(batch.wanted.size(), max_wanted_per_batch));
    serve({profile, connection, {Receipts{.answers_batch = true}}},
          [this, batch = std::move(batch)](Database& database, Answer& answer) {
              Account account = account_of(database, answer.profile);
              for (const std::uint64_t hash : batch.wanted)
                  if (std::optional<std::string> text = account.text_with(hash))
                      std::get<Receipts>(answer.messages.front()).texts.push_back(std::move(*text));
              answer.career = account.career();
              if (batch.offered.empty()) return;
              database.transaction([&] {
                  for (const std::string& text : batch.offered) account.consider(text);
                  account.save();
              });
              answer.career = account.career();
          });
}

std::vector<SignedReceipt> Store::sign_new(Database& database, const std::vector<Receipt>& drafts) const {
    std::vector<SignedReceipt> receipts;
    for (Receipt draft : drafts) {
        const auto previous = find_receipt(database, draft.profile, identity_->public_key(), draft.run);
        if (previous && previous->receipt.sequence >= draft.sequence) continue;
        draft.earned = earned_by(*content_, account_of(database, draft.profile).career(), draft,
                                 previous ? &previous->receipt : nullptr);
        receipts.push_back(sign_receipt(std::move(draft), *identity_));
    }
    return receipts;
}

void Store::write(Database& database, const RunSave& save) {
    const std::vector<SignedReceipt> receipts = sign_new(database, save.drafts);
    const std::string world = save.checkpoint ? save_world(*save.checkpoint->world) : "";
    std::vector<Answer> answers;
    answers.reserve(receipts.size());
    for (const SignedReceipt& issued : receipts)
        answers.push_back({issued.receipt.profile, no_connection, {Receipts{{issued.text}}}});
    try {
        database.transaction([&] {
            for (std::size_t i = 0; i < receipts.size(); ++i) {
                Account account = account_of(database, answers[i].profile);
                account.merge(receipts[i]);
                account.save();
                answers[i].career = account.career();
            }
            if (save.checkpoint)
                write_checkpoint(database, *save.checkpoint, world);
            else
                delete_checkpoint(database, save.run);
        });
    } catch (const DatabaseError&) {
        // The players' copies are then the safe ones, and they bring them back on their next visit.
        for (Answer& answer : answers) {
            answer.career.reset();
            if (!unsaved_runs_.contains(save.run))
                answer.messages.emplace_back(Notice{Notice::Code::CannotSave});
            post(std::move(answer));
        }
        if (!answers.empty()) unsaved_runs_.insert(save.run);
        throw;
    }
    unsaved_runs_.erase(save.run);
    for (Answer& answer : answers) post(std::move(answer));
}

void Store::save(RunSave save) {
    std::string subject = std::to_string(save.run);
    worker_.insist(std::move(subject),
                   [this, save = std::move(save)](Database& database) { write(database, save); });
}

void Store::lower_priority() {
    worker_.submit([](Database&) { lower_thread_priority(); });
}

void Store::write_log(const std::filesystem::path& folder, LogPiece piece) {
    worker_.submit([this, file = folder / piece.file_name, segment = std::move(piece.segment)](Database&) {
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

void Store::reload(const std::filesystem::path& folder, std::function<void(Reload)> done) {
    worker_.submit([this, folder, done = std::move(done)](Database&) {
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
    worker_.submit([this, file, done = std::move(done)](Database& database) {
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
