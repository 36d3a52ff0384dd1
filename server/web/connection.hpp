#pragma once

#include "server/web/http_server.hpp"

#include <list>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

// What the parts of an HttpServer share. All of it belongs to that server's thread.
namespace throng::web {

// The executor is named, since the general one makes every operation slower to compile and to run.
using Executor = boost::asio::io_context::executor_type;
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, Executor>;
using Timer =
    boost::asio::basic_waitable_timer<std::chrono::steady_clock,
                                      boost::asio::wait_traits<std::chrono::steady_clock>, Executor>;
using Request = boost::beast::http::request<boost::beast::http::empty_body>;

class Connection;

struct Host {
    HttpServer::Rules rules;
    WebTotals totals;
    std::list<Connection*> connections; ///< the open ones, oldest first
    bool has_named_proxy = false;

    /// Whether one more from there is within the limit for each address. It may cut an idle one to that end.
    bool makes_room_for(const IpAddress& address);
};

/// It lives for as long as an operation on its socket is under way.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Host& owner, const IpAddress& from, const Executor& executor);
    virtual ~Connection() { leave(); }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    void close();
    void cut(WebCut reason);

    /// Whether it may be cut to make room for another.
    virtual bool is_idle() const = 0;
    /// For a server that is stopping.
    virtual void finish() { close(); }

    const IpAddress address;

protected:
    virtual Socket& socket() = 0;
    bool is_open() const { return place_.has_value(); }
    /// Gives up its place, and leaves the socket as it is.
    void leave();

    /// Takes the place of the last such deadline. With no reason it only closes.
    void cut_after(std::chrono::milliseconds patience, std::optional<WebCut> reason);

    /// A handler that keeps the connection alive, and is not called once that has closed.
    template <class Kind>
    auto then(void (Kind::*next)(const boost::system::error_code&)) {
        return [self = std::static_pointer_cast<Kind>(shared_from_this()),
                next](const boost::system::error_code& error, std::size_t = 0) {
            if (self->is_open()) (self.get()->*next)(error);
        };
    }

    Host& host;

private:
    std::optional<std::list<Connection*>::iterator> place_;
    Timer deadline_;
};

void serve_http(Host& host, Socket socket, const IpAddress& peer);
/// `request` asks for the upgrade, and `player` is whoever is behind any proxy.
void serve_web_socket(Host& host, Socket socket, const IpAddress& player, const Request& request);

} // namespace throng::web
