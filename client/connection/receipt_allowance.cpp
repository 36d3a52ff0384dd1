#include "client/connection/receipt_allowance.hpp"

namespace throng {

namespace {

/// For what was paid just as an earlier visit ended.
constexpr Seconds opening_allowance = 60;
constexpr Seconds least_seconds_per_run = 5;
constexpr std::size_t runs_remembered = 4;

} // namespace

ReceiptAllowance::ReceiptAllowance(Seconds now, bool left_a_run)
    : spent_until_(now - opening_allowance), awaits_earlier_run_(left_a_run) {}

void ReceiptAllowance::note_run(std::uint64_t run) {
    runs_.push_back(run);
    if (runs_.size() > runs_remembered) runs_.pop_front();
}

bool ReceiptAllowance::admits(const Profile& profile, const PublicKey& server, const Receipt& receipt,
                              Seconds now) {
    if (receipt.issuer != server) return false;
    const auto held = profile.receipts().find({receipt.run, server});
    const bool is_new = held == profile.receipts().end();
    const bool is_unheard_of = is_new && std::ranges::count(runs_, receipt.run) == 0;
    const std::int64_t stages =
        receipt.count(Measure::Stages) - (is_new ? 0 : held->second.receipt.count(Measure::Stages));
    const Seconds cost = std::max(static_cast<Seconds>(stages * least_seconds_per_stage),
                                  is_new ? least_seconds_per_run : least_seconds_per_stage);
    if (spent_until_ + cost > now || (is_unheard_of && !std::exchange(awaits_earlier_run_, false)))
        return false;
    spent_until_ += cost;
    return true;
}

} // namespace throng
