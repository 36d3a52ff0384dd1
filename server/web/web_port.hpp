#pragma once

#include "server/common/config.hpp"
#include "server/web/http_server.hpp"
#include "server/web/site.hpp"
#include "server/web/socket_queues.hpp"

namespace throng {

/// The port for browsers. It gives out the page, and carries the datagrams of players' WebSockets.
class WebPort final : public Carrier {
public:
    /// Throws a sentence if the port, or a folder that the config names, cannot be used.
    explicit WebPort(const ServerConfig& config);

    Endpoint local() const override { return {.port = http_.port(), .kind = Endpoint::Kind::WebSocket}; }
    void send(const Endpoint& to, ByteView bytes) override { sockets_.send(to, bytes); }
    void vouch_for(const Endpoint& player) override { sockets_.vouch_for(player); }
    std::optional<Datagram> receive() override { return sockets_.receive(); }

    bool has_page() const { return site_.has_page(); }
    const WebTotals& totals() const { return http_.totals(); }

private:
    Site site_;
    SocketQueues sockets_;
    HttpServer http_; ///< last, so that its thread ends first
};

} // namespace throng
