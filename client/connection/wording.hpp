#pragma once

#include "shared/content/content.hpp"
#include "shared/net/messages/notice.hpp"
#include "shared/net/protocol.hpp"
#include "shared/net/routing/routed_carrier.hpp"
#include "shared/progress/identity.hpp"

namespace throng {

struct BanTerms;
struct CommandReply;
struct LinkClosed;

// A server's codes, as sentences for the player.

/// The cause and a next step.
Sentence explain(DisconnectReason reason);

/// With what the server has said of a ban, or the key by which an admin can let the player in.
Sentence explain(const LinkClosed& closed, const BanTerms& ban, const PublicKey& player);

std::vector<std::string> lines_of(const CommandReply& reply);

/// For a server that never answered.
Sentence explain_silence(const routing::Destination& destination, const routing::Attempts& attempts);

Sentence explain(const ProtocolError& error);

/// Throws a ProtocolError for one that names something the content lacks.
std::string explain(const Content& content, const Notice& notice);

} // namespace throng
