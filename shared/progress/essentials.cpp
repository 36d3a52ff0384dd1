#include "shared/progress/essentials.hpp"
#include "shared/content/content.hpp"

namespace throng {

std::set<std::uint64_t> essential_receipts(const Content& content,
                                           const std::vector<const SignedReceipt*>& receipts,
                                           std::int64_t points) {
    std::set<std::uint64_t> chosen;
    Career career;
    const auto choose = [&](const SignedReceipt* receipt) {
        if (chosen.insert(receipt->hash).second) add_receipt(content, career, *receipt);
    };
    for (const SignedReceipt* held : receipts)
        if (!std::ranges::all_of(held->receipt.earned,
                                 [&](const std::string& name) { return career.earned.contains(name); }))
            choose(held);

    std::vector<std::pair<std::int64_t, const SignedReceipt*>> ranked;
    const auto rank_by = [&](const auto& value_of) {
        ranked.clear();
        for (const SignedReceipt* held : receipts)
            if (const std::int64_t value = value_of(held->receipt); value > 0)
                ranked.emplace_back(value, held);
        std::ranges::make_heap(ranked);
    };
    const auto choose_best_until = [&](const auto& is_enough) {
        for (; !ranked.empty() && !is_enough(); ranked.pop_back()) {
            choose(ranked.front().second);
            std::ranges::pop_heap(ranked);
        }
    };
    rank_by([](const Receipt& receipt) { return receipt.count(Measure::Points); });
    choose_best_until([&] { return career.points >= points; });
    for (const ChallengeDef& challenge : content.challenges) {
        if (is_done(career, challenge)) continue;
        rank_by([&](const Receipt& receipt) { return value_for(content, challenge, receipt); });
        std::int64_t reached = 0;
        for (const auto& [value, held] : ranked)
            reached = challenge.total ? reached + value : std::max(reached, value);
        if (reached >= challenge.goal) choose_best_until([&] { return is_done(career, challenge); });
    }
    return chosen;
}

} // namespace throng
