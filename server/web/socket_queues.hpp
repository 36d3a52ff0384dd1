#pragma once

#include "shared/net/carriers/carrier.hpp"

#include <deque>
#include <functional>
#include <map>
#include <mutex>

namespace throng {

/// The datagrams of every WebSocket, on their way between the thread that serves those and the one that
/// ticks. Neither waits for the other's work, and a full queue loses datagrams as a network would.
class SocketQueues {
public:
    // For the sockets' thread.

    /// `wake` is called, on the other thread, when there is something for `take_outgoing` again.
    Endpoint open(const IpAddress& host, std::function<void()> wake);
    void add_incoming(const Endpoint& socket, Bytes bytes);
    std::optional<Bytes> take_outgoing(const Endpoint& socket);
    /// On the steady clock; 0 if it never has been.
    Seconds vouched_at(const Endpoint& socket);
    void close(const Endpoint& socket);

    // For the ticking thread, as in `Carrier`.

    void send(const Endpoint& to, ByteView bytes);
    void vouch_for(const Endpoint& player);
    /// The sockets take turns, so that one that floods holds no other up.
    std::optional<Datagram> receive();
    bool has_datagrams();

private:
    struct Queues {
        std::function<void()> wake; ///< null once it has closed
        std::deque<Bytes> incoming;
        std::deque<Bytes> outgoing;
        Seconds vouched_at = 0;
        bool is_writing = false;
    };

    std::mutex mutex_;
    std::map<Endpoint, Queues> sockets_;
    std::deque<Endpoint> turns_; ///< those with something incoming
    std::uint16_t last_port_ = 0;
};

} // namespace throng
