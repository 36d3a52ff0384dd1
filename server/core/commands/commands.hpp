#pragma once

#include "server/core/server.hpp"

namespace throng {

/// Carries out a line from the console, from RCON or from an `admin` in the game, on the server's thread.
/// `reply` is called once, perhaps in a later tick.
void run_command(Server& server, std::string_view line, const Server::Reply& reply,
                 const std::optional<PublicKey>& admin = {});

} // namespace throng
