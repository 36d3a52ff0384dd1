#include "server/common/address_proof.hpp"

#include <sodium.h>

#include <bit>
#include <cmath>

namespace throng {
namespace {

/// A challenge is good for one to two of these.
constexpr Seconds challenge_window = 30;

} // namespace

AddressProof::AddressProof() {
    static_assert(sizeof secret_ == crypto_shorthash_KEYBYTES);
    crypto_shorthash_keygen(secret_.data());
}

std::uint64_t AddressProof::cookie_for(const Endpoint& from, Seconds now) const {
    const auto host = std::bit_cast<std::array<std::int64_t, 2>>(from.host);
    const std::array<std::int64_t, 4> input{host[0], host[1], from.port,
                                            static_cast<std::int64_t>(std::floor(now / challenge_window))};
    const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof input>>(input);
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), bytes.data(), bytes.size(), secret_.data());
    return std::bit_cast<std::uint64_t>(hash);
}

bool AddressProof::accepts_cookie(const Endpoint& from, std::uint64_t echo, Seconds now) const {
    return echo == cookie_for(from, now) || echo == cookie_for(from, now - challenge_window);
}

std::uint32_t AddressProof::challenge_for(Endpoint from, Seconds now) const {
    // Clients take 0 and -1 for "no challenge".
    return static_cast<std::uint32_t>(cookie_for({.host = from.host}, now) % 0x7fffffff) + 1;
}

bool AddressProof::accepts(Endpoint from, std::optional<std::uint32_t> echo, Seconds now) const {
    return echo == challenge_for(from, now) || echo == challenge_for(from, now - challenge_window);
}

} // namespace throng
