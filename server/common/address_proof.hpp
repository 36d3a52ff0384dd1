#pragma once

#include "shared/base/clock.hpp"
#include "shared/net/carriers/endpoint.hpp"

#include <array>
#include <optional>

namespace throng {

/// Tells a sender's own address from a forged one, and remembers nothing: only the address's owner hears its
/// challenge, and so can echo it.
class AddressProof {
public:
    AddressProof();

    std::uint32_t challenge_for(Endpoint from, Seconds now) const;
    bool accepts(Endpoint from, std::optional<std::uint32_t> echo, Seconds now) const;

    /// The same with more bits, and for one port only.
    std::uint64_t cookie_for(const Endpoint& from, Seconds now) const;
    bool accepts_cookie(const Endpoint& from, std::uint64_t echo, Seconds now) const;

private:
    std::array<std::uint8_t, 16> secret_{};
};

} // namespace throng
