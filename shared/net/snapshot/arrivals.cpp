#include "shared/net/snapshot/arrivals.hpp"

#include "shared/net/messages/messages.hpp"

namespace throng {
namespace {

constexpr Seconds reordering_patience = 0.03;
constexpr double loss_smoothing = 0.02;

} // namespace

void Arrivals::note(const Header& header, Seconds now) {
    early_[header.sequence] = {now, header.base};
    while (!missing_.empty() && missing_.front().last <= header.base) missing_.pop_front();
    seal(now);
}

void Arrivals::seal(Seconds now) {
    for (auto next = early_.begin(); next != early_.end(); next = early_.erase(next)) {
        const Sequence lost = next->first - sealed_ - 1;
        if (lost > 0 && now - next->second.arrived < reordering_patience) return;
        if (lost > 0) missing_.push_back({sealed_ + 1, next->first - 1});
        recent_loss_ = std::min(
            1.0,
            recent_loss_ + loss_smoothing * (lost - recent_loss_ * std::min(lost + 1.0, 1 / loss_smoothing)));
        sealed_ = next->first;
        oldest_base_ = next->second.base;
    }
}

Acknowledgement Arrivals::acknowledge(Seconds now) {
    seal(now);
    const bool all_fit = missing_.size() <= max_missing_ranges;
    const auto end = all_fit ? missing_.end() : missing_.begin() + max_missing_ranges;
    return {.newest = early_.empty() ? sealed_ : early_.rbegin()->first,
            .sealed = all_fit ? sealed_ : end->first - 1,
            .missing = {missing_.begin(), end}};
}

} // namespace throng
