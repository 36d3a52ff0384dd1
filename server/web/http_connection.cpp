#include "server/web/connection.hpp"
#include "server/web/forwarding.hpp"
#include "shared/base/log.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

namespace throng::web {
namespace {

namespace http = boost::beast::http;

/// A header may be repeated, which is the same as a list.
std::string list_in(const Request& request, boost::beast::string_view name) {
    std::string list;
    for (auto [next, end] = request.equal_range(name); next != end; ++next)
        list.append(list.empty() ? "" : ",").append(next->value().data(), next->value().size());
    return list;
}

/// Reads a request and answers it, over and over.
class HttpConnection final : public Connection {
public:
    HttpConnection(Host& owner, Socket socket, const IpAddress& peer)
        : Connection(owner, peer, socket.get_executor()), socket_(std::move(socket)) {}

    void read_request() {
        parser_.emplace().header_limit(static_cast<std::uint32_t>(host.rules.limits.header_bytes));
        parser_->body_limit(0);
        // A browser keeps a connection open in case it wants more, and that is no offence.
        cut_after(host.rules.limits.patience, body_ ? std::nullopt : std::optional(WebCut::Slow));
        http::async_read(socket_, buffer_, *parser_, then(&HttpConnection::answer));
    }

    /// A download counts, since it can be asked for again and a player's socket cannot be spared.
    bool is_idle() const override { return true; }

private:
    Socket& socket() override { return socket_; }

    void answer(const boost::system::error_code& error) {
        if (error == http::error::header_limit || error == http::error::body_limit ||
            error == http::error::unexpected_body)
            return refuse(WebCut::Oversized, error == http::error::header_limit ? 431 : 413,
                          "The request is too large.");
        if (error && error != http::error::end_of_stream && error != http::error::partial_message &&
            error.category() == make_error_code(http::error::bad_method).category())
            return refuse(WebCut::Malformed, 400, "This port speaks plain HTTP; try an http:// address.");
        if (error) return close();

        ++host.totals.requests;
        const Request& request = parser_->get();
        const std::string path(request.target().substr(0, request.target().find('?')));
        if (host.rules.sockets && path == "/play") return upgrade(request);
        if (request.method() != http::verb::get && request.method() != http::verb::head) {
            HttpReply reply = HttpReply::text(405, "Only GET and HEAD are served.\n");
            reply.headers.emplace_back("Allow", "GET, HEAD");
            return write(reply, false);
        }
        write(
            host.rules.answer({path, list_in(request, "Accept-Encoding"), list_in(request, "If-None-Match")}),
            request.keep_alive());
    }

    void upgrade(const Request& request) {
        if (!boost::beast::websocket::is_upgrade(request))
            return write(HttpReply::text(400, "This is the game's WebSocket; the page is at /.\n"), false);
        const std::string forwarded_for = list_in(request, "X-Forwarded-For");
        if (!forwarded_for.empty() && !is_within(host.rules.proxies, {address}) &&
            !std::exchange(host.has_named_proxy, true))
            log_warning("{} says that it forwards players, but is not in trusted_proxies, so bans and limits "
                        "see only its own address.",
                        address.text());
        const IpAddress player = forwarded_address(address, forwarded_for, host.rules.proxies);
        if (player != address && !host.makes_room_for(player))
            return refuse(WebCut::Crowded, 429, "Too many connections come from your address.");
        leave();
        serve_web_socket(host, std::move(socket_), player, request);
    }

    void refuse(WebCut reason, int status, const std::string& sentence) {
        ++host.totals.cuts[index_of(reason)];
        write(HttpReply::text(status, sentence + "\n"), false);
    }

    void write(const HttpReply& reply, bool goes_on) {
        body_ = reply.body;
        response_ = {};
        response_.result(static_cast<unsigned>(reply.status));
        for (const auto& [name, value] : reply.headers) response_.set(name, value);
        response_.set("X-Content-Type-Options", "nosniff");
        response_.version(parser_->get().version());
        response_.keep_alive(goes_on);
        if (response_.result() != http::status::not_modified) response_.content_length(body_->size());
        if (parser_->get().method() != http::verb::head) response_.body() = {body_->data(), body_->size()};
        const WebLimits& limits = host.rules.limits;
        cut_after(limits.patience + std::chrono::seconds(body_->size() / limits.slowest_bytes_per_second),
                  WebCut::Slow);
        http::async_write(socket_, response_, then(&HttpConnection::go_on));
    }

    void go_on(const boost::system::error_code& error) {
        error || !response_.keep_alive() ? close() : read_request();
    }

    Socket socket_;
    boost::beast::flat_buffer buffer_;
    std::optional<http::request_parser<http::empty_body>> parser_;
    std::shared_ptr<const std::string> body_; ///< of the last reply
    http::response<http::span_body<const char>> response_;
};

} // namespace

void serve_http(Host& host, Socket socket, const IpAddress& peer) {
    std::make_shared<HttpConnection>(host, std::move(socket), peer)->read_request();
}

} // namespace throng::web
