#include "server/web/http_server.hpp"

#include "server/web/connection.hpp"
#include "server/web/listening.hpp"
#include "shared/base/log.hpp"

#include <boost/asio/post.hpp>
#include <fmt/core.h>

#include <future>

namespace throng {
namespace {

using boost::asio::ip::tcp;

constexpr auto patience_at_exit = std::chrono::milliseconds(500);

} // namespace

struct HttpServer::Parts {
    web::Host host; ///< before the context, whose handlers keep connections alive
    boost::asio::io_context context{1};
    boost::asio::basic_socket_acceptor<tcp, web::Executor> acceptor{context.get_executor()};
    web::Timer pause{context.get_executor()};
    std::uint16_t port = 0;
    std::future<void> thread;

    void accept() {
        keep_accepting(acceptor, pause, [this](web::Socket socket) { welcome(std::move(socket)); });
    }

    /// Of the connections that are not players', the address with the most gives up its oldest.
    bool makes_room() {
        if (host.connections.size() < host.rules.limits.connections) return true;
        std::map<Endpoint, std::vector<web::Connection*>> idle;
        for (web::Connection* connection : host.connections)
            if (connection->is_idle()) idle[Endpoint{connection->address}.origin()].push_back(connection);
        if (idle.empty()) return false;
        std::ranges::max_element(idle, {}, [](const auto& entry) { return entry.second.size(); })
            ->second.front()
            ->cut(WebCut::Crowded);
        return true;
    }

    void welcome(web::Socket socket) {
        const std::optional<Endpoint> peer = peer_of(socket);
        if (!peer) return;
        if (host.makes_room_for(peer->host) && makes_room())
            web::serve_http(host, std::move(socket), peer->host);
        else
            ++host.totals.cuts[index_of(WebCut::Crowded)];
    }

    /// A handler that throws has lost its own connection, which is no reason to lose the rest.
    void run() {
        while (!context.stopped()) try {
                context.run();
            } catch (const std::exception& error) {
                log_error("A connection to TCP port {} failed: {}", port, error.what());
            }
    }

    void finish() {
        acceptor.close();
        pause.cancel();
        for (web::Connection* connection : std::vector(host.connections.begin(), host.connections.end()))
            connection->finish();
    }
};

HttpServer::HttpServer(std::string_view what, const Address& address, Rules rules)
    : parts_(new Parts{{std::move(rules)}}) {
    try {
        listen_on(parts_->acceptor, address);
        parts_->port = parts_->acceptor.local_endpoint().port();
    } catch (const boost::system::system_error& error) {
        throw cannot_serve(what, address, error.code());
    }
    parts_->accept();
    parts_->thread = std::async(std::launch::async, [parts = parts_.get()] { parts->run(); });
}

HttpServer::~HttpServer() {
    boost::asio::post(parts_->context, [parts = parts_.get()] { parts->finish(); });
    parts_->thread.wait_for(patience_at_exit);
    parts_->context.stop();
    parts_->thread.wait();
}

std::uint16_t HttpServer::port() const {
    return parts_->port;
}

const WebTotals& HttpServer::totals() const {
    return parts_->host.totals;
}

} // namespace throng
