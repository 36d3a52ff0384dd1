#include "shared/net/carriers/memory_carrier.hpp"

namespace throng {

namespace {

/// Like a socket's buffer, so that a reader who has stalled costs no more memory than this.
constexpr std::size_t most_queued_datagrams = 4096;

} // namespace

MemoryCarrier::MemoryCarrier(std::shared_ptr<MemoryNetwork> network, End end) : network_(std::move(network)) {
    const std::lock_guard lock(network_->mutex_);
    while (end == End::Client && (local_ == MemoryNetwork::server || network_->queues_.contains(local_.port)))
        local_.port = ++network_->last_port_;
    network_->queues_[local_.port];
}

MemoryCarrier::~MemoryCarrier() {
    const std::lock_guard lock(network_->mutex_);
    network_->queues_.erase(local_.port);
}

void MemoryCarrier::send(const Endpoint& to, ByteView bytes) {
    const std::lock_guard lock(network_->mutex_);
    const auto queue = network_->queues_.find(to.port);
    if (queue != network_->queues_.end() && queue->second.size() < most_queued_datagrams)
        queue->second.push_back({local_, {bytes.begin(), bytes.end()}});
}

std::optional<Datagram> MemoryCarrier::receive() {
    const std::lock_guard lock(network_->mutex_);
    std::deque<Datagram>& queue = network_->queues_[local_.port];
    if (queue.empty()) return {};
    Datagram next = std::move(queue.front());
    queue.pop_front();
    return next;
}

} // namespace throng
