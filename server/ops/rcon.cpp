#include "server/ops/rcon.hpp"

#include "server/secret.hpp"

#include <asio/ip/tcp.hpp>
#include <asio/read.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <spdlog/spdlog.h>

namespace throng {
namespace {

using asio::ip::tcp;

constexpr std::size_t most_connections = 16;
constexpr auto login_deadline = std::chrono::seconds(5);
constexpr auto idle_deadline = std::chrono::hours(1);
constexpr std::int32_t frame_overhead = 10; ///< the id, the type and two NULs
constexpr std::int32_t largest_frame = 4096;

enum FrameType : std::int32_t { Answer = 0, Order = 2, LoginAnswer = 2, LoginRequest = 3 };

std::int32_t read_integer(std::string_view bytes) {
    std::uint32_t value = 0;
    for (int i = 0; i < 4; ++i) value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    return static_cast<std::int32_t>(value);
}

std::string frame_of(std::int32_t id, FrameType type, std::string_view body) {
    std::string frame;
    for (const std::int32_t value :
         {static_cast<std::int32_t>(body.size()) + frame_overhead, id, std::int32_t{type}})
        for (int i = 0; i < 4; ++i) frame += static_cast<char>(value >> 8 * i);
    return frame.append(body).append(2, '\0');
}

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
        asio::error_code ignored;
        socket_.close(ignored);
        timer_.cancel();
    }

    /// The wait is also what keeps the connection alive while a backup is being written.
    void close_after(std::chrono::seconds patience) {
        timer_.expires_after(patience);
        timer_.async_wait([self = shared_from_this()](const asio::error_code& error) {
            if (!error) self->close();
        });
    }

    void read(std::size_t size, void (Connection::*next)()) {
        buffer_.resize(size);
        asio::async_read(socket_, asio::buffer(buffer_),
                         [self = shared_from_this(), next](const asio::error_code& error, std::size_t) {
                             error ? self->close() : (self.get()->*next)();
                         });
    }

    void write(std::string frame, void (Connection::*next)() = &Connection::read_frame) {
        buffer_ = std::move(frame);
        asio::async_write(socket_, asio::buffer(buffer_),
                          [self = shared_from_this(), next](const asio::error_code& error, std::size_t) {
                              error ? self->close() : (self.get()->*next)();
                          });
    }

    void read_frame() { read(4, &Connection::read_body); }

    void read_body() {
        const std::int32_t size = read_integer(buffer_);
        if (size < frame_overhead || size > largest_frame) return close();
        read(size, &Connection::handle);
    }

    void handle() {
        const std::int32_t id = read_integer(buffer_), type = read_integer(buffer_.substr(4));
        const std::string body = buffer_.substr(8, buffer_.find('\0', 8) - 8);
        if (type == LoginRequest) return log_in(id, body);
        if (!logged_in_) return close();
        close_after(idle_deadline);
        // Some clients mark the end of a reply by having an empty answer echoed.
        if (type != Order) return write(frame_of(id, Answer, ""));
        run_command(desk_->server, body, [weak = weak_from_this(), id](const std::string& text) {
            if (const auto self = weak.lock())
                self->write(frame_of(id, Answer, text.substr(0, max_reply_bytes)));
        });
    }

    /// Valve's servers send an empty answer first, which makes some clients take a wrong password as right.
    void log_in(std::int32_t id, std::string_view typed) {
        const bool locked_out = desk_->failures.is_spent(from_.host, steady_now());
        logged_in_ = !locked_out && is_same_secret(typed, desk_->password);
        if (logged_in_) {
            spdlog::info("RCON login from {}", from_.text());
            close_after(idle_deadline);
            return write(frame_of(id, LoginAnswer, ""));
        }
        ++desk_->failed_logins;
        if (desk_->failures.allows(from_.host, steady_now()))
            spdlog::warn("Wrong RCON password from {}", from_.text());
        write(frame_of(-1, LoginAnswer, ""), &Connection::close);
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
        acceptor.async_accept([this](const asio::error_code& error, tcp::socket socket) {
            if (!error) {
                welcome(std::move(socket));
                return accept();
            }
            // Out of descriptors, most likely; trying again at once would spin.
            pause.expires_after(std::chrono::seconds(1));
            pause.async_wait([this](const asio::error_code&) { accept(); });
        });
    }

    void welcome(tcp::socket socket) {
        std::erase_if(connections, [](const auto& connection) { return connection.expired(); });
        asio::error_code error;
        const tcp::endpoint remote = socket.remote_endpoint(error);
        if (error || connections.size() >= most_connections) return;
        const auto connection = std::make_shared<Connection>(
            std::move(socket), Endpoint{htonl(remote.address().to_v4().to_uint()), remote.port()}, desk);
        connections.push_back(connection);
        connection->start();
    }
};

Rcon::Rcon(EventLoop& loop, Server& server, const Address& address, std::string password) try
    : parts_(
          new Parts{{server, std::move(password)},
                    {loop.context(), {asio::ip::address_v4(ntohl(resolve(address).host)), address.port}}}) {
    parts_->accept();
} catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("Cannot serve RCON on {}: {}.", address.text(), error.code().message()));
}

Rcon::~Rcon() = default;

std::uint16_t Rcon::port() const {
    return parts_->acceptor.local_endpoint().port();
}

std::uint64_t Rcon::failed_logins() const {
    return parts_->desk.failed_logins;
}

} // namespace throng
