#include "server/ops/health.hpp"

namespace throng {

HttpReply answer_probe(const SharedStatus::Note& note, const HttpRequest& request) {
    if (request.path == "/metrics") return HttpReply::text(200, note.metrics, "text/plain; version=0.0.4");
    if (request.path != "/healthz" && request.path != "/readyz") return HttpReply{404};
    if (!note.is_fresh()) return HttpReply::text(503, "stalled\n", "text/plain");
    if (note.draining && request.path == "/readyz") return HttpReply::text(503, "draining\n", "text/plain");
    return HttpReply::text(200, "ok\n", "text/plain");
}

} // namespace throng
