#pragma once

#include "server/core/server.hpp"

namespace throng {

/// RCON clients read only a reply's first frame.
inline constexpr std::size_t max_reply_bytes = 3500;

using Reply = std::function<void(const std::string&)>;

/// Carries out a line from the console or RCON, on the server's thread. `reply` is called once, perhaps in a
/// later tick.
void run_command(Server& server, std::string_view line, const Reply& reply);

} // namespace throng
