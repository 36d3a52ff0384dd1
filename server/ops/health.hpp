#pragma once

#include "server/ops/shared_status.hpp"
#include "server/web/http_server.hpp"
#include "shared/net/carriers/address.hpp"

namespace throng {

/// Serves /healthz, /readyz and /metrics from a status, which must outlive it.
class HealthPort {
public:
    /// Logs where it is. Throws a sentence if the address cannot be bound.
    HealthPort(const Address& address, const SharedStatus& status);

private:
    HttpServer http_;
};

/// Asks the server or hub that is bound so on this computer, over HTTP unless that port is 0, and else by
/// `answers_udp`. Prints that it is healthy, or throws a sentence.
void report_health(std::string_view noun, const Address& http, const Address& udp,
                   const std::function<bool(const Address&)>& answers_udp);

} // namespace throng
