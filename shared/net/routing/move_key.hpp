#pragma once

#include "shared/net/routing/messages.hpp"

namespace throng::routing {

/// Lets the two ends of an encrypted connection, and nobody else, move it to another way.
class MoveKey {
public:
    enum class Signer : std::uint8_t { Guest, Host };

    /// Both ends give the same bytes, which are secret.
    explicit MoveKey(ByteView shared_secret);

    std::uint64_t ticket() const { return ticket_; }
    /// With its ticket and its tag filled in.
    Move sign(Move move, Signer signer) const;
    bool is_signed(const Move& move, Signer signer) const;

private:
    std::array<std::uint8_t, 32> key_{};
    std::uint64_t ticket_ = 0;
};

} // namespace throng::routing
