#include "server/listen_server.hpp"

#include "server/event_loop.hpp"
#include "server/server.hpp"

#include <thread>

namespace throng {

struct ListenServer::Parts {
    Server server;
    std::uint16_t port = server.transport().port();
    EventLoop loop{server};
    std::jthread thread{[this] { loop.run(); }};

    explicit Parts(const ServerConfig& config) : server(config) {}
};

ListenServer::ListenServer(const ServerConfig& config) : parts_(std::make_unique<Parts>(config)) {}

ListenServer::~ListenServer() {
    parts_->loop.stop();
}

std::uint16_t ListenServer::port() const {
    return parts_->port;
}

} // namespace throng
