#pragma once

#include "shared/net/transport/transport.hpp"

#include <array>

namespace throng {

/// Tells a sender's own address from a forged one, and remembers nothing: only the address's owner hears its
/// challenge, and so can echo it.
class AddressProof {
public:
    AddressProof();

    std::uint32_t challenge_for(Endpoint from, Seconds now) const;
    bool accepts(Endpoint from, std::optional<std::uint32_t> echo, Seconds now) const;

private:
    std::array<std::uint8_t, 16> secret_{};
};

} // namespace throng
