#include "server/web/socket_queues.hpp"

#include <utility>

namespace throng {
namespace {

/// In each direction. More than ENet ever has on its way reliably.
constexpr std::size_t most_waiting_datagrams = 256;

} // namespace

Endpoint SocketQueues::open(const IpAddress& host, std::function<void()> wake) {
    const std::lock_guard lock(mutex_);
    // A proxy's players have no ports of their own, so every socket is given a number.
    Endpoint socket{host, 0, Endpoint::Kind::WebSocket};
    do socket.port = ++last_port_;
    while (sockets_.contains(socket));
    sockets_[socket].wake = std::move(wake);
    return socket;
}

void SocketQueues::add_incoming(const Endpoint& socket, Bytes bytes) {
    const std::lock_guard lock(mutex_);
    std::deque<Bytes>& incoming = sockets_.at(socket).incoming;
    if (bytes.empty() || incoming.size() >= most_waiting_datagrams) return;
    if (incoming.empty()) turns_.push_back(socket);
    incoming.push_back(std::move(bytes));
}

std::optional<Bytes> SocketQueues::take_outgoing(const Endpoint& socket) {
    const std::lock_guard lock(mutex_);
    Queues& queues = sockets_.at(socket);
    queues.is_writing = !queues.outgoing.empty();
    if (!queues.is_writing) return {};
    Bytes next = std::move(queues.outgoing.front());
    queues.outgoing.pop_front();
    return next;
}

Seconds SocketQueues::vouched_at(const Endpoint& socket) {
    const std::lock_guard lock(mutex_);
    return sockets_.at(socket).vouched_at;
}

void SocketQueues::vouch_for(const Endpoint& player) {
    const std::lock_guard lock(mutex_);
    if (const auto found = sockets_.find(player); found != sockets_.end())
        found->second.vouched_at = steady_now();
}

void SocketQueues::close(const Endpoint& socket) {
    const std::lock_guard lock(mutex_);
    Queues& queues = sockets_.at(socket);
    queues.wake = nullptr;
    queues.outgoing.clear();
    if (queues.incoming.empty()) turns_.push_back(socket);
    queues.incoming.emplace_back();
}

void SocketQueues::send(const Endpoint& to, ByteView bytes) {
    const std::lock_guard lock(mutex_);
    const auto found = sockets_.find(to);
    if (found == sockets_.end()) return;
    Queues& queues = found->second;
    if (!queues.wake || queues.outgoing.size() >= most_waiting_datagrams) return;
    queues.outgoing.emplace_back(bytes.begin(), bytes.end());
    if (!std::exchange(queues.is_writing, true)) queues.wake();
}

bool SocketQueues::has_datagrams() {
    const std::lock_guard lock(mutex_);
    return !turns_.empty();
}

std::optional<Datagram> SocketQueues::receive() {
    const std::lock_guard lock(mutex_);
    if (turns_.empty()) return {};
    std::deque<Bytes>& incoming = sockets_.at(turns_.front()).incoming;
    Datagram next{turns_.front(), std::move(incoming.front())};
    turns_.pop_front();
    incoming.pop_front();
    if (!incoming.empty()) turns_.push_back(next.from);
    if (next.is_end()) sockets_.erase(next.from);
    return next;
}

} // namespace throng
