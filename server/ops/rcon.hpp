#pragma once

#include "server/core/commands/commands.hpp"
#include "server/ops/event_loop.hpp"

namespace throng {

/// Source RCON, served on the event loop's thread.
class Rcon {
public:
    /// Throws a sentence if the address cannot be bound. It must be destroyed before the loop, and after
    /// `run`.
    Rcon(EventLoop& loop, Server& server, const Address& address, std::string password);
    ~Rcon();
    Rcon(const Rcon&) = delete;
    Rcon& operator=(const Rcon&) = delete;

    /// Whoever has logged in stays so.
    void set_password(std::string password);
    std::uint16_t port() const;
    std::uint64_t failed_logins() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng
