#pragma once

#include "shared/base/fields.hpp"
#include "shared/net/identity.hpp"

#include <optional>
#include <vector>

// How a client and a server come to hold the same receipts. The server answers a Login with Holdings. If the
// digests differ, the client asks for the Inventory of those buckets, and then sends one Trade at a time.
namespace throng {

/// Receipts fall into buckets by their hashes. Each bucket is the exclusive or of the hashes in it.
using Digest = std::array<std::uint64_t, 64>;

inline std::size_t bucket_of(std::uint64_t hash) {
    return hash % Digest{}.size();
}

/// Adds a receipt, or takes it out again.
inline void toggle(Digest& digest, std::uint64_t hash) {
    digest[bucket_of(hash)] ^= hash;
}

inline constexpr std::size_t max_listed_issuers = 200;
inline constexpr std::size_t max_discarded_issuers = 200;
inline constexpr std::size_t max_wanted_per_trade = 128;
inline constexpr std::size_t max_hashes_per_bucket = 2000;

struct Purchase {
    std::string id;
    std::uint8_t level = 0;
    THRONG_FIELDS(id, level)
    bool operator==(const Purchase&) const = default;
};

/// The permanent upgrades that a player wants. It is a wish, which each server checks against the points.
using Allocation = std::vector<Purchase>;

// From a client.

struct Allocate {
    Allocation allocation;
    THRONG_FIELDS(allocation)
};

struct AskInventory {
    std::uint64_t buckets = 0; ///< a bit for each
    THRONG_FIELDS(buckets)
};

struct Trade {
    std::vector<std::string> offered;
    std::vector<std::uint64_t> wanted; ///< hashes
    THRONG_FIELDS(offered, wanted)
};

// From the server.

struct Holdings {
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
    bool answers_trade = false; ///< if not, they were just issued
    THRONG_FIELDS(texts, answers_trade)
};

} // namespace throng
