#include "shared/net/routing/move_key.hpp"

#include <sodium.h>

#include <algorithm>

namespace throng::routing {

MoveKey::MoveKey(ByteView shared_secret) {
    const ByteView label = bytes_of("throng moves a connection");
    std::array<std::uint8_t, sizeof key_ + sizeof ticket_> hash{};
    crypto_generichash(hash.data(), hash.size(), shared_secret.data(), shared_secret.size(), label.data(),
                       label.size());
    std::copy_n(hash.begin(), key_.size(), key_.begin());
    for (const std::uint8_t byte : std::span(hash).last<sizeof ticket_>()) ticket_ = ticket_ << 8 | byte;
}

Move MoveKey::sign(Move move, Signer signer) const {
    move.ticket = ticket_;
    move.tag = {static_cast<std::uint8_t>(signer)};
    const Bytes bytes = write(move);
    crypto_generichash(move.tag.data(), move.tag.size(), bytes.data(), bytes.size(), key_.data(),
                       key_.size());
    return move;
}

bool MoveKey::is_signed(const Move& move, Signer signer) const {
    return move.ticket == ticket_ && crypto_verify_16(move.tag.data(), sign(move, signer).tag.data()) == 0;
}

} // namespace throng::routing
