#pragma once

#include "shared/net/carriers/address.hpp"
#include "shared/net/protocol.hpp"

#include <arpa/inet.h>
#include <unistd.h>

#include <array>
#include <list>
#include <map>
#include <utility>

namespace throng {

/// Carries one player's datagrams to a server on loopback, like a router: each socket of the player's gets an
/// outside port of its own.
class Relay {
public:
    explicit Relay(std::uint16_t server_port) : server_port_(server_port) {}

    Address address() const { return {"127.0.0.1", inside_.port()}; }

    void pump() {
        std::uint16_t sender = 0;
        for (Bytes bytes; inside_.receive(bytes, sender);) {
            if (cut) continue;
            outside_[sender].send(bytes, server_port_);
            overheard.append(bytes.begin(), bytes.end());
        }
        for (auto& [player, socket] : outside_)
            for (Bytes bytes; socket.receive(bytes, sender);)
                if (!cut) inside_.send(bytes, player);
    }

    /// As after a router's restart. The old sockets stay open, or the system could hand their ports out
    /// again.
    void change_addresses() { abandoned_.push_back(std::exchange(outside_, {})); }

    bool cut = false;
    std::string overheard; ///< all that the player has sent

private:
    class Socket {
    public:
        Socket() {
            const sockaddr_in any_port = loopback(0);
            if (bind(handle_, reinterpret_cast<const sockaddr*>(&any_port), sizeof any_port) != 0)
                throw std::runtime_error("Cannot bind the relay.");
        }
        ~Socket() { close(handle_); }
        Socket(const Socket&) = delete;
        Socket& operator=(const Socket&) = delete;

        std::uint16_t port() const {
            sockaddr_in own{};
            socklen_t size = sizeof own;
            getsockname(handle_, reinterpret_cast<sockaddr*>(&own), &size);
            return ntohs(own.sin_port);
        }

        void send(ByteView bytes, std::uint16_t to) const {
            const sockaddr_in target = loopback(to);
            sendto(handle_, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&target),
                   sizeof target);
        }

        bool receive(Bytes& bytes, std::uint16_t& from) const {
            std::array<std::uint8_t, 2048> buffer{};
            sockaddr_in source{};
            socklen_t size = sizeof source;
            const ssize_t length = recvfrom(handle_, buffer.data(), buffer.size(), 0,
                                            reinterpret_cast<sockaddr*>(&source), &size);
            if (length <= 0) return false;
            bytes.assign(buffer.begin(), buffer.begin() + length);
            from = ntohs(source.sin_port);
            return true;
        }

    private:
        static sockaddr_in loopback(std::uint16_t port) {
            return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        }

        int handle_ = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    };

    std::uint16_t server_port_;
    Socket inside_;
    std::map<std::uint16_t, Socket> outside_;
    std::list<std::map<std::uint16_t, Socket>> abandoned_;
};

} // namespace throng
