#include "server/store/store.hpp"

#include "server/store/checkpoints.hpp"
#include "shared/saves/keyframe.hpp"

namespace throng {
namespace {

/// What a power cut may cost. Waiting for the disk at every write would double the bytes that reach it.
constexpr Seconds seconds_between_syncs = 5;

std::set<PublicKey> players_of(const RunSave& save) {
    std::set<PublicKey> players;
    for (const Receipt& draft : save.drafts) players.insert(draft.profile);
    for (Seat seat = 0; save.checkpoint && seat < max_players; ++seat)
        if (save.checkpoint->earns(seat)) players.insert(save.checkpoint->seats[seat]->profile);
    return players;
}

} // namespace

void Store::commit(Database& database, bool must_last, const std::function<void()>& work) {
    if (!must_last && steady_now() - synced_at_ < seconds_between_syncs)
        return database.unsynced_transaction(work);
    database.transaction(work);
    synced_at_ = steady_now();
}

std::vector<SignedReceipt> Store::sign_new(Database& database, const RunSave& save) const {
    std::vector<SignedReceipt> receipts;
    for (Receipt draft : save.drafts) {
        const auto previous = find_receipt(database, draft.profile, identity_->public_key(), draft.run);
        if (previous && previous->receipt.sequence >= draft.sequence) continue;
        draft.earned = earned_by(*save.content, account_of(database, draft.profile).career(), draft,
                                 previous ? &previous->receipt : nullptr);
        receipts.push_back(sign_receipt(std::move(draft), *identity_));
    }
    return receipts;
}

void Store::write(Database& database, const RunSave& save, std::string_view keyframe) {
    const std::vector<SignedReceipt> receipts = sign_new(database, save);
    std::vector<Answer> answers;
    answers.reserve(receipts.size());
    for (const SignedReceipt& issued : receipts)
        answers.push_back({issued.receipt.profile, no_connection, {Receipts{{issued.text}}}});
    try {
        commit(database, !receipts.empty() || !save.checkpoint, [&] {
            for (std::size_t i = 0; i < receipts.size(); ++i) {
                Account account = account_of(database, answers[i].profile);
                account.merge(receipts[i]);
                account.save();
                answers[i].career = account.career();
            }
            if (save.checkpoint)
                write_checkpoint(database, *save.checkpoint, keyframe);
            else
                delete_checkpoint(database, save.run);
        });
    } catch (const DatabaseError&) {
        // The players' copies are then the safe ones, and they bring them back on their next visit.
        for (Answer& answer : answers) {
            answer.career.reset();
            post(std::move(answer));
        }
        if (unsaved_runs_.insert(save.run).second)
            for (const PublicKey& profile : players_of(save))
                post({profile, no_connection, {Notice{Notice::Code::CannotSave}}});
        throw;
    }
    unsaved_runs_.erase(save.run);
    for (Answer& answer : answers) post(std::move(answer));
}

/// The end of a run goes by way of the packer too, or its last keyframe could be written after it.
void Store::save(RunSave save) {
    write_steps(); // first, so that those which the save makes needless are deleted with it
    const std::string subject = std::to_string(save.run);
    packer_.insist(subject, [this, subject, save = std::move(save)](Database&) {
        std::string keyframe = save.checkpoint ? pack_world(*save.checkpoint->world) : "";
        worker_.insist(subject, [this, save, keyframe = std::move(keyframe)](Database& database) {
            write(database, save, keyframe);
        });
    });
}

void Store::write_steps() {
    if (new_steps_.empty()) return;
    {
        const std::lock_guard lock(mutex_);
        if (waiting_steps_.size() > most_waiting_steps_) waiting_steps_.clear();
        std::ranges::move(new_steps_, std::back_inserter(waiting_steps_));
    }
    new_steps_.clear();
    worker_.urge("steps", [this](Database& database) { write_waiting_steps(database); });
}

void Store::write_waiting_steps(Database& database) {
    std::unique_lock lock(mutex_);
    std::vector<SavedSteps> steps = std::exchange(waiting_steps_, {});
    lock.unlock();
    try {
        commit(database, false, [&] { throng::write_steps(database, steps); });
    } catch (const DatabaseError&) {
        lock.lock();
        std::ranges::move(steps, std::back_inserter(waiting_steps_));
        throw;
    }
}

} // namespace throng
