#pragma once

#include <array>
#include <cstdint>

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

} // namespace throng
