#pragma once

#include "shared/net/routing/messages.hpp"

namespace throng {

/// What a host with that key sends once it has its cookie.
inline routing::Register signed_registration(const Identity& identity, routing::Secret secret,
                                             routing::Cookie cookie, routing::Listing listing = {}) {
    routing::Register request{.secret = secret,
                              .cookie = cookie,
                              .host_id = routing::host_id_of(identity.public_key()),
                              .key = identity.public_key(),
                              .port = default_port,
                              .listing = std::move(listing)};
    request.signature = identity.sign(claim_of(request));
    return request;
}

} // namespace throng
