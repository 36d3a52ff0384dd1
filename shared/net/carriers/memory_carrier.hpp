#pragma once

#include "shared/net/carriers/carrier.hpp"
#include <deque>
#include <map>
#include <memory>
#include <mutex>

namespace throng {

/// Joins a server and its clients within one process, whether or not they share a thread.
class MemoryNetwork {
public:
    static constexpr Endpoint server{.port = 1, .kind = Endpoint::Kind::Memory};

private:
    friend class MemoryCarrier;

    std::mutex mutex_;
    std::map<std::uint16_t, std::deque<Datagram>> queues_; ///< by port
    std::uint16_t last_port_ = server.port;
};

class MemoryCarrier final : public Carrier {
public:
    enum class End : std::uint8_t { Server, Client };

    MemoryCarrier(std::shared_ptr<MemoryNetwork> network, End end);
    ~MemoryCarrier() override;
    MemoryCarrier(const MemoryCarrier&) = delete;
    MemoryCarrier& operator=(const MemoryCarrier&) = delete;

    Endpoint local() const override { return local_; }
    void send(const Endpoint& to, ByteView bytes) override;
    std::optional<Datagram> receive() override;

private:
    std::shared_ptr<MemoryNetwork> network_;
    Endpoint local_ = MemoryNetwork::server;
};

} // namespace throng
