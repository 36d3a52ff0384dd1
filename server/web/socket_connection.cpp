#include "server/web/connection.hpp"
#include "server/web/socket_queues.hpp"

#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace throng::web {
namespace {

namespace websocket = boost::beast::websocket;

/// Small, so that a backlog stays in the queue, where it is bounded, and a peer that does not read is
/// noticed.
constexpr int send_buffer_bytes = 64 << 10;

/// Each binary message is one datagram.
class SocketConnection final : public Connection {
public:
    SocketConnection(Host& owner, Socket socket, const IpAddress& player)
        : Connection(owner, player, socket.get_executor()), stream_(std::move(socket)),
          messages_(owner.rules.limits.messages), incoming_(owner.rules.limits.message_bytes) {
        ++host.totals.sockets;
    }

    ~SocketConnection() override {
        --host.totals.sockets;
        if (endpoint_) host.rules.sockets->close(*endpoint_);
    }
    SocketConnection(const SocketConnection&) = delete;
    SocketConnection& operator=(const SocketConnection&) = delete;

    void accept(const Request& request) {
        boost::system::error_code ignored;
        std::ignore = socket().set_option(boost::asio::ip::tcp::no_delay(true), ignored);
        std::ignore = socket().set_option(Socket::send_buffer_size(send_buffer_bytes), ignored);
        stream_.binary(true);
        // The buffer is the limit. Past its own, Beast would wait for the peer to agree to closing.
        stream_.read_message_max(0);
        stream_.control_callback(
            [this](websocket::frame_type, boost::beast::string_view) { count_message(); });
        cut_after(host.rules.limits.patience, WebCut::Slow);
        stream_.async_accept(request, then(&SocketConnection::begin));
    }

    bool is_idle() const override { return vouched_at() == 0; }

    void finish() override {
        is_finishing_ = true;
        if (!endpoint_) return close();
        if (!outgoing_) write_next({});
    }

private:
    Socket& socket() override { return stream_.next_layer(); }

    Seconds vouched_at() const { return endpoint_ ? host.rules.sockets->vouched_at(*endpoint_) : 0; }

    void begin(const boost::system::error_code& error) {
        if (error) return cut(WebCut::Malformed);
        // The other thread must never hold the last reference, so this one is taken on the socket's own.
        endpoint_ = host.rules.sockets->open(address, [weak = weak_from_this(), on = stream_.get_executor()] {
            boost::asio::post(on, [weak] {
                const auto self = std::static_pointer_cast<SocketConnection>(weak.lock());
                if (self && self->is_open() && !self->outgoing_) self->write_next({});
            });
        });
        watch();
        stream_.async_read(incoming_, then(&SocketConnection::take));
    }

    void count_message() {
        if (!messages_.allows(steady_now())) cut(WebCut::Flooding);
    }

    void take(const boost::system::error_code& error) {
        if (error == websocket::error::buffer_overflow) return cut(WebCut::Oversized);
        if (error == websocket::condition::protocol_violation || (!error && stream_.got_text()))
            return cut(WebCut::Malformed);
        if (error) return close();
        const auto* first = static_cast<const std::uint8_t*>(incoming_.data().data());
        host.rules.sockets->add_incoming(*endpoint_, {first, first + incoming_.size()});
        incoming_.clear();
        read_at_ = steady_now();
        count_message();
        watch();
        if (is_open()) stream_.async_read(incoming_, then(&SocketConnection::take));
    }

    void write_next(const boost::system::error_code& error) {
        if (error) return close();
        outgoing_ = host.rules.sockets->take_outgoing(*endpoint_);
        // Closing outright could make the other end throw away the last words unread.
        if (boost::system::error_code ignored; !outgoing_ && is_finishing_)
            std::ignore = socket().shutdown(Socket::shutdown_send, ignored);
        if (!outgoing_) return watch();
        written_at_ = steady_now();
        watch();
        stream_.async_write(boost::asio::buffer(*outgoing_), then(&SocketConnection::write_next));
    }

    /// Sets the deadline from whatever has been wanting for longest: a message, the end of a write, or the
    /// game's word that this is a player.
    void watch() {
        const Seconds now = steady_now();
        const Seconds quiet =
            now - std::min({read_at_, outgoing_ ? written_at_ : now, std::max(vouched_at(), opened_at_)});
        const auto longest = host.rules.limits.longest_silence;
        const auto left = longest - std::chrono::milliseconds(std::llround(quiet * 1000));
        // A write that only happens to be under way at the deadline is not to blame.
        const bool is_stuck =
            outgoing_ && std::chrono::duration<Seconds>(now - written_at_) + left > longest / 2;
        cut_after(left, is_stuck ? WebCut::Slow : WebCut::Silent);
    }

    websocket::stream<Socket, false> stream_; ///< without compression, which ciphertext does not gain from
    RateLimit messages_;
    std::optional<Endpoint> endpoint_;
    boost::beast::flat_buffer incoming_;
    std::optional<Bytes> outgoing_; ///< being written
    Seconds opened_at_ = steady_now();
    Seconds read_at_ = opened_at_;
    Seconds written_at_ = 0; ///< when the last write began
    bool is_finishing_ = false;
};

} // namespace

void serve_web_socket(Host& host, Socket socket, const IpAddress& player, const Request& request) {
    std::make_shared<SocketConnection>(host, std::move(socket), player)->accept(request);
}

} // namespace throng::web
