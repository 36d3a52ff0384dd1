#pragma once

#include "client/connection/session_options.hpp"
#include "shared/net/carriers/invitation.hpp"

namespace throng {

/// How others reach the room: by the addresses that the server gives, or else by those that `options`
/// dialled.
Invitation invitation_to(const Lobby& lobby, const SessionOptions& options);

} // namespace throng
