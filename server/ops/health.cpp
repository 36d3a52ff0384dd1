#include "server/ops/health.hpp"

#include "shared/base/log.hpp"

namespace throng {

HttpReply answer_probe(const SharedStatus::Note& note, const HttpRequest& request) {
    if (request.path == "/metrics") return HttpReply::text(200, note.metrics, "text/plain; version=0.0.4");
    if (request.path != "/healthz" && request.path != "/readyz") return HttpReply{404};
    if (!note.is_fresh()) return HttpReply::text(503, "stalled\n", "text/plain");
    if (note.draining && request.path == "/readyz") return HttpReply::text(503, "draining\n", "text/plain");
    return HttpReply::text(200, "ok\n", "text/plain");
}

Address reachable(const std::string& bind, std::uint16_t port) {
    // Bound to ::, it takes IPv4 too, and a container may have no ::1.
    return {bind == "0.0.0.0" || bind == "::" ? "127.0.0.1" : bind, port};
}

void check_buffers(const UdpSocket& socket) {
    if (const int granted = socket.buffer_bytes();
        granted < wanted_socket_buffer_bytes && !socket_buffer_remedy().empty())
        log_warning("The system grants the game port buffers of {} KiB, and not the {} asked for, so a "
                    "busy server may lose datagrams. This raises the limit: {}",
                    granted >> 10, wanted_socket_buffer_bytes >> 10, socket_buffer_remedy());
}

} // namespace throng
