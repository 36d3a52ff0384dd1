#pragma once

#include "server/core/server.hpp"
#include "server/ops/options.hpp"

namespace throng {

/// Reads a running server's settings and mods again. If either has a mistake, it keeps both as they were.
class Reloader {
public:
    /// `read` gives the options as they now are, or throws a UsageError. The server must outlive it.
    Reloader(Server& server, ServerOptions started_with, std::function<ServerOptions()> read)
        : server_(&server), running_(std::move(started_with)), read_(std::move(read)) {}

    /// What comes of it is logged, and `reply` gets the same.
    void reload(const Server::Reply& reply);

    std::function<void(const std::string&)> set_rcon_password;
    bool has_failed() const { return has_failed_; }

private:
    void refuse(const std::vector<std::string>& problems, const Server::Reply& reply);
    void finish(ServerOptions wanted, const Server::Reply& reply);

    Server* server_;
    ServerOptions running_;
    std::function<ServerOptions()> read_;
    bool has_failed_ = false;
};

} // namespace throng
