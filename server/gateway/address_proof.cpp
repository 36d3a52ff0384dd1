#include "server/gateway/address_proof.hpp"

#include <sodium.h>

#include <bit>

namespace throng {
namespace {

/// A challenge is good for one to two of these.
constexpr Seconds challenge_window = 30;

} // namespace

AddressProof::AddressProof() {
    static_assert(sizeof secret_ == crypto_shorthash_KEYBYTES);
    crypto_shorthash_keygen(secret_.data());
}

std::uint32_t AddressProof::challenge_for(Endpoint from, Seconds now) const {
    const auto window =
        std::bit_cast<std::array<std::uint8_t, 8>>(static_cast<std::int64_t>(now / challenge_window));
    std::array<std::uint8_t, sizeof window + sizeof from.host> input{};
    std::ranges::copy(window, std::ranges::copy(from.host.bytes, input.begin()).out);
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), input.data(), input.size(), secret_.data());
    // Clients take 0 and -1 for "no challenge".
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(hash) % 0x7fffffff) + 1;
}

bool AddressProof::accepts(Endpoint from, std::optional<std::uint32_t> echo, Seconds now) const {
    return echo == challenge_for(from, now) || echo == challenge_for(from, now - challenge_window);
}

} // namespace throng
