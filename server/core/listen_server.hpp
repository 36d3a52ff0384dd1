#pragma once

#include "server/common/config.hpp"

#include <memory>

namespace throng {

/// The server on a thread of the game's own process, for solo play and hosting.
class ListenServer {
public:
    /// Listening when it returns. Throws a sentence if the port, the data or the content cannot be used.
    explicit ListenServer(const ServerConfig& config);
    ~ListenServer();
    ListenServer(const ListenServer&) = delete;
    ListenServer& operator=(const ListenServer&) = delete;

    std::uint16_t port() const;

    /// This computer's address on its local network, or loopback if it has none.
    static std::string lan_address();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng
