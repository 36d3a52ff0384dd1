#include "server/ops/health.hpp"

#include "server/ops/http.hpp"
#include "shared/base/log.hpp"

namespace throng {
namespace {

HttpReply answer_probe(const SharedStatus::Note& note, const HttpRequest& request) {
    if (request.path == "/metrics") return HttpReply::text(200, note.metrics, "text/plain; version=0.0.4");
    if (request.path != "/healthz" && request.path != "/readyz") return HttpReply{404};
    if (!note.is_fresh()) return HttpReply::text(503, "stalled\n", "text/plain");
    if (note.draining && request.path == "/readyz") return HttpReply::text(503, "draining\n", "text/plain");
    return HttpReply::text(200, "ok\n", "text/plain");
}

/// Where this computer finds a port that was bound so.
Address reachable(const Address& bound) {
    // Bound to ::, it takes IPv4 too, and a container may have no ::1.
    return {bound.host == "0.0.0.0" || bound.host == "::" ? "127.0.0.1" : bound.host, bound.port};
}

} // namespace

HealthPort::HealthPort(const Address& address, const SharedStatus& status)
    : http_("HTTP", address,
            {[&status](const HttpRequest& request) { return answer_probe(status.read(), request); }}) {
    log_info("HTTP is on {} (TCP)", Address{address.host, http_.port()}.text());
}

void report_health(std::string_view noun, const Address& http, const Address& udp,
                   const std::function<bool(const Address&)>& answers_udp) {
    const bool has_http = http.port != 0;
    const Address address = reachable(has_http ? http : udp);
    if (has_http ? http_get(address, "/healthz").status != 200 : !answers_udp(address))
        throw std::runtime_error(fmt::format("No healthy Throng {} answers at {} ({}).", noun, address.text(),
                                             has_http ? "HTTP" : "UDP"));
    fmt::print("The {} at {} is healthy.\n", noun, address.text());
}

} // namespace throng
