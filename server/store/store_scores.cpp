#include "server/store/store.hpp"

#include "server/store/scores.hpp"
#include "shared/base/log.hpp"
#include "shared/platform/crash.hpp"
#include "shared/saves/reading/verdict.hpp"

namespace throng {
namespace {

/// Several times what the longest honest run takes on a slow machine.
constexpr Seconds longest_judgement = 300;

} // namespace

Verdict Store::write_score(Database& database, const Score& score, const PublicKey& profile) {
    Verdict verdict = Verdict::Busy;
    database.transaction([&] { verdict = add_score(database, score, profile); });
    boards_->set(read_board(database, score.contest));
    return verdict;
}

void Store::rank(Score score, const PublicKey& profile) {
    const std::string subject = fmt::format("score {}", score.ending);
    worker_.insist(subject, [this, score = std::move(score), profile](Database& database) {
        write_score(database, score, profile);
    });
}

void Store::judge(std::string log, const PublicKey& profile, std::function<void(Verdict)> done) {
    const auto answer = [this, profile, done = std::move(done)](Verdict verdict) {
        log_info("The log from {} is judged: {}", short_key(profile), verdict_names[index_of(verdict)]);
        post({.then = [done, verdict] { done(verdict); }});
    };
    if (!judge_) {
        judge_.emplace(Database::in_memory(), threading_);
        if (threading_ == Threading::Threads)
            judge_->submit([](Database&) {
                reserve_crash_stack();
                lower_thread_priority();
            });
    }
    judge_->submit([this, log = std::move(log), profile, answer](Database&) {
        if (is_finishing_) return;
        const Seconds deadline = steady_now() + longest_judgement;
        Judgement judgement;
        try {
            judgement = throng::judge(log, std::chrono::system_clock::now(),
                                      [&] { return is_finishing_ || steady_now() > deadline; });
        } catch (const std::exception& error) {
            log_error("Replaying a log for a board failed: {}", error.what());
        }
        if (is_finishing_) return;
        if (judgement.verdict != Verdict::Accepted) return answer(judgement.verdict);
        worker_.submit([this, score = judgement.score, profile, answer](Database& database) {
            try {
                answer(write_score(database, score, profile));
            } catch (const DatabaseError&) {
                answer(Verdict::Busy);
                throw;
            }
        });
    });
}

} // namespace throng
