#include "client/connection/known_servers.hpp"

#include "shared/storage/profile.hpp"

#include <fmt/core.h>

namespace throng {

ServerKeyChanged::ServerKeyChanged(const Address& address, const PublicKey& new_key)
    : LinkClosed(DisconnectReason::Goodbye,
                 tr_later("The server at {address} has a new key ({key}), so the password was not sent; ask "
                          "its host whether that is right.",
                          address.text(), short_key(new_key))),
      key(new_key) {}

bool recognise_server(const SessionOptions& options, const PublicKey& key,
                      std::optional<PublicKey> expected) {
    // The link has checked the key against the id.
    if (!options.server.host_id.empty()) {
        if (options.profile->known_server(options.server) != key)
            options.profile->remember_server(options.server, key);
        return true;
    }
    if (!expected && !options.own_server) {
        expected = options.profile->known_server(options.server);
        if (!expected) options.profile->remember_server(options.server, key);
    }
    if (expected.value_or(key) == key) return true;
    if (!options.password.empty()) throw ServerKeyChanged(options.server, key);
    return false;
}

} // namespace throng
