#include "server/ops/http.hpp"
#include "shared/platform/sockets.hpp"

#include <httplib.h>

namespace throng {
namespace {

constexpr int patience_seconds = 1;
constexpr std::size_t http_threads = 4;

httplib::Client client_for(const Address& address) {
    httplib::Client client(address.host, address.port);
    client.set_connection_timeout(patience_seconds);
    client.set_read_timeout(patience_seconds);
    client.set_write_timeout(patience_seconds);
    return client;
}

HttpAnswer answer_of(const httplib::Result& result) {
    return result ? HttpAnswer{result->status, result->body} : HttpAnswer{};
}

void report(httplib::Response& response, const char* trouble) {
    response.status = trouble ? 503 : 200;
    response.set_content(std::string(trouble ? trouble : "ok") + "\n", "text/plain");
}

} // namespace

struct HttpEndpoints::Parts {
    httplib::Server server;
    int port = 0;
    std::atomic<bool> ended = false;
    std::jthread thread;
};

HttpEndpoints::HttpEndpoints(const Address& address, const SharedStatus& shared_status)
    : parts_(std::make_unique<Parts>()) {
    httplib::Server& server = parts_->server;
    server.Get("/healthz", [&shared_status](const httplib::Request&, httplib::Response& response) {
        report(response, shared_status.read().is_fresh() ? nullptr : "stalled");
    });
    server.Get("/readyz", [&shared_status](const httplib::Request&, httplib::Response& response) {
        const SharedStatus::Note note = shared_status.read();
        report(response, !note.is_fresh() ? "stalled" : note.draining ? "draining" : nullptr);
    });
    server.Get("/metrics", [&shared_status](const httplib::Request&, httplib::Response& response) {
        response.set_content(shared_status.read().metrics, "text/plain; version=0.0.4");
    });
    // No connection may linger, since stopping waits for them all.
    server.set_keep_alive_max_count(1).set_keep_alive_timeout(patience_seconds).set_payload_max_length(0);
    server.set_read_timeout(patience_seconds).set_write_timeout(patience_seconds);
    server.new_task_queue = [] { return new httplib::ThreadPool(http_threads); };
    // The library's own choice, SO_REUSEPORT, would let two servers share a port unnoticed.
    server.set_socket_options(allow_quick_rebind);

    parts_->port = address.port == 0                                 ? server.bind_to_any_port(address.host)
                   : server.bind_to_port(address.host, address.port) ? address.port
                                                                     : -1;
    if (parts_->port < 0)
        throw std::runtime_error("Cannot serve HTTP on " + address.text() + ": " + std::strerror(errno) +
                                 ".");
    parts_->thread = std::jthread([this] {
        parts_->server.listen_after_bind();
        parts_->ended = true;
    });
    // Stopping it before it runs would be ignored.
    while (!server.is_running() && !parts_->ended) std::this_thread::yield();
}

HttpEndpoints::~HttpEndpoints() {
    parts_->server.stop();
}

std::uint16_t HttpEndpoints::port() const {
    return static_cast<std::uint16_t>(parts_->port);
}

HttpAnswer http_get(const Address& address, const std::string& path) {
    return answer_of(client_for(address).Get(path));
}

HttpAnswer http_post_json(const Address& address, const std::string& path, const std::string& json) {
    return answer_of(client_for(address).Post(path, json, "application/json"));
}

} // namespace throng
