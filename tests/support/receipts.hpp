#pragma once

#include "shared/progress/receipt.hpp"

namespace throng {

/// An unsigned receipt such as a server drafts for a run lost after `stages`, at a point for each.
inline Receipt sample_receipt(const PublicKey& profile, std::uint64_t run, std::int64_t stages) {
    return {.profile = profile,
            .run = run,
            .sequence = 2 * stages + 1,
            .issued_at = 1'800'000'000,
            .game_version = "0.1.0",
            .mode = "waves",
            .map = "field",
            .danger = "0",
            .character = "sentinel",
            .weapons = {"bolt", "orbit", "nova"},
            .outcome = "defeat",
            .seconds = 30 * stages + 10,
            .counts = {{"stages", stages},
                       {"points", stages},
                       {"stage", stages + 1},
                       {"runs", 1},
                       {"kills", 40 * stages},
                       {"level", stages + 2}}};
}

/// The texts of `count` such receipts, for the runs from 1 on.
inline std::vector<std::string> sample_receipts(const Identity& issuer, const PublicKey& profile, int count,
                                                std::int64_t stages) {
    std::vector<std::string> texts;
    texts.reserve(count);
    for (int run = 1; run <= count; ++run)
        texts.push_back(sign_receipt(sample_receipt(profile, run, stages), issuer).text);
    return texts;
}

} // namespace throng
