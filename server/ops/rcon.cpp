#include "server/ops/rcon.hpp"

#include "server/common/address_limit.hpp"
#include "server/common/secret.hpp"
#include "server/web/listening.hpp"
#include "shared/base/log.hpp"
#include "shared/net/rcon_frame.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

namespace throng {

namespace asio = boost::asio;

namespace {

using asio::ip::tcp;

constexpr std::size_t most_connections = 16;
constexpr auto login_deadline = std::chrono::seconds(5);
constexpr auto idle_deadline = std::chrono::hours(1);

struct Desk {
    Server& server;
    std::string password;
    AddressLimit failures{{5.0 / 60, 5}};
    std::uint64_t failed_logins = 0;
};

/// One frame is read, carried out and answered at a time, so a client can queue no work.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(tcp::socket socket, Endpoint from, Desk& desk)
        : socket_(std::move(socket)), timer_(socket_.get_executor()), from_(from), desk_(&desk) {}

    void start() {
        close_after(login_deadline);
        read_frame();
    }

private:
    void close() {
        boost::system::error_code ignored;
        std::ignore = socket_.close(ignored);
        timer_.cancel();
    }

    /// The wait is also what keeps the connection alive while a backup is being written.
    void close_after(std::chrono::seconds patience) {
        timer_.expires_after(patience);
        timer_.async_wait([self = shared_from_this()](const boost::system::error_code& error) {
            if (!error) self->close();
        });
    }

    void read(std::size_t size, void (Connection::*next)()) {
        buffer_.resize(size);
        asio::async_read(
            socket_, asio::buffer(buffer_),
            [self = shared_from_this(), next](const boost::system::error_code& error, std::size_t) {
                error ? self->close() : (self.get()->*next)();
            });
    }

    void write(const std::vector<RconFrame>& frames, void (Connection::*next)() = &Connection::read_frame) {
        buffer_.clear();
        for (const RconFrame& frame : frames) buffer_ += write_rcon_frame(frame);
        asio::async_write(
            socket_, asio::buffer(buffer_),
            [self = shared_from_this(), next](const boost::system::error_code& error, std::size_t) {
                error ? self->close() : (self.get()->*next)();
            });
    }

    void read_frame() { read(rcon_size_bytes, &Connection::read_body); }

    void read_body() {
        const std::optional<std::size_t> size = read_rcon_size(buffer_);
        size ? read(*size, &Connection::handle) : close();
    }

    void handle() {
        const RconFrame frame = read_rcon_frame(buffer_);
        const std::int32_t id = frame.id;
        if (frame.type == RconFrame::LoginRequest) return log_in(id, frame.text);
        if (!logged_in_) return close();
        close_after(idle_deadline);
        // Clients find the end of a reply by sending an empty answer, which Valve's servers echo and then
        // mark.
        if (frame.type == RconFrame::Answer)
            return write({{id, RconFrame::Answer}, {id, RconFrame::Answer, {0, 1, 0, 0}}});
        if (frame.type != RconFrame::Order) return write({RconFrame{id, RconFrame::Answer}});
        run_command(desk_->server, frame.text, [weak = weak_from_this(), id](const std::string& text) {
            if (const auto self = weak.lock())
                self->write({RconFrame{id, RconFrame::Answer, text.substr(0, max_reply_bytes)}});
        });
    }

    /// Valve's servers send an empty answer first, which makes some clients take a wrong password as right.
    void log_in(std::int32_t id, std::string_view typed) {
        const bool locked_out = desk_->failures.is_spent(from_, steady_now());
        logged_in_ = !locked_out && is_same_secret(typed, desk_->password);
        if (logged_in_) {
            log_info("RCON login from {}", from_.text());
            close_after(idle_deadline);
            return write({RconFrame{id, RconFrame::LoginAnswer}});
        }
        ++desk_->failed_logins;
        if (desk_->failures.allows(from_, steady_now()))
            log_warning("Wrong RCON password from {}", from_.text());
        write({RconFrame{-1, RconFrame::LoginAnswer}}, &Connection::close);
    }

    tcp::socket socket_;
    asio::steady_timer timer_;
    Endpoint from_;
    Desk* desk_;
    std::string buffer_;
    bool logged_in_ = false;
};

} // namespace

struct Rcon::Parts {
    Desk desk;
    tcp::acceptor acceptor;
    asio::steady_timer pause{acceptor.get_executor()};
    std::vector<std::weak_ptr<Connection>> connections;

    void accept() {
        keep_accepting(acceptor, pause, [this](tcp::socket socket) { welcome(std::move(socket)); });
    }

    void welcome(tcp::socket socket) {
        std::erase_if(connections, [](const auto& connection) { return connection.expired(); });
        const std::optional<Endpoint> peer = peer_of(socket);
        if (!peer || connections.size() >= most_connections) return;
        const auto connection = std::make_shared<Connection>(std::move(socket), *peer, desk);
        connections.push_back(connection);
        connection->start();
    }
};

Rcon::Rcon(EventLoop& loop, Server& server, const Address& address, std::string password) try
    : parts_(new Parts{{server, std::move(password)}, tcp::acceptor(loop.context())}) {
    listen_on(parts_->acceptor, address);
    parts_->accept();
} catch (const boost::system::system_error& error) {
    throw cannot_serve("RCON", address, error.code());
}

Rcon::~Rcon() = default;

void Rcon::set_password(std::string password) {
    parts_->desk.password = std::move(password);
}

std::uint16_t Rcon::port() const {
    return parts_->acceptor.local_endpoint().port();
}

std::uint64_t Rcon::failed_logins() const {
    return parts_->desk.failed_logins;
}

} // namespace throng
