#pragma once

#include "shared/net/carriers/page_carrier.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace throng {

/// A connection to a port on loopback, which says exactly what a test tells it to.
class Tcp {
public:
    /// It comes from 127.0.0.`from`.
    explicit Tcp(std::uint16_t port, std::uint8_t from = 1)
        : handle_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
        const sockaddr_in own{AF_INET, 0, {htonl(INADDR_LOOPBACK - 1 + from)}},
            server{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        constexpr int small_buffer = 16 << 10;
        setsockopt(handle_, SOL_SOCKET, SO_RCVBUF, &small_buffer, sizeof small_buffer);
        if (bind(handle_, reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0 ||
            (connect(handle_, reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0 &&
             errno != ECONNRESET))
            throw std::system_error(errno, std::generic_category());
    }
    ~Tcp() { close(handle_); }
    Tcp(const Tcp&) = delete;
    Tcp& operator=(const Tcp&) = delete;

    void say(std::string_view bytes) const { send(handle_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

    void hang_up() const { shutdown(handle_, SHUT_RDWR); }

    /// Adds to `heard`. False if nothing came in that time, or the connection has ended.
    bool listen(int milliseconds) {
        pollfd readable{handle_, POLLIN, 0};
        if (has_ended || poll(&readable, 1, milliseconds) <= 0) return false;
        std::array<char, 1 << 16> buffer;
        const ssize_t size = read(handle_, buffer.data(), buffer.size());
        has_ended = size <= 0;
        if (!has_ended) heard.append(buffer.data(), size);
        return !has_ended;
    }

    /// All that it says before it hangs up.
    std::string rest() {
        while (listen(20'000)) {
        }
        return has_ended ? heard : "It did not hang up.";
    }

    /// Asks for a WebSocket, and returns the answer's first line.
    std::string upgrade(const std::string& headers = {}) {
        say("GET /play HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n" +
            headers + "\r\n");
        while (heard.find("\r\n\r\n") == std::string::npos && listen(20'000)) {
        }
        const std::string head = std::exchange(heard, {});
        return head.substr(0, head.find('\r'));
    }

    enum Opcode : std::uint8_t { Text = 1, Binary = 2, Ping = 9 };

    /// With a mask of zeros.
    void send_frame(std::string_view payload, Opcode opcode = Binary) const {
        std::string frame{static_cast<char>(0x80 | opcode),
                          static_cast<char>(0x80 | std::min<std::size_t>(payload.size(), 126))};
        if (payload.size() >= 126)
            frame += {static_cast<char>(payload.size() >> 8), static_cast<char>(payload.size())};
        say(frame.append(4, '\0').append(payload));
    }

    std::optional<Bytes> take_frame() {
        listen(0);
        const auto byte = [&](std::size_t at) {
            return at < heard.size() ? static_cast<std::uint8_t>(heard[at]) : 0u;
        };
        const std::size_t start = byte(1) == 126 ? 4 : 2,
                          end = start + (start == 2 ? byte(1) : byte(2) << 8 | byte(3));
        if (heard.size() < end) return {};
        Bytes payload(heard.data() + start, heard.data() + end);
        heard.erase(0, end);
        return payload;
    }

    std::string heard;
    bool has_ended = false;

private:
    int handle_;
};

inline std::string http_answer(std::uint16_t port, const std::string& line, const std::string& headers = {}) {
    Tcp connection(port);
    connection.say(line + " HTTP/1.1\r\nHost: a\r\nConnection: close\r\n" + headers + "\r\n");
    return connection.rest();
}

/// What a browser is to a server.
class SocketCarrier final : public Carrier {
public:
    SocketCarrier(std::uint16_t port, std::uint8_t from, const std::string& headers) : tcp(port, from) {
        tcp.upgrade(headers);
    }

    Endpoint local() const override { return socket_end; }
    void send(const Endpoint& /*to*/, ByteView bytes) override {
        tcp.send_frame(std::string(bytes.begin(), bytes.end()));
    }
    std::optional<Datagram> receive() override {
        if (std::optional<Bytes> bytes = tcp.take_frame()) return Datagram{socket_end, std::move(*bytes)};
        return tcp.has_ended && !std::exchange(has_said_so_, true) ? std::optional(Datagram{socket_end})
                                                                   : std::nullopt;
    }

    Tcp tcp;

private:
    bool has_said_so_ = false;
};

} // namespace throng
