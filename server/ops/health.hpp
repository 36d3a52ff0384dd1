#pragma once

#include "server/ops/shared_status.hpp"
#include "server/web/http_message.hpp"
#include "shared/net/carriers/address.hpp"
#include "shared/platform/sockets.hpp"

namespace throng {

/// For /healthz, /readyz and /metrics.
HttpReply answer_probe(const SharedStatus::Note& note, const HttpRequest& request);

/// Where this computer finds a port that was bound so.
Address reachable(const std::string& bind, std::uint16_t port);

/// Logs a warning if the system has granted too little.
void check_buffers(const UdpSocket& socket);

} // namespace throng
