#pragma once

#include "shared/base/fields.hpp"
#include "shared/progress/career.hpp"
#include "shared/progress/identity.hpp"

#include <optional>
#include <vector>

// How a client and a server come to hold the same receipts. The server answers a Login with a ReceiptDigest.
// If the digests differ, the client asks for the Inventory of those buckets, and then sends a SyncBatch for
// each part of the difference.
namespace throng {

inline constexpr int max_batches_unanswered = 4;
inline constexpr std::size_t max_wanted_per_batch = 128;
inline constexpr std::size_t max_hashes_per_bucket = 2000;

// From a client.

struct Allocate {
    Allocation allocation;
    THRONG_FIELDS(allocation)
};

struct AskInventory {
    std::uint64_t buckets = 0; ///< a bit for each
    THRONG_FIELDS(buckets)
};

struct SyncBatch {
    std::vector<std::string> offered;
    std::vector<std::uint64_t> wanted; ///< hashes
    THRONG_FIELDS(offered, wanted)
};

// From the server.

struct ReceiptDigest {
    std::optional<std::vector<PublicKey>> listed; ///< the only issuers it trusts, if it has such a list
    Digest digest{};
    THRONG_FIELDS(listed, digest)
};

struct Inventory {
    std::array<std::vector<std::uint64_t>, Digest{}.size()> hashes;
    THRONG_FIELDS(hashes)
};

struct Receipts {
    std::vector<std::string> texts;
    bool answers_batch = false;  ///< if not, they were just issued
    bool refuses_offers = false; ///< the server could not store those of the batch
    THRONG_FIELDS(texts, answers_batch, refuses_offers)
};

} // namespace throng
