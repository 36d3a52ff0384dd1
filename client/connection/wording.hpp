#pragma once

#include "shared/content/content.hpp"
#include "shared/net/messages/notice.hpp"
#include "shared/net/protocol.hpp"
#include "shared/net/routing/routed_carrier.hpp"

namespace throng {

// A server's codes, as sentences for the player.

/// The cause and a next step.
std::string_view explain(DisconnectReason reason);

/// For a server that never answered.
std::string explain_silence(const routing::Destination& destination, const routing::Attempts& attempts);

/// Throws a ProtocolError for one that names something the content lacks.
std::string explain(const Content& content, const Notice& notice);

} // namespace throng
