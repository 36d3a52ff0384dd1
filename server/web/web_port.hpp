#pragma once

#include "server/common/boards.hpp"
#include "server/web/http_server.hpp"
#include "server/web/site.hpp"
#include "server/web/socket_queues.hpp"

namespace throng {

/// The port for browsers. It gives out the page, and carries the datagrams of players' WebSockets.
class WebPort final : public Carrier {
public:
    struct Config {
        Address address;
        std::filesystem::path folder; ///< empty is the page that came with the program
        std::string name;
        bool is_hub = false;
        std::size_t players = 0;
        int players_per_address = 0;
        std::vector<std::string> trusted_proxies;
        std::vector<std::string> shared_addresses;
        const Boards* boards = nullptr; ///< a hub has none; they must outlive the port
    };

    /// Throws a sentence if the port, or the folder, cannot be used.
    explicit WebPort(const Config& config);

    Endpoint local() const override { return {.port = http_.port(), .kind = Endpoint::Kind::WebSocket}; }
    void send(const Endpoint& to, ByteView bytes) override { sockets_.send(to, bytes); }
    void vouch_for(const Endpoint& player) override { sockets_.vouch_for(player); }
    std::optional<Datagram> receive() override { return sockets_.receive(); }

    /// Logs where it is, and warns if it has no page.
    void announce(const std::string& host) const;

    bool has_datagrams() { return sockets_.has_datagrams(); }
    bool has_page() const { return site_.has_page(); }
    const WebTotals& totals() const { return http_.totals(); }

private:
    Site site_;
    SocketQueues sockets_;
    HttpServer http_; ///< last, so that its thread ends first
};

} // namespace throng
