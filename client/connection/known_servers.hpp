#pragma once

#include "client/connection/server_link.hpp"

namespace throng {

/// The address has had another key before, so this may be an impostor, and the password was kept back.
struct ServerKeyChanged : LinkClosed {
    ServerKeyChanged(const Address& address, const PublicKey& new_key);
    PublicKey key;
};

/// Whether the key is the one that was `expected`, or else the one that the profile remembers; a first visit
/// makes it so. Throws ServerKeyChanged in place of false if there is a password to protect.
bool recognise_server(const SessionOptions& options, const PublicKey& key,
                      std::optional<PublicKey> expected = {});

} // namespace throng
